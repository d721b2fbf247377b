// Checks sketches on the page that `site` writes, and holds each whole result to the command line's.
// `npm run check:site -- firefox` tries one browser alone, and `--all` every fixture of every lab.
import { isDeepStrictEqual, parseArgs } from 'node:util';
import type { Browser, Page } from 'puppeteer-core';
import { loadProfile } from '../rig/cli/labs.ts';
import { packagePath } from '../rig/common/package.ts';
import { run } from '../rig/run/run.ts';
import { choose, comparable, publish, savedResult, visit } from '../rig/site/testing/visit.ts';
import { launchBrowser } from '../testing/browser.ts';
import { EXAMPLE_LABS, examplePath, fixturePath, fixturesOf } from './fixtures.ts';
import { ensureSystemPackages } from './system-packages.ts';

const simon = (...names: string[]): string[] => names.map((name) => fixturePath(name));
const CROSSING = [
  packagePath('examples/crossing/crossing.ino'),
  fixturePath('short-amber', 'crossing'),
];

/** For each browser, the sketches of each profile. Each browser words a trap in its own way. */
const CAMPAIGNS: Record<string, { open(): Promise<Browser>; labs: Record<string, string[]> }> = {
  chromium: {
    open: launchBrowser,
    labs: {
      simon: simon(
        ...['windows-1252', 'library-style', 'vector-scheduler', 'pin-interrupts'],
        ...['missing-semicolon', 'usb-serial', 'array-of-ten', 'stale-clock-spin'],
        ...['reset-by-null-call', 'delay-throughout'],
      ),
      'five-pair': [fixturePath('floating-buttons', 'five-pair')],
      [examplePath('crossing')]: CROSSING,
    },
  },
  firefox: {
    open: () => launchBrowser('Firefox'),
    labs: {
      simon: simon('enum-switch', 'delay-throughout', 'reset-by-null-call'),
      [examplePath('crossing')]: CROSSING,
    },
  },
};

const pathsOf = (lab: string): string[] => fixturesOf(lab).map(({ path }) => path);
const EVERY_FIXTURE: Record<string, string[]> = Object.fromEntries([
  ...EXAMPLE_LABS.map((lab) => [examplePath(lab), pathsOf(lab)]),
  ...['simon', 'five-pair'].map((game) => [game, pathsOf(game)]),
]);

async function compare(page: Page, profile: string, sketch: string): Promise<string> {
  const [status, { result }] = await Promise.all([
    choose(page, sketch),
    run({
      profile: loadProfile(profile),
      sketch,
      plan: 'full',
      seed: 1,
      repair: { isShown: false },
    }),
  ]);
  const saved = await savedResult(page);
  if (isDeepStrictEqual(comparable(saved), comparable(result))) return `same: ${status}`;
  process.exitCode = 1;
  const differing = saved.checks.filter(
    (check, at) => JSON.stringify(check) !== JSON.stringify(result.checks[at]),
  );
  return `DIFFERENT: ${status}${differing.map(({ id, message }) => `\n  ${id}: ${message}`).join('')}`;
}

ensureSystemPackages();
const { values, positionals: named } = parseArgs({
  allowPositionals: true,
  options: { all: { type: 'boolean' } },
});
if (!named.every((name) => name in CAMPAIGNS))
  throw new Error('The browsers are chromium and firefox.');
for (const [name, { open, labs }] of Object.entries(CAMPAIGNS)) {
  if (named.length > 0 && !named.includes(name)) continue;
  const browser = await open();
  try {
    for (const [profile, sketches] of Object.entries(values.all ? EVERY_FIXTURE : labs)) {
      const site = await publish('--profile', profile);
      const page = await browser.newPage();
      await visit(page, site.url);
      for (const sketch of sketches)
        console.log(
          `${name}, ${sketch.slice(packagePath().length + 1)}, ${await compare(page, profile, sketch)}`,
        );
      await page.close();
      site.close();
    }
  } finally {
    await browser.close();
  }
}
