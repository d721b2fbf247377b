import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'puppeteer-core';
import { loadProfile } from '../../rig/cli/labs.ts';
import { writeReports } from '../../rig/report/files.ts';
import { type Outcome, run } from '../../rig/run/run.ts';
import { launchBrowser } from '../../testing/browser.ts';

const REPEATS = 7;

/** A copy in which every time is later. Of the fields in µs, an error bound is no time. */
function delayed<Value>(value: Value, byUs: number): Value {
  return JSON.parse(JSON.stringify(value), (key, field) =>
    ['us', 'endUs', 'fromUs', 'toUs'].includes(key) ? field + byUs : field,
  );
}

/** A run played several times over, end to end, with all of its measurements. */
function lengthened({ result, trace }: Outcome, times: number): Outcome {
  const repeated = <Item>(items: Item[]): Item[] =>
    Array.from({ length: times }, (_, turn) =>
      delayed(items, turn * result.playedMs * 1000),
    ).flat();
  const checks = result.checks.map((check) => ({
    ...check,
    measurements: repeated(check.measurements),
  }));
  return {
    result: { ...result, checks, playedMs: result.playedMs * times },
    trace: { ...trace, events: repeated(trace.events) },
  };
}

async function medianMs(measure: () => Promise<number>): Promise<number> {
  const times = [];
  while (times.length < REPEATS) times.push(await measure());
  return Math.round(times.sort((a, b) => a - b)[REPEATS >> 1] ?? NaN);
}

/** From the start of navigation to the frame after the timeline and the plots are drawn. */
async function openMs(browser: Browser, file: string): Promise<number> {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href);
  await page.waitForFunction("document.querySelector('.wave') && document.querySelector('.band')");
  const ms = await page.evaluate(
    'new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))',
  );
  await page.close();
  return Number(ms);
}

/** The size of a full run's page and of one ten times as long, and the times to write and open them. */
export async function benchReport(): Promise<Record<string, string>> {
  const full = await run({ profile: loadProfile(), plan: 'full', seed: 1 });
  const folder = await mkdtemp(join(tmpdir(), 'simon-rig-bench-'));
  const file = join(folder, 'report.html');
  const browser = await launchBrowser();
  const figures: Record<string, string> = {};
  try {
    for (const { result, trace } of [full, lengthened(full, 10)]) {
      const writtenMs = await medianMs(async () => {
        const startMs = performance.now();
        await writeReports(folder, result, trace);
        return performance.now() - startMs;
      });
      const openedMs = await medianMs(() => openMs(browser, file));
      const kB = Math.round((await stat(file)).size / 1000);
      figures[`Reports of ${Math.round(result.playedMs / 1000)} s of play`] =
        `written in ${writtenMs} ms; the page is ${kB} kB and opens in ${openedMs} ms`;
    }
    return figures;
  } finally {
    await browser.close();
    await rm(folder, { recursive: true });
  }
}
