import { join } from 'node:path';
import { expect } from 'chai';
import { boxOf, BROWSER_NAMES, textOf, textsOf, useTabs } from '../../testing/browser.ts';
import { labWith, sketchWith } from '../../testing/labs.ts';
import { scratch } from '../../testing/scratch.ts';
import { unzipped, zipOf } from '../../testing/zips.ts';
import { storeName } from './manifest.ts';
import { wander } from './testing/wander.ts';
import {
  answer,
  drop,
  give,
  goBack,
  outcome,
  publish,
  savedBy,
  sees,
  versions,
  visit,
} from './testing/visit.ts';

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
          (key, store, text) => (localStorage.setItem(key, text), caches.delete(store)),
          storeName(site.url, 'work'),
          storeName(site.url, 'versions'),
          JSON.stringify(work),
        );
        await visit(page, site.url);
      }

      before(async () => visit((page = await newTab()), site.url));
      beforeEach(async () => {
        await openWith(UNNUMBERED);
        await type(page, '/**/');
      });

      it('opens what an earlier page kept as the first version, and takes a dropped tab for that tab', async () => {
        expect(JSON.parse(await kept(page))).to.include({ format: 2, name: 'game' });
        await drop(page, { 'pins.h': '// new' });
        await sees(page, '.cm-content', '// new');
        expect(await downloaded(page)).to.eql({ ...EDITED, 'game/pins.h': '// new' });
        await drop(page, { 'leds.ino': 'int leds;' });
        await answer(page, 'Add');
        await sees(page, '#tabs', 'leds.ino');
        expect(await downloaded(page)).to.include({ 'game/game.ino': EDITED['game/game.ino'] });
        const rows = await versions(page);
        expect(rows.at(-1)).to.include('From an earlier visit');
        await goBack(page, rows.length - 1);
        expect(await downloaded(page)).to.eql({ ...EDITED, 'game/game.ino': MAIN });
      });

      it('changes nothing, not even the verdict, for a drop that it refuses', async () => {
        await page.click('#check');
        const verdict = await outcome(page);
        await page.evaluate(() => scrollTo(0, 900));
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
        expect((await boxOf(page, '#problem')).top).to.be.within(0, 100);
        expect(await textOf(page, '[role=status]'))
          .to.equal(verdict)
          .and.match(/^PASS/);
        expect(await downloaded(page)).to.eql(EDITED);
      });

      it('asks before another sketch takes its place, and brings it back after a reload', async () => {
        const beside = {
          'README.md': 'Read me',
          'lab/circuit.pdf': '%PDF',
          'lab/old/old.ino': MAIN,
        };
        const zip = await zipOf({ ...beside, 'lab/lab.ino': OTHER });
        const file = join(scratch({ 'work.zip': zip }), 'work.zip');
        await give(page, file);
        await answer(page, 'Cancel');
        expect(await downloaded(page)).to.eql(EDITED);

        await give(page, file);
        await answer(page, 'Replace');
        await sees(page, '#notice', 'Passed over: "work.zip/lab/old/old.ino"');
        await visit(page, site.url);
        expect(await downloaded(page)).to.eql({ ...beside, 'lab/lab.ino': OTHER });
        await goBack(
          page,
          (await versions(page)).findIndex((row) => row.includes('Before a drop')),
        );
        expect(await downloaded(page)).to.eql(EDITED);
      });

      // Each test loads the compiler again, and the rest are alike in both browsers.
      if (name !== 'Chromium') return;

      it('adds, renames and removes a tab, and has the removed one among the versions', async () => {
        await page.click('#add-tab');
        await page.keyboard.type('PINS.h\n');
        expect(await page.$eval('#name', (input) => input.validationMessage)).to.include(
          'has a tab',
        );
        await page.$eval('#name', (input) => input.select());
        await page.keyboard.type('leds\n');
        await sees(page, '#tabs [aria-pressed=true]', 'leds.ino');
        await page.keyboard.type('int leds;');
        await page.click('#tabs button');
        await page.click('#rename-tab');
        await page.keyboard.type('mine\n');
        await sees(page, '#tabs', 'mine.ino');
        const renamed = { 'mine/mine.ino': EDITED['game/game.ino'], 'mine/pins.h': '// pins' };
        await page.click('#tabs button:nth-child(2)');
        await page.click('#remove-tab');
        await sees(page, '#notice', 'Removed');
        expect(await downloaded(page)).to.eql(renamed);
        await versions(page);
        await goBack(page, 0);
        expect(await downloaded(page)).to.eql({ ...renamed, 'mine/leds.ino': 'int leds;' });
      });

      it('says at once that its storage is full, and downloads what a drop would replace', async () => {
        await page.evaluate(() => {
          for (let size = 1 << 23, n = 0; size > 0; size >>= 1) {
            try {
              localStorage.setItem(`filler ${n++}`, 'x'.repeat(size));
            } catch (error) {
              if (error.name !== 'QuotaExceededError') throw error;
            }
          }
        });
        await page.keyboard.sendCharacter(' '.repeat(100));
        expect(await textOf(page, '#storage')).to.include('not keeping your work');
        await page.evaluate(() => localStorage.clear());
        await page.keyboard.type(' ');
        expect(await textOf(page, '#storage')).to.equal('');

        await page.evaluate(() => {
          Cache.prototype.put = () => Promise.reject(new DOMException('', 'QuotaExceededError'));
          HTMLAnchorElement.prototype.click = function () {
            document.title = this.download;
          };
        });
        await drop(page, { 'pins.h': '// new' });
        await sees(page, '#notice', "among the browser's downloads");
        expect(await page.title()).to.equal('game.zip');
        expect(await textOf(page, '#storage')).to.include('did not keep that version');
      });

      it('can get every checked version back, after random edits, drops, reloads and second tabs', async () => {
        const steps = Number(process.env.SIMON_RIG_STEPS ?? 14);
        await wander({ page, newTab, url: site.url, downloaded, steps, files: EDITED });
      }).timeout(0);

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
        await goBack(
          page,
          (await versions(page)).findIndex((row) => row.includes('another window')),
        );
        expect(await downloaded(page)).to.include({ 'game/pins.h': '// unheard' });

        await openWith({ format: 3, tabs: [] });
        await type(page, 'x');
        expect(await textsOf(page, '[role=alert]')).to.match(/cannot open/);
        expect(await kept(page)).to.equal('{"format":3,"tabs":[]}');
      });
    });
  }
});
