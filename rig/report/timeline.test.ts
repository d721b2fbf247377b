import { expect } from 'chai';
import {
  boxOf,
  inBothBrowsers,
  seriousFaults,
  textsOf,
  useBrowser,
} from '../../testing/browser.ts';
import { useRuns } from './testing/runs.ts';
import { check, flash, LONG_FLASH_EVENTS, resultOf, traceOf } from './testing/sample.ts';

const focused = (page) =>
  page.evaluate(() => document.activeElement.id || document.activeElement.closest('li').id);

describe("a report's timeline", () => {
  const runs = useRuns();
  const files: Record<string, string> = {};
  const FAULTS = {
    'timeout.after-press': ['no-timeout', /^the end was due; allowed 29\d\d to 30\d\d ms$/],
    'debounce.glitch': ['debounce-15-ms', /^a LOW of up to 18 ms must not count$/],
    'debounce.short': ['debounce-30-ms', /^a LOW of 25 ms or more must count$/],
    'startup.first-line': ['never-says-ready', /^"READY" was due before the first round$/],
    'debounce.while-held': ['counts-on-release', /^an answer was due while it was held$/],
  } as const;

  before(async () => {
    const measurements = [flash(452, { error: 0.123 })];
    const message = 'It stayed on 452.0 ± 0.1 ms.';
    const result = resultOf({ checks: [check('playback.on', 'fail', { measurements, message })] });
    files.flash = (await runs.ofOutcome({ result, trace: traceOf(LONG_FLASH_EVENTS) })).page;
    for (const [id, [sketch]] of Object.entries(FAULTS)) {
      const more = id === 'debounce.short' ? { repair: { isShown: true } } : {};
      files[id] = (await runs.ofSketch(`fixtures/simon/faulty/${sketch}.ino`, 'quick', more)).page;
    }
  });

  describe('to axe', () => {
    const open = useBrowser();
    it('has no serious fault', async () => {
      const page = await open(files['debounce.short']);
      await page.waitForSelector('#drawing .choice');
      expect(await seriousFaults(page)).to.eql([]);
    });
  });

  inBothBrowsers((openFile) => {
    async function open(name: string, options?) {
      const page = await openFile(files[name], options);
      await page.waitForSelector('#drawing .choice');
      return page;
    }

    it('gives one error bound for one measurement', async () => {
      const [text] = await textsOf(await open('flash'), '.evidence');
      expect(text.match(/± [\d.]+/g)).to.eql(['± 0.1', '± 0.1']);
    });

    it('snaps a cursor to a guide line in any lane, and has the figure follow a dragged one', async () => {
      const page = await open('flash');
      const { left, right } = await boxOf(page, '.choice .place');
      const y = (await boxOf(page, '#lanes')).bottom - 60;
      await page.mouse.click(left + 5, y);
      await page.mouse.click(right - 5, y);
      expect(await textsOf(page, '.figure, #ruler')).to.eql(['452.000 ms', 'A to B: 452.000 ms']);
      const before = await boxOf(page, '.figure');

      await page.mouse.move(right, y);
      await page.mouse.down();
      await page.mouse.move((await boxOf(page, '.choice .window')).left - 4, y, { steps: 3 });
      await page.mouse.up();
      expect(await textsOf(page, '.figure')).to.eql(['393.000 ms']);
      expect((await boxOf(page, '.figure')).left).to.be.below(before.left - 10);
    });

    it("reads each check's own figure between its two guide lines, with no zoom", async () => {
      const page = await open('debounce.short');
      const ids = await page.$$eval('.check:has(.figures):has(button)', (all) =>
        all.map(({ id }) => id),
      );
      expect(ids).to.have.length.above(5);
      for (const id of ids) {
        await page.$eval(`[id="${id}"]`, (check) => check.click());
        const [value] = await textsOf(page, '.choice .value');
        const [{ left, right }, { top }] = [
          await boxOf(page, '.choice .guide'),
          await boxOf(page, '#lanes'),
        ];
        for (const x of [left, right]) await page.mouse.click(x, top + 100);
        const [, figure, unit] = /(\S+) (\S+)$/.exec((await textsOf(page, '#ruler'))[0]);
        const ms = figure * { µs: 0.001, ms: 1, s: 1000 }[unit];
        expect(ms, id).to.be.closeTo(Math.abs(parseFloat(value)), 0.051);
      }
    });

    it('leads from a check to its moment and back by keyboard, also on a phone', async () => {
      const page = await open('flash', { viewport: { width: 360, height: 700 } });
      await page.focus('[id="playback.on"] button');
      await page.keyboard.press('Enter');
      expect(await focused(page)).to.equal('lanes');
      expect((await boxOf(page, '#lanes')).top).to.be.within(0, 450);
      await page.keyboard.press('a');
      expect(await textsOf(page, '#ruler')).to.eql(['A at 1.452000 s']);
      await page.keyboard.press('Escape');
      await page.keyboard.press('Escape');
      expect(await focused(page)).to.equal('playback.on');
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.be.at.most(360);
    });

    for (const [id, [, words]] of Object.entries(FAULTS)) {
      it(`shows the allowed window where ${id} fails with no time to measure, whole on a phone`, async () => {
        const page = await open(id, { viewport: { width: 390, height: 800 } });
        await page.focus(`[id="${id}"] button`);
        await page.keyboard.press('Enter');
        expect((await textsOf(page, '.choice .limits')).join(' ')).to.match(words);
        const [window, lanes] = [await boxOf(page, '.choice .due'), await boxOf(page, '#lanes')];
        expect(window.left).to.be.within(lanes.left, lanes.right);
        const crosses = await page.$eval('#drawing .miss', (miss) => miss.getAttribute('d'));
        expect(crosses, 'crosses in view').to.not.equal('');
      });
    }

    it('adds the mark up, quotes the line to look at, and leads from a cost to its check', async () => {
      const page = await open('debounce.short');
      const figures = await textsOf(page, '#mark .number');
      const [mark] = figures.pop().split('/');
      const sum = figures.reduce((total, text) => total + Number(text.replace('−', '-')), 0);
      expect(sum).to.be.closeTo(Number(mark), 0.001).and.below(100);
      expect((await textsOf(page, '.cause .source li'))[0]).to.match(
        /^debounce-30-ms\.ino:\d+ .*\b30/,
      );
      await page.click('#mark a[href="#debounce.short"]');
      await page.waitForSelector('[id="debounce.short"] [aria-pressed=true]');
    });

    it('names the round that is being played back', async () => {
      const page = await open('debounce.short');
      await page.evaluate(() => (location.hash = 'playback.off-time'));
      await page.waitForSelector('[id="playback.off-time"] [aria-pressed=true]');
      const [round] = /round \d+/i.exec((await textsOf(page, '#shown'))[0]);
      const caption = await page.evaluate(
        () => document.querySelector('.scenarios title').textContent,
      );
      expect(caption).to.contain(`${round.toLowerCase()}: the playback`);
    });
  });
});
