import { join } from 'node:path';
import { expect } from 'chai';
import { BROWSER_NAMES, textOf, textsOf, useTabs } from '../../testing/browser.ts';
import { labWith, sketchWith } from '../../testing/labs.ts';
import { scratch } from '../../testing/scratch.ts';
import { unzipped, zipOf } from '../../testing/zips.ts';
import { storeName } from './manifest.ts';
import { answer, give, outcome, publish, savedBy, visit } from './testing/visit.ts';

const MAIN = `#include "pins.h"${sketchWith()}`;
const OTHER = 'void setup() {}\nvoid loop() {}';
/** As a page kept it before the format had a number. */
const UNNUMBERED = { name: 'game', files: { 'game.ino': MAIN, 'pins.h': '// pins' } };

describe('the work in the page', () => {
  let site;
  before(async () => {
    const profile = labWith(`const run = scenario('start', (board) => board.line('HI'));
      describe('lab', () => it('line: once', () => expect(run.lines('HI')).to.have.lengthOf(1)));`);
    site = await publish('--profile', profile);
  });
  after(() => site.close());

  const kept = (page) => page.evaluate((key) => localStorage[key], storeName(site.url, 'work'));
  const downloaded = async (page) => {
    const files = Object.entries(await unzipped(await savedBy(page, '#download')));
    return Object.fromEntries(files.map(([path, content]) => [path, String(content)]));
  };
  const drop = (page, files: Record<string, string>) =>
    page.evaluate((given) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of given) dataTransfer.items.add(new File([text], name));
      const event = new DragEvent('drop', { bubbles: true, cancelable: true });
      document.body.dispatchEvent(
        Object.defineProperty(event, 'dataTransfer', { value: dataTransfer }),
      );
    }, Object.entries(files));
  const sees = (page, selector: string, text: string) =>
    page.waitForFunction(
      (...wanted) => document.querySelector(wanted[0]).textContent.includes(wanted[1]),
      { polling: 50 },
      selector,
      text,
    );
  async function type(page, text: string) {
    await page.bringToFront();
    await page.focus('.cm-content');
    await page.keyboard.type(text);
  }

  for (const name of BROWSER_NAMES) {
    describe(`in ${name}`, () => {
      const newTab = useTabs(name, (url) => url.startsWith(site.url));
      const EDITED = { 'game/game.ino': `/**/${MAIN}`, 'game/pins.h': '// pins' };
      let page;

      async function openWith(work: object) {
        await page.evaluate(
          (key, text) => (localStorage.clear(), localStorage.setItem(key, text)),
          storeName(site.url, 'work'),
          JSON.stringify(work),
        );
        await visit(page, site.url);
      }

      before(async () => visit((page = await newTab()), site.url));
      beforeEach(async () => {
        await openWith(UNNUMBERED);
        await type(page, '/**/');
      });

      it('opens what an earlier page kept, numbers it, and takes a dropped tab for that tab', async () => {
        expect(JSON.parse(await kept(page))).to.include({ format: 2, name: 'game' });
        await drop(page, { 'pins.h': '// new' });
        await sees(page, '.cm-content', '// new');
        expect(await downloaded(page)).to.eql({ ...EDITED, 'game/pins.h': '// new' });
        await drop(page, { 'leds.ino': 'int leds;' });
        await answer(page, 'Add');
        await sees(page, '#tabs', 'leds.ino');
        expect(await downloaded(page)).to.include({ 'game/game.ino': EDITED['game/game.ino'] });
      });

      it('changes nothing, not even the verdict, for a drop that it refuses', async () => {
        await page.click('#check');
        const verdict = await outcome(page);
        for (const [files, reason] of [
          [{ 'game.ino': '' }, 'is empty'],
          [{ 'a.ino': OTHER, 'b.ino': `${OTHER} ` }, 'each define setup()'],
          [{ 'game.ino': '{\\rtf1 void setup() {}}' }, 'rich text'],
          [{ 'notes.pdf': 'x' }, 'No sketch'],
          [{ 'torn.zip': 'no zip' }, 'cannot be opened as a zip'],
        ]) {
          await drop(page, files);
          await sees(page, '[role=alert]', reason);
        }
        expect(await textOf(page, '[role=status]'))
          .to.equal(verdict)
          .and.match(/^PASS/);
        expect(await downloaded(page)).to.eql(EDITED);
      });

      it('asks before another sketch takes its place, and brings it back after a reload', async () => {
        const beside = { 'README.md': 'Read me', 'lab/circuit.pdf': '%PDF' };
        const zip = await zipOf({ ...beside, 'lab/lab.ino': OTHER, 'lab/old/old.ino': MAIN });
        const file = join(scratch({ 'work.zip': zip }), 'work.zip');
        await give(page, file);
        await answer(page, 'Cancel');
        expect(await downloaded(page)).to.eql(EDITED);

        await give(page, file);
        await answer(page, 'Replace');
        await sees(page, '#notice', 'Passed over: "work.zip/lab/old/old.ino"');
        await visit(page, site.url);
        expect(await downloaded(page)).to.eql({ ...beside, 'lab/lab.ino': OTHER });
        await page.click('#undo');
        expect(await downloaded(page)).to.eql(EDITED);
      });

      it('follows another tab of the browser, and is followed by it', async () => {
        const second = await newTab();
        await visit(second, site.url);
        await type(second, '/*second*/');
        await page.bringToFront();
        await sees(page, '.cm-content', 'second');
        await type(page, '/*first*/');
        await second.bringToFront();
        await sees(second, '.cm-content', 'first');
        expect((await downloaded(second))['game/game.ino']).to.equal(
          `/*second*//**//*first*/${MAIN}`,
        );
        await second.close();
      });

      it("sets aside an edit that it had not heard of, and leaves a later page's work alone", async () => {
        const unheard = {
          format: 2,
          name: 'game',
          files: { ...UNNUMBERED.files, 'pins.h': '// unheard' },
        };
        const key = storeName(site.url, 'work');
        await page.evaluate(
          (...item) => localStorage.setItem(...item),
          key,
          JSON.stringify(unheard),
        );
        await page.keyboard.type(' ');
        await page.click('#undo');
        expect(await downloaded(page)).to.include({ 'game/pins.h': '// unheard' });

        await openWith({ format: 3, tabs: [] });
        await type(page, 'x');
        expect(await textsOf(page, '[role=alert]')).to.match(/cannot open/);
        expect(await kept(page)).to.equal('{"format":3,"tabs":[]}');
      });
    });
  }
});
