import { join } from 'node:path';
import { expect } from 'chai';
import { countOf, textOf, textsOf } from '../../testing/browser.ts';
import { scratch } from '../../testing/scratch.ts';
import { loadProfile } from '../cli/labs.ts';
import { expectSame, useSite } from './testing/use-site.ts';
import { answer, choose, drop, outcome, paste, sees, withControl } from './testing/visit.ts';

const partOf = (label: string) => `[role=group][aria-label="${label}"]`;
const shows = (page, label: string, state: string) =>
  page.waitForSelector(`${partOf(label)} ::-p-text(${state})`);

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
  arm: { kind: servo, pin: D9 }
  range: { kind: sonar, pins: { trigger: D6, echo: D7 } }
console: { port: Serial1, baud: 9600 }
libraries: shelf
showRepair: true
starter: start
specs: [lab.spec.js, broken.spec.js]`,
    'shared.js': `import { scenario } from 'simon-rig';
      export const pushed = scenario('a push', (board) => board.wait('100 ms').then(() => board.press('push')));`,
    'lab.spec.js': `import assert from 'node:assert/strict';
      import { pushed } from './shared.js';
      describe('lamp', () => it('once: it lights once', () => assert(pushed.edges('lamp')[0]?.us >= pushed.presses('push')[0].down.us)));`,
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
    'start/start.ino': '// Yours to write.',
    'assignment.md': '# Lamp\n\nPrint <n>. <!-- The answer is 7. -->',
  });
  const profile = join(folder, 'lab.yaml');
  const open = useSite(() => ['--profile', profile]);

  it('starts with the assignment beside its profile, and the starter sketch', async () => {
    expect(await textsOf(open.page, '#assignment div, #tabs, .cm-content')).to.eql([
      'start.ino',
      '// Yours to write.',
      'Print <n>.',
    ]);
  });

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
    await page.waitForSelector('#console div:nth-child(2)');
    expect(await textsOf(page, '#console div')).to.eql(['> <img src=x>', '<img src=x>']);
    expect(await countOf(page, 'img')).to.equal(0);
  });

  it("lets a key go after a click in the editor, and takes an AZERTY keyboard's first key", async () => {
    const { page } = open;
    await page.focus('#play');
    await page.keyboard.down('1');
    await shows(page, 'lamp output', 'ON');
    await page.click('.cm-content');
    await page.keyboard.up('1');
    await shows(page, 'lamp output', 'off');
    await page.$eval('#play', (play) =>
      play.dispatchEvent(new KeyboardEvent('keydown', { key: '&', code: 'Digit1', bubbles: true })),
    );
    await shows(page, 'lamp output', 'ON');
  });

  it("sets a sensor by its slider, and turns a servo's drawing", async () => {
    const { page } = open;
    await paste(
      page,
      `void pulse(int pin, int us) { digitalWrite(pin, HIGH); delayMicroseconds(us); digitalWrite(pin, LOW); }
      void setup() {}
      void loop() { pulse(6, 10); pulse(9, pulseIn(7, HIGH) < 1000 ? 1472 : 1008); delay(9); }`,
    );
    await page.click('#play');
    await shows(page, 'arm servo', '45°');
    await page.focus(`${partOf('range sonar')} input`);
    await page.keyboard.press('Home');
    await shows(page, 'arm servo', '90°');
    expect(await page.$eval('wokwi-servo', ({ angle }) => angle)).to.equal(90);
  });

  it('indents with Tab, and lets the keyboard out after Escape', async () => {
    const { page } = open;
    const isInEditor = () => page.evaluate(() => document.activeElement.matches('.cm-content'));
    await paste(page, 'x');
    await page.keyboard.press('Tab');
    expect([await textOf(page, '.cm-content'), await isInEditor()]).to.eql(['  x', true]);
    await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
    expect(await isInEditor()).to.equal(false);
  });

  it('gives advice that can be followed in it, and takes a drop on the report', async () => {
    const { page } = open;
    for (const [text, advice] of [
      [`#include <Missing.h>\n${SKETCH}`, 'a folder named libraries'],
      [`${SKETCH}\nint late = oops;`, 'Mend the first error'],
    ]) {
      const frame = await (await page.$('iframe')).contentFrame();
      await frame.waitForSelector('#command', { hidden: true });
      await page.waitForFunction(() =>
        document.querySelector('iframe').contentDocument.querySelector('header[hidden]'),
      );
      expect(await drop(frame, { 'mine.ino': text })).to.equal(true);
      await sees(page, '#findings', advice);
      await outcome(page);
      const read = await page.evaluate(() => document.body.innerText);
      expect(read).to.not.match(/ --[a-z]|\bIDE\b/);
    }
  });

  it('drops a mended error at Play, even at a double click, and says that the baud is wrong', async () => {
    const { page } = open;
    await paste(page, `${SKETCH.replace('9600', '4800')}\nint late = oops;`);
    expect(await countOf(page, '.cm-lintRange-error')).to.equal(1);
    await paste(page, `int oops;\n${SKETCH.replace('9600', '4800')}\nint late = oops;`);
    await page.click('#play', { count: 2 });
    await sees(page, '#board-caption', 'at 4800 baud, and the console runs at 9600');
    expect(await textsOf(page, '#findings, .cm-lintRange')).to.eql([]);
  });

  it("follows a mistake's line through edits, shows its edit at a click, and makes it at another", async () => {
    const { page } = open;
    const wrong = SKETCH.replace(
      'digitalWrite(2, !digitalRead(8));',
      'if (!digitalRead(8)) digitalWrite(2, LOW);',
    );
    await paste(page, wrong);
    await page.click('#check', { count: 2 });
    expect(await outcome(page)).to.match(/^FAIL/);
    expect(await textsOf(page, '.code-line button')).to.eql(['mine.ino:4']);
    await page.focus('.cm-content');
    await withControl(page, 'Home');
    await page.keyboard.type('\n\n');
    expect(await textsOf(page, '.code-line button')).to.eql(['mine.ino:6']);
    await page.click('.code-line button');
    expect(await textOf(page, '.cm-activeLine .cm-lintRange')).to.include('digitalWrite(2');

    expect(await textsOf(page, '.repair ins')).to.eql([]);
    await page.click('.repair summary');
    const [after] = await textsOf(page, '.repair ins');
    await page.click('.repair button');
    expect(await textsOf(page, '.cm-activeLine')).to.eql([after]);
    expect(await textsOf(page, '.cm-lintRange, .repair button')).to.eql([]);
    await withControl(page, 'z');
    expect(await countOf(page, '.cm-lintRange')).to.equal(1);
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

  it('stops a check, and after a reload with no server has the work and takes an early drop', async () => {
    const { page, site } = open;
    await paste(page, `${SKETCH} // kept`);
    await page.evaluate(() =>
      ['check', 'stop'].forEach((id) => document.getElementById(id).click()),
    );
    expect(await textOf(page, '[role=status]')).to.equal('Stopped.');
    site.close();
    await page.evaluateOnNewDocument(() => {
      // By then the page has not got its compiler.
      addEventListener('DOMContentLoaded', () => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(['// early'], 'extra.h'));
        if (window === top) dispatchEvent(new DragEvent('drop', { dataTransfer }));
      });
    });
    await page.reload();
    await page.waitForSelector('dialog[open]');
    expect(await textOf(page, '[role=status]')).to.include('as you left it');
    expect(await textOf(page, '.cm-content')).to.contain('// kept');
    await answer(page, 'Add');
    expect(await outcome(page)).to.match(/^INCONCLUSIVE Nothing failed/);
  });
});
