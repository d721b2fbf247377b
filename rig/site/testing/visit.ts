// Publishes a site under a sub-path of a plain file server, and uses it as a student does.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page as ChromiumPage } from 'playwright-core';
import type { ElementHandle, Page as FirefoxPage } from 'puppeteer-core';
import { runCommand } from '../../../testing/command.ts';
import { scratch } from '../../../testing/scratch.ts';
import type { Result } from '../../judge/result.ts';
import { serveFolder } from '../serve.ts';

export type Page = ChromiumPage | FirefoxPage;

export const PATIENCE_MS = 240_000;
const SUB_PATH = 'course/lab 1';

export interface Published {
  dir: string;
  url: string;
  /** Takes the server away. */
  close(): void;
}

export async function publish(...args: string[]): Promise<Published> {
  const root = scratch();
  const dir = join(root, SUB_PATH);
  const { exitCode, output } = await runCommand(['site', ...args, '--out', dir]);
  if (exitCode !== 0) throw new Error(output);
  const { server, url } = await serveFolder(root);
  return {
    dir,
    url: `${url}${encodeURI(SUB_PATH)}/`,
    close: () => server.close().closeAllConnections(),
  };
}

export async function visit(page: Page, url: string): Promise<void> {
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(url);
  await (page as ChromiumPage).waitForSelector('input[type=file]');
}

/** The status, once a check has ended. */
export async function outcome(page: Page): Promise<string> {
  await (page as ChromiumPage).waitForFunction(() =>
    /^(PASS|FAIL|INCONCLUSIVE|Nothing)/.test(
      document.querySelector('[role=status]')?.textContent ?? '',
    ),
  );
  return (page as ChromiumPage).$eval('[role=status]', ({ textContent }) => textContent ?? '');
}

/** Chooses files, or one folder, and waits for the check. */
export async function choose(page: Page, ...paths: string[]): Promise<string> {
  const isFolder = statSync(paths[0] ?? '').isDirectory();
  const input = isFolder ? 'input[webkitdirectory]' : 'input[type=file]';
  await (page as ChromiumPage).$eval('[role=status]', (status) => status.replaceChildren());
  if ('setInputFiles' in page) await page.locator(input).first().setInputFiles(paths);
  else await ((await page.$(input)) as ElementHandle<HTMLInputElement>).uploadFile(...paths);
  return outcome(page);
}

/** What "Save result.json" gives. The two drivers take downloads differently, so none is made. */
export function savedResult(page: Page): Promise<Result> {
  return (page as ChromiumPage).evaluate(async () => {
    const [{ createObjectURL }, { click }] = [URL, HTMLAnchorElement.prototype];
    let saved = new Blob();
    URL.createObjectURL = (blob) => createObjectURL((saved = blob as Blob));
    HTMLAnchorElement.prototype.click = () => undefined;
    document.getElementById('save-result')?.click();
    [URL.createObjectURL, HTMLAnchorElement.prototype.click] = [createObjectURL, click];
    return JSON.parse(await saved.text());
  });
}

/** All of a result but for where it was made, and what the sketch's folder was called. */
export function comparable(result: Result): unknown {
  const { command, versions, sketch } = result;
  const told = { command: command.includes(`--seed ${result.seed}`), versions: versions.compiler };
  return JSON.parse(JSON.stringify({ ...result, ...told, sketch: sketch?.sha256 }));
}
