import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { packagePath } from '../rig/common/package.ts';
import { ADA, LAYOUTS, sketchFiles, zipOf, ZOE } from '../rig/grade/testing/downloads.ts';
import { loadProfile } from '../rig/cli/labs.ts';
import { runCommand } from '../testing/command.ts';
import { scratch } from '../testing/scratch.ts';
import { checkOf, runVirtual } from '../testing/verdicts.ts';

const PAGES = [
  'README.md',
  ...readdirSync(packagePath('docs')).map((name) => `docs/${name}`),
].filter((page) => page.endsWith('.md'));
const read = (page) => readFileSync(packagePath(page), 'utf8');
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(
    ([, text]) => text,
  );

/** The arguments of each of the rig's commands that a page shows. */
function commandsOn(page) {
  return blocks(page, 'sh')
    .flatMap((text) => text.replaceAll('\\\n', ' ').split('\n'))
    .flatMap(
      (line) =>
        /^(?:simon-rig|npm run rig(?: --)?)( .*)?$/
          .exec(line.replace(/\s+(#.*|&)$/, ''))
          ?.slice(1) ?? [],
    )
    .map((rest = '') => [...rest.matchAll(/"([^"]*)"|\S+/g)].map(([word, inner]) => inner ?? word));
}

/** A folder with the files that the pages take a reader to have. Its bench names boards that are not there. */
async function readersFolder() {
  const sketch = sketchFiles('sketch/sketch.ino');
  const folder = scratch({
    'my.ino': sketch['sketch.ino'],
    'my-game/my-game.ino': sketch['sketch.ino'],
    'submissions.zip': await zipOf({
      ...LAYOUTS.canvas(ADA, sketch),
      ...LAYOUTS.canvas(ZOE, sketch),
    }),
    'export.csv': read('fixtures/class/canvas.csv'),
    'roster.csv': read('fixtures/class/roster.csv'),
    'teams.csv': read('fixtures/class/teams.csv'),
    'lenient.yaml': 'extends: simon\ntolerance: { fixed: 10 ms }',
    'bench.yaml': 'probe: { serialNumber: NOT-PLUGGED-IN }',
  });
  for (const name of ['sketch', 'examples', 'fixtures'])
    symlinkSync(packagePath(name), join(folder, name));
  return folder;
}

/** A command for real boards is aimed at a port that does not exist, and must get as far as saying so. */
async function tryCommand(shown, folder) {
  const isPort = (at) => ['--port', '--console'].includes(shown[at - 1]);
  const args = shown.map((word, at) =>
    isPort(at) ? `no-port-${at}` : word.replace(/^\/tmp\//, ''),
  );
  if (args[0] === 'doctor' && !args.includes('--bench') && !args.includes('--port'))
    args.push('--port', 'no-port');
  const needsBoards = args.includes('--port') || args.includes('--bench');
  const runsUntilStopped = ['emulate', 'monitor'].includes(args[0]) && !needsBoards;
  const { exitCode, output } = await runCommand(args, {
    cwd: folder,
    timeout: 280_000,
    onOutput: (text, kill) => runsUntilStopped && /Ready for|READY/.test(text) && kill('SIGINT'),
  });
  const allowed = needsBoards ? [3] : [0];
  if (needsBoards && /terminal|last-week/.test(output)) allowed.push(2);
  expect(exitCode, `${shown.join(' ')}\n${output}`).to.be.oneOf(allowed);
}

describe('the manual', () => {
  for (const page of PAGES.filter((each) => commandsOn(each).length > 0)) {
    it(`shows commands in ${page} that work, in their order`, async () => {
      const folder = await readersFolder();
      for (const args of commandsOn(page)) await tryCommand(args, folder);
    });
  }

  it('links only to files that exist, and names only scripts that exist', () => {
    const { scripts } = JSON.parse(read('package.json'));
    for (const page of PAGES) {
      for (const [, link] of read(page).matchAll(/\]\((?!https?:)([^)#]+)/g)) {
        expect(existsSync(packagePath(dirname(page), link)), `${page}: ${link}`).to.equal(true);
      }
      for (const [, name] of read(page).matchAll(/npm run (?:-s )?([\w:-]+)/g))
        expect(scripts, page).to.have.property(name);
    }
  });

  it('lists every check', async () => {
    for (const name of ['simon', 'five-pair']) {
      const { result } = await runVirtual({ profile: loadProfile(name), plan: 'quick' });
      for (const { id } of result.checks) expect(read('docs/checks.md')).to.contain(`\`${id}\``);
    }
  });

  it('shows a spec that passes', async () => {
    const folder = scratch({
      'game.yaml': 'extends: simon\nspecs: [pace.mjs]',
      'pace.mjs': blocks('docs/profiles.md', 'js')[0],
    });
    const { result } = await runVirtual({
      profile: loadProfile(join(folder, 'game.yaml')),
      plan: 'quick',
    });
    expect(checkOf(result, 'pace.first-flash').status).to.equal('pass');
  });
});
