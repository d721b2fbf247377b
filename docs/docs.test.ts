import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { loadProfile } from '../rig/cli/labs.ts';
import { packagePath } from '../rig/common/package.ts';
import { commandReference, REFERENCE_PAGE } from '../scripts/command-reference.ts';
import { scratch } from '../testing/scratch.ts';
import { checkOf, runVirtual } from '../testing/verdicts.ts';
import { follow } from './testing/follow.ts';
import { anchorsOn, blocksOn, linksOn, PAGES, read } from './testing/pages.ts';
import { notPrinted } from './testing/shown-output.ts';
import { stepsOn } from './testing/steps.ts';

/** The file and the heading of each link that stays in the checkout. */
const targetsOf = (page: string) =>
  linksOn(page)
    .filter((link) => !URL.canParse(link))
    .map((link) => {
      const [path, anchor] = link.split('#');
      return { link, anchor, file: path ? join(dirname(page), path) : page };
    });

describe('the manual', () => {
  for (const page of PAGES) {
    const steps = stepsOn(page).filter(({ isSlow }) => !isSlow);
    if (steps.length > 0) it(`can be followed in ${page}`, () => follow(steps));
  }

  it('links only to files and headings that exist', () => {
    const broken = PAGES.flatMap((page) =>
      targetsOf(page)
        .filter(
          ({ file, anchor }) =>
            !existsSync(packagePath(file)) || (anchor && !anchorsOn(file).includes(anchor)),
        )
        .map(({ link }) => `${page}: ${link}`),
    );
    expect(broken).to.deep.equal([]);
  });

  it('names only scripts that exist', () => {
    const { scripts } = JSON.parse(read('package.json'));
    for (const page of PAGES) {
      for (const [, name] of read(page).matchAll(/npm run (?:-s )?([\w:-]+)/g))
        expect(scripts, page).to.have.property(name);
    }
  });

  it("has each command's present help", async () => {
    expect(read(REFERENCE_PAGE), 'Run `npm run reference`').to.equal(await commandReference());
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
      'pace.mjs': blocksOn('docs/profiles.md').find(({ language }) => language === 'js').text,
    });
    const { result } = await runVirtual({
      profile: loadProfile(join(folder, 'game.yaml')),
      plan: 'quick',
    });
    expect(checkOf(result, 'pace.first-flash').status).to.equal('pass');
  });
});

describe('the output that a page shows', () => {
  const printed =
    'Mark: 87/100\nFAIL: 3 checks failed.\nReport: runs/2026-01-02_03-04_56/report.html';

  it("may leave text out, wrap elsewhere, and name another run's folder", () => {
    const shown = 'Mark:\n  87/100\n…\nReport: runs/2027-09-08_07-06_5/report.html';
    expect(notPrinted(shown, printed)).to.equal(undefined);
  });

  it('may not change a figure, or the order', () => {
    expect(notPrinted('Mark: 88/100\n…\nFAIL', printed)).to.equal('Mark: 88/100');
    expect(notPrinted('FAIL\n…\nMark', printed)).to.equal('Mark');
  });
});
