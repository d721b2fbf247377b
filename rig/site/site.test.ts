import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { fixturePath } from '../../scripts/fixtures.ts';
import { countOf, textOf, useTabs } from '../../testing/browser.ts';
import { runCommand } from '../../testing/command.ts';
import { scratch } from '../../testing/scratch.ts';
import { referenceWith, runVirtual } from '../../testing/verdicts.ts';
import { unzipped, zipOf } from '../../testing/zips.ts';
import { loadProfile } from '../cli/labs.ts';
import { packagePath } from '../common/package.ts';
import {
  choose,
  comparable,
  outcome,
  publish,
  savedBy,
  savedResult,
  visit,
} from './testing/visit.ts';

/** One site and one tab for the enclosing suite. A test fails if the page errs or asks another host. */
function useSite(args: () => string[]) {
  const open = {};
  const newTab = useTabs('Chromium', (url) => url.startsWith(open.site.url));
  before(async () => {
    [open.site, open.page] = await Promise.all([publish(...args()), newTab()]);
    await visit(open.page, open.site.url);
  });
  after(() => open.site?.close());
  return open;
}

async function expectSame(page, options) {
  const { result } = await runVirtual({ ...options, repair: { isShown: false } });
  expect(comparable(await savedResult(page))).to.deep.equal(comparable(result));
}

async function withControl(page, key: string) {
  await page.keyboard.down('Control');
  await page.keyboard.press(key);
  await page.keyboard.up('Control');
}

async function paste(page, text: string) {
  await page.focus('.cm-content');
  await withControl(page, 'a');
  await page.keyboard.sendCharacter(text);
}

const partOf = (label: string) => `[role=group][aria-label="${label}"]`;
const shows = (page, label: string, state: string) =>
  page.waitForSelector(`${partOf(label)} ::-p-text(${state})`);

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
    expect(String(await savedBy(page, '#save-report'))).to.contain('playback.on-time');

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
    expect((await stepTo(0)) - onS).to.be.closeTo(0.5, 0.005);
  });

  it('shows a compile error once, on a phone, and passes the sketch once it is mended', async () => {
    const { page } = open;
    const sketch = referenceWith(['void loop() {', 'void loop() {\n  oops;']);
    await page.setViewport({ width: 375, height: 600 });
    expect(await choose(page, sketch)).to.match(/^FAIL/);
    expect(await textOf(page, '#tabs')).to.match(/\(1\)$/);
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

describe("the site of an instructor's lab", () => {
  const SKETCH = `#include <Echo.h>
    void setup() { Serial1.begin(9600); pinMode(2, OUTPUT); pinMode(3, OUTPUT); pinMode(8, INPUT_PULLUP); }
    void loop() {
      digitalWrite(2, !digitalRead(8));
      digitalWrite(3, analogRead(A0) > 500);
      echo();
    }`;
  const folder = scratch({
    'lab.yaml': `format: 2
board: nano33ble
signals:
  lamp: { kind: output, pin: D2 }
  alarm: { kind: output, pin: D3 }
  push: { kind: button, pin: D8 }
  knob: { kind: analog, pin: A0 }
console: { port: Serial1, baud: 9600 }
libraries: shelf
specs: [lab.spec.js, broken.spec.js]`,
    'shared.js': `import { scenario } from 'simon-rig';
      export const pushed = scenario('a push', (board) => board.press('push'));`,
    'lab.spec.js': `import assert from 'node:assert/strict';
      import { pushed } from './shared.js';
      describe('lamp', () => it('once: it lights once', () => assert.equal(pushed.edges('lamp')[0].on, true)));`,
    'broken.spec.js': `import { pushed } from './shared.js';
      describe('slip', () => {
        it('own: the spec is at fault', () => {
          throw new Error(String(pushed.presses('push').length));
        });
      });`,
    'shelf/Echo/Echo.h': 'void echo();',
    'shelf/Echo/Echo.cpp':
      '#include <Arduino.h>\nvoid echo() { if (Serial1.available()) Serial1.write(Serial1.read()); }',
    'mine/mine.ino': SKETCH,
  });
  const profile = join(folder, 'lab.yaml');
  const open = useSite(() => ['--profile', profile]);

  it("runs its specs and libraries as the command line does, to a broken spec's line", async () => {
    const sketch = join(folder, 'mine');
    expect(await choose(open.page, sketch)).to.match(/^INCONCLUSIVE/);
    await expectSame(open.page, { sketch, profile: loadProfile(profile) });
    expect(await textOf(open.page, '#findings')).to.contain('broken.spec.js:4');
  });

  it('plays by key, pointer, knob and console, and keeps printed markup as text', async () => {
    const { page } = open;
    await page.click('#play');
    await page.waitForSelector('#typed:enabled');
    await page.keyboard.down('1');
    await shows(page, 'lamp output', 'ON');
    await page.keyboard.up('1');
    await shows(page, 'lamp output', 'off');
    await page.hover(`${partOf('push button')} button`);
    await page.mouse.down();
    await shows(page, 'lamp output', 'ON');
    await page.mouse.up();
    await page.focus(`${partOf('knob input')} input`);
    await page.keyboard.press('End');
    await shows(page, 'alarm output', 'ON');
    await page.type('#typed', '<img src=x>');
    await page.keyboard.press('Enter');
    await page.waitForSelector('[role=log] ::-p-text("<img src=x>")');
    expect(await countOf(page, 'img')).to.equal(0);
  });

  it('outlasts a flood, and says where a sketch hangs', async () => {
    const { page } = open;
    await paste(
      page,
      `void setup() { Serial1.begin(9600); pinMode(8, INPUT_PULLUP); }
       void loop() { Serial1.println(millis()); if (!digitalRead(8)) for (;;); }`,
    );
    await page.click('#play');
    await page.waitForSelector('#console div:nth-child(50)');
    await page.click(`${partOf('push button')} button`);
    await page.waitForFunction(() =>
      /stopped.*mine\.ino:2/.test(document.querySelector('#board-caption').textContent),
    );
    await page.click('#switch-off');
    expect(await textOf(page, '#console')).to.equal('');
  });

  it('stops a check, and after a reload with no server has the work and checks it', async () => {
    const { page, site } = open;
    await paste(page, `${SKETCH} // kept`);
    await page.evaluate(() =>
      ['check', 'stop'].forEach((id) => document.getElementById(id).click()),
    );
    expect(await textOf(page, '[role=status]')).to.equal('Stopped.');
    site.close();
    await page.reload();
    await page.locator('#check').click();
    expect(await outcome(page)).to.match(/^INCONCLUSIVE Nothing failed/);
    expect(await textOf(page, '.cm-content')).to.contain('// kept');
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
