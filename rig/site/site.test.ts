import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { fixturePath } from '../../scripts/fixtures.ts';
import { countOf, seriousFaults, textOf, textsOf } from '../../testing/browser.ts';
import { runCommand } from '../../testing/command.ts';
import { scratch } from '../../testing/scratch.ts';
import { referenceWith } from '../../testing/verdicts.ts';
import { unzipped, zipOf } from '../../testing/zips.ts';
import { loadProfile } from '../cli/labs.ts';
import { packagePath } from '../common/package.ts';
import { expectSame, useSite } from './testing/use-site.ts';
import { choose, outcome, savedBy, versions, withControl } from './testing/visit.ts';

describe('the site of a game', () => {
  const open = useSite(() => []);

  it('publishes neither the reference sketch nor a path of this computer', () => {
    const { dir } = open.site;
    const texts = ['index.html', ...readdirSync(join(dir, 'app')).map((name) => `app/${name}`)];
    const lines = readFileSync(loadProfile().sketch, 'utf8').split('\n');
    const telling = lines.filter((line) => line.length > 60 && !/["'\\]/.test(line));
    expect(telling).to.not.have.lengthOf(0);
    for (const name of texts) {
      const text = readFileSync(join(dir, name), 'utf8');
      expect(
        [packagePath(), ...telling].filter((each) => text.includes(each)),
        name,
      ).to.deep.equal([]);
    }
  });

  it('shows the assignment and the checks before there is a sketch', async () => {
    expect(await textOf(open.page, '#assignment')).to.include('GAME OVER s');
    expect(await textsOf(open.page, '#tally, [data-clause=timeout] summary')).to.eql([
      '46 to pass',
      '○Timeout 5 to pass',
    ]);
  });

  it("gives a zip of tabs the command line's result, and gives the zip back", async () => {
    const { page } = open;
    const sketch = fixturePath('three-tabs');
    const tabs = readdirSync(sketch).map((name) => [
      `three-tabs/${name}`,
      readFileSync(join(sketch, name)),
    ]);
    const zip = await zipOf({ ...Object.fromEntries(tabs), '__MACOSX/._x.ino': 'junk' });
    const file = join(scratch({ 'work.zip': zip }), 'work.zip');
    expect(await choose(page, file)).to.match(/^PASS 100 of 100/);
    await expectSame(page, { sketch });
    expect(await unzipped(await savedBy(page, '#download'))).to.have.all.keys(
      tabs.map(([path]) => path),
    );
  });

  it('shows a mistake at its line, replays it step by step, and saves the report', async () => {
    const { page } = open;
    const sketch = fixturePath('flash-500-gap-100');
    expect(await choose(page, sketch)).to.match(/^FAIL/);
    await expectSame(page, { sketch });
    await page.waitForFunction(() =>
      [...document.querySelectorAll('.cm-lintRange')].some((mark) =>
        mark.textContent.includes('SHINE = 500'),
      ),
    );
    await page.waitForFunction(() =>
      document.querySelector('iframe').contentDocument.querySelector('#lanes'),
    );
    const saved = `${await savedBy(page, '#save-report')}${await savedBy(page, '#save-result')}`;
    expect(saved).to.contain('playback.on-time').and.not.contain('SHINE = 400');
    expect(await countOf(page, '.repair')).to.equal(0);
    expect(await textOf(page, '[data-clause=playback] summary')).to.match(/✗.*4 of 7 pass/);

    await page.locator('button::-p-text(Show me)').click();
    await page.focus('#position');
    await page.keyboard.press('Home');
    const stepTo = async (count: number) => {
      for (
        let steps = 0;
        steps < 9 && (await countOf(page, '.part.output ::-p-text(ON)')) !== count;
        steps++
      )
        await page.click('#step');
      return parseFloat(await textOf(page, '#clock'));
    };
    const onS = await stepTo(1);
    expect(await textOf(page, '.cm-line.running')).to.include('digitalWrite');
    expect((await stepTo(0)) - onS).to.be.closeTo(0.5, 0.005);
  });

  it('has nothing that axe finds serious, with a mistake and a replay, or with its versions', async () => {
    const { page } = open;
    await page.$$eval('details', (all) => all.forEach((each) => (each.open = true)));
    expect(await seriousFaults(page)).to.eql([]);
    expect((await versions(page)).join()).to.match(/FAIL, \d+ of 100.*PASS, 100 of 100/);
    expect(await seriousFaults(page)).to.eql([]);
    await page.keyboard.press('Escape');
  });

  it('shows a compile error once, on a phone, and passes the sketch once it is mended', async () => {
    const { page } = open;
    const sketch = referenceWith(['void loop() {', 'void loop() {\n  oops;']);
    await page.setViewport({ width: 375, height: 600 });
    expect(await choose(page, sketch)).to.match(/^FAIL/);
    expect(await textOf(page, '#tabs')).to.match(/\(1\)$/);
    await page.evaluate(() => scrollTo(0, 0));
    await page.locator('::-p-xpath(//article[contains(., "The compiler found")]//button)').click();
    await page.waitForFunction(() => {
      const { x = 0, y = 0 } =
        document.querySelector('.cm-lintRange-error')?.getBoundingClientRect() ?? {};
      return document.elementFromPoint(x + 4, y + 4)?.textContent.includes('oops');
    });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(375);
    await page.keyboard.type('//');
    expect(await textOf(page, '[role=status]')).to.contain('edited');
    await withControl(page, 'Enter');
    expect(await outcome(page)).to.match(/^PASS/);
  });

  it('agrees on a sketch in Windows-1252 that prints none of the lines', async () => {
    const text =
      'void setup() { Serial1.begin(115200); Serial1.println("it\x92s"); }\nvoid loop() {}';
    const sketch = join(scratch({ 'quiet.ino': Buffer.from(text, 'latin1') }), 'quiet.ino');
    expect(await choose(open.page, sketch)).to.match(/^FAIL/);
    await expectSame(open.page, { sketch });
    expect(await textOf(open.page, '.cm-content')).to.contain('it\ufffds');
  });
});

describe('site', () => {
  it("leaves a page that is not the rig's alone", async () => {
    const out = scratch({ 'index.html': 'my course' });
    const { exitCode, output } = await runCommand(['site', '--out', out]);
    expect([exitCode, readdirSync(out)], output).to.deep.equal([2, ['index.html']]);
    expect(output).to.contain('index.html, which the rig did not write');
  });

  it('refuses a spec that needs Node, at its line', async () => {
    const folder = scratch({
      'game.yaml': 'extends: simon\nspecs: [disk.spec.js]',
      'disk.spec.js': "// A spec.\nimport 'node:fs';",
    });
    const args = ['site', '--profile', 'game.yaml', '--out', 'site'];
    const { exitCode, output } = await runCommand(args, { cwd: folder });
    expect(exitCode, output).to.equal(2);
    expect(output).to.contain('disk.spec.js:2: this cannot run in a browser');
  });
});
