import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'puppeteer-core';
import { loadProfile } from '../../rig/cli/labs.ts';
import { choose, publish, visit } from '../../rig/site/testing/visit.ts';
import { launchBrowser } from '../../testing/browser.ts';
import { RIG } from '../../testing/command.ts';
import { scratch } from '../../testing/scratch.ts';

const EDITS = 9;

const middle = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

async function secondsOf(act: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await act();
  return (performance.now() - startMs) / 1000;
}

/** The most that the tab's process, with all its workers, has ever had resident. Linux keeps count. */
async function peakMegabytes(browser: Browser): Promise<number> {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const peaksKb = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) =>
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]),
    );
  return Math.max(...peaksKb) / 1024;
}

/** The page and --watch take turns at the same edits, so that both meet the same load. */
export async function benchSite(): Promise<Record<string, string>> {
  const reference = readFileSync(loadProfile().sketch ?? '', 'utf8');
  const sketch = join(scratch({ 'edited.ino': reference }), 'edited.ino');
  const [site, browser] = await Promise.all([publish(), launchBrowser()]);
  const sizes = readdirSync(site.dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => statSync(join(parentPath, name)).size / 1e6);

  const [node = '', ...rig] = RIG;
  const watcher = spawn(node, [...rig, '--sketch', sketch, '--out', scratch(), '--watch'], {
    env: { ...process.env, SIMON_RIG_CACHE: scratch() },
  });
  const watched = async (): Promise<void> => {
    while (!String((await once(watcher.stdout, 'data'))[0]).includes('Report:'));
  };
  try {
    await watched();
    const page = await browser.newPage();
    const checked = async (): Promise<void> => {
      const status = await choose(page, sketch);
      if (!status.startsWith('PASS')) throw new Error(status);
    };
    const firstS = await secondsOf(() => visit(page, site.url).then(checked));
    const [watchS, pageS]: [number[], number[]] = [[], []];
    for (let edit = 0; edit < EDITS; edit++) {
      writeFileSync(sketch, `${reference}\nvolatile int edits = ${edit};\n`);
      watchS.push(await secondsOf(watched));
      pageS.push(await secondsOf(checked));
    }
    // A search takes the most memory.
    watcher.kill();
    writeFileSync(sketch, reference.replace('FLASH_ON_MS = 400', 'FLASH_ON_MS = 500'));
    const searchS = await secondsOf(() => choose(page, sketch));
    const [inPage, inWatch] = [middle(pageS), middle(watchS)];
    return {
      'A repeated check': `${inPage.toFixed(2)} s; ${inWatch.toFixed(2)} s with --watch; ${(inPage / inWatch).toFixed(2)} x`,
      'A failure, with its search': `${searchS.toFixed(1)} s`,
      'First visit to first verdict': `${firstS.toFixed(1)} s`,
      Download: `${sizes.reduce((a, b) => a + b).toFixed(1)} MB; the largest file has ${Math.max(...sizes).toFixed(1)} MB`,
      "The tab's peak": `${(await peakMegabytes(browser)).toFixed(0)} MB`,
    };
  } finally {
    watcher.kill();
    site.close();
    await browser.close();
  }
}
