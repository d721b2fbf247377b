import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { boxOf, countOf, textOf, useBrowser } from '../../testing/browser.ts';
import { printable } from '../common/text.ts';
import { eventsOf } from '../trace/trace.ts';
import { decisive } from './figures.ts';
import { useRuns } from './testing/runs.ts';
import {
  HOSTILE_TEXTS,
  LONG_FLASH_EVENTS,
  resultOf,
  runSaying,
  traceOf,
} from './testing/sample.ts';

/** The stretch of the run that the timeline says it shows. */
async function viewOf(page) {
  const label = await page
    .locator('#lanes[aria-label*=" to "]')
    .map(({ ariaLabel }) => ariaLabel)
    .wait();
  const [fromUs, toUs] = label.match(/-?[\d.]+/g).map((seconds) => seconds * 1e6);
  return { fromUs, toUs, spanUs: toUs - fromUs };
}

async function expectInView(page, { fromUs, toUs }) {
  const view = await viewOf(page);
  expect(fromUs).to.be.within(view.fromUs, view.toUs);
  expect(toUs).to.be.within(view.fromUs, view.toUs);
  expect(view.spanUs).to.be.below(3 * (toUs - fromUs) + 400_000);
}

async function pressKeys(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
}

describe('report.html', () => {
  const open = useBrowser();
  const runs = useRuns();
  let failed;
  const checkOf = (id) => failed.result.checks.find((check) => check.id === id);
  before(async () => (failed = await runs.ofSketch('fixtures/simon/faulty/flash-500-gap-100.ino')));

  it('opens on the verdict, the cause, and the edge beside the window that it missed', async () => {
    const page = await open(failed.page);
    await expectInView(page, decisive(checkOf('playback.on-time')).place);
    expect(await textOf(page, 'h1')).to.equal('Failed');
    expect(await textOf(page, '.cause')).to.contain(failed.result.causes[0].advice);
    expect(await textOf(page, '.check')).to.match(/\d\.\d ms; allowed 393 to 407 ms/);
    expect(await textOf(page, '.choice .value')).to.match(/: 9\d\.\d ms late/);
    const window = await boxOf(page, '.choice .window');
    const miss = await boxOf(page, '#lanes .miss');
    expect(miss.x).to.be.above(window.x + window.width);
  });

  it('moves to a chosen check, and measures its time between two clicks', async () => {
    const page = await open(failed.page);
    await viewOf(page);
    const { place, value } = decisive(checkOf('playback.off-time'));
    await page.click('[id="playback.off-time"] button');
    await expectInView(page, place);
    await page.click('#zoom-in');
    await page.click('#zoom-out');
    const { x, width } = await boxOf(page, '.choice .place');
    const { y } = await boxOf(page, '#lanes');
    await page.mouse.click(x + 4, y + 10);
    await page.mouse.click(x + width - 4, y + 10);
    expect(await textOf(page, '#ruler')).to.equal(`A to B: ${value.toFixed(3)} ms`);
  });

  it('pans with a drag, zooms about the pointer, and steps through measurements', async () => {
    const page = await open(failed.page);
    const opening = await viewOf(page);
    await page.hover('#lanes');
    const { x, y } = await boxOf(page, '#lanes');
    await page.mouse.move(x + 500, y + 100);
    await page.mouse.down();
    await page.mouse.move(x + 300, y + 100);
    await page.mouse.up();
    const dragged = await viewOf(page);
    expect(dragged.fromUs).to.be.above(opening.fromUs + opening.spanUs / 5);
    expect(await countOf(page, '.cursor')).to.equal(0);
    await page.$eval('#lanes', (lanes) =>
      lanes.dispatchEvent(new WheelEvent('wheel', { ctrlKey: true, deltaY: -200, clientX: 900 })),
    );
    expect((await viewOf(page)).spanUs).to.be.closeTo(dragged.spanUs / 2, 2);
    await page.click('#previous');
    await expectInView(page, checkOf('playback.on-time').measurements.at(-1).place);
  });

  it('goes from the whole run down to one bounce, and measures it, by keyboard', async () => {
    const page = await open(failed.page);
    await viewOf(page);
    for (const control of ['.group:has([id^=debounce]) summary', '[id="debounce.bounce"] button']) {
      await page.focus(control);
      await page.keyboard.press('Enter');
    }
    await expectInView(page, checkOf('debounce.bounce').place);
    await page.$eval('#lanes', (lanes) => lanes.focus());
    await pressKeys(page, 'a0');
    expect((await viewOf(page)).spanUs).to.be.above(failed.result.playedMs * 1000);

    const edgesUs = eventsOf(failed.trace.events, 'button').map(({ us }) => us);
    const cursorUs = async () => Math.round(/[\d.]+/.exec(await textOf(page, '#ruler'))[0] * 1e6);
    const startUs = await cursorUs();
    const bounce = edgesUs.findLastIndex((us, at) => us <= startUs && edgesUs[at + 1] - us < 2000);
    while ((await cursorUs()) > edgesUs[bounce]) await pressKeys(page, ',');
    await pressKeys(page, `${'+'.repeat(13)}b.`);
    expect((await viewOf(page)).spanUs).to.be.below(10_000);
    const [, amount, unit] = /A to B: ([\d.]+) (.)s/.exec(await textOf(page, '#ruler'));
    expect(amount * (unit === 'm' ? 1000 : 1)).to.be.closeTo(
      edgesUs[bounce + 1] - edgesUs[bounce],
      1,
    );
  });

  it('fits a phone in the dark, and brings the timeline to a chosen check', async () => {
    const viewport = { width: 360, height: 700 };
    const page = await open(failed.page, { viewport });
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
    await viewOf(page);
    await page.click('[id="playback.on-time"] button');
    expect((await boxOf(page, '#lanes')).y).to.be.within(0, 350);
    const shown = await page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      paper: getComputedStyle(document.body).backgroundColor,
    }));
    expect(shown).to.deep.equal({ width: 360, paper: 'rgb(18, 21, 27)' });
  });

  it('opens at the check that its address names', async () => {
    const page = await open(failed.page);
    await page.goto(`${page.url()}#rounds.gap`);
    await page.waitForSelector('[id="rounds.gap"] [aria-pressed=true]');
    await expectInView(page, decisive(checkOf('rounds.gap')).place);
  });

  it('plots the margins of a pass, and says how to repeat it', async () => {
    const { page: file, result } = await runs.ofSketch('sketch/sketch.ino');
    const page = await open(file);
    await viewOf(page);
    expect(await textOf(page, 'h1')).to.equal('Passed');
    const skipped = result.checks.filter(({ status }) => status === 'skipped');
    expect(await textOf(page, 'header')).to.contain(skipped[0].id);
    const timed = result.checks.filter(({ measurements }) => measurements.length > 0);
    expect(await countOf(page, '#margins figure')).to.equal(timed.length);
    await page.click('[data-check="playback.on-time"] svg');
    expect(await textOf(page, '#shown')).to.match(/^✓ .* stayed on (399|400)\.\d ms/);
    expect(await textOf(page, 'dl.card'))
      .to.contain(result.sketch.sha256)
      .and.contain(result.command);
  });

  it("shows a failed build's errors, and no empty timeline", async () => {
    const page = await open(
      (await runs.ofSketch('fixtures/simon/faulty/missing-semicolon.ino')).page,
    );
    expect(await textOf(page, 'header pre')).to.match(/^missing-semicolon\.ino:\d+: error: .*';'/);
    expect(await countOf(page, '#timeline')).to.equal(0);
  });

  it('lays a rig error on the rig', async () => {
    const page = await open((await runs.ofMissingPort()).page);
    expect(await textOf(page, '.verdict')).to.match(/Rig error.*absent.*not the sketch/s);
    expect(await countOf(page, 'details[open]')).to.equal(0);
  });

  it('opens where the rig was lost, if that was in mid-run', async () => {
    const trace = traceOf([...LONG_FLASH_EVENTS, { type: 'end', us: 60e6, error: 'Unplugged.' }]);
    const result = resultOf({ verdict: 'error', checks: [], causes: [] });
    const page = await open((await runs.ofOutcome({ result, trace })).page);
    expect((await viewOf(page)).fromUs).to.be.within(50e6, 60e6);
    expect(await textOf(page, '.incidents')).to.contain('rig error');
  });

  it("keeps a sketch's text as text, in the page and in junit.xml", async () => {
    const text = HOSTILE_TEXTS.join(' ');
    const { page: file, folder } = await runs.ofOutcome(runSaying(text));
    const page = await open(file, { viewport: { width: 360, height: 700 } });
    await viewOf(page);
    expect(await textOf(page, '#transcript')).to.contain(printable(text.trimEnd()));
    expect(await textOf(page, '.verdict p')).to.contain(HOSTILE_TEXTS[0]);
    expect(await countOf(page, 'script, img')).to.equal(1);
    expect(await textOf(page, 'main')).not.to.match(/[^\P{Cc}\n]|\p{Bidi_Control}/u);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(360);

    await page.goto('about:blank');
    const failure = await page.evaluate(
      (xml) => {
        const parsed = new DOMParser().parseFromString(xml, 'text/xml');
        return (parsed.querySelector('parsererror') ?? parsed.querySelector('failure')).textContent;
      },
      readFileSync(join(folder, 'junit.xml'), 'utf8'),
    );
    expect(failure).to.contain(HOSTILE_TEXTS.slice(0, 3).join(' ')).and.not.contain('[[ATTACH');
  });
});
