// Publishes a site under a sub-path of a plain file server, and uses it as a student does.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { ElementHandle, Frame, KeyInput, Page } from 'puppeteer-core';
import { PATIENCE_MS, textOf, textsOf } from '../../../testing/browser.ts';
import { runCommand } from '../../../testing/command.ts';
import { scratch } from '../../../testing/scratch.ts';
import type { Result } from '../../judge/result.ts';
import { serveFolder } from '../serve.ts';

const SUB_PATH = 'course/lab 1';

export interface PublishedSite {
  dir: string;
  url: string;
  /** Takes the server away. */
  close(): void;
}

export async function publish(...args: string[]): Promise<PublishedSite> {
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
  await page.waitForSelector('input[type=file]');
}

const VERDICT = '#verdict:is(.pass, .fail, .inconclusive)';

/** The status, once a check has ended. */
export async function outcome(page: Page): Promise<string> {
  await page.waitForSelector(VERDICT);
  return textOf(page, '[role=status]');
}

/** Chooses files, or one folder. */
export async function give(page: Page, ...paths: string[]): Promise<void> {
  const isFolder = statSync(paths[0] ?? '').isDirectory();
  const input = await page.$(isFolder ? 'input[webkitdirectory]' : 'input[type=file]');
  await (input as ElementHandle<HTMLInputElement>).uploadFile(...paths);
}

export const answer = (page: Page, label: string): Promise<void> =>
  page.locator(`dialog[open] button::-p-text(${label})`).click();

/** Has the page check these files in place of its sketch, and gives the status. */
export async function choose(page: Page, ...paths: string[]): Promise<string> {
  await page.$eval('#verdict', (verdict) => (verdict.className = 'card bar'));
  await give(page, ...paths);
  await page.waitForSelector(`${VERDICT}, dialog[open], #problem:not(:empty)`);
  if (await page.$('#problem:not(:empty)')) throw new Error(await textOf(page, '#problem'));
  if (await page.$('dialog[open]')) await answer(page, 'Replace');
  return outcome(page);
}

/** What a button saves. Firefox's driver takes no downloads, so none is made. */
export async function savedBy(page: Page, button: string): Promise<Buffer> {
  const dataUrl = await page.$eval(button, async (element) => {
    const [{ createObjectURL }, { click }] = [URL, HTMLAnchorElement.prototype];
    const saved = await new Promise<Blob>((resolve) => {
      URL.createObjectURL = (blob) => (resolve(blob as Blob), createObjectURL(blob));
      HTMLAnchorElement.prototype.click = () => undefined;
      (element as HTMLElement).click();
    });
    [URL.createObjectURL, HTMLAnchorElement.prototype.click] = [createObjectURL, click];
    const reader = new FileReader();
    reader.readAsDataURL(saved);
    return new Promise<string>((resolve) => (reader.onload = () => resolve(String(reader.result))));
  });
  return Buffer.from(dataUrl.replace(/^.*,/, ''), 'base64');
}

export async function savedResult(page: Page): Promise<Result> {
  return JSON.parse(String(await savedBy(page, '#save-result')));
}

/** All of a result but for where it was made, and what the sketch's folder was called. */
export function comparable(result: Result): unknown {
  const { command, versions, sketch } = result;
  const told = { command: command.includes(`--seed ${result.seed}`), versions: versions.compiler };
  return JSON.parse(JSON.stringify({ ...result, ...told, sketch: sketch?.sha256 }));
}

/** Drops files on a page, or on a frame in it. Gives whether the page kept the browser from opening them. */
export const drop = (target: Page | Frame, files: Record<string, string>): Promise<boolean> =>
  target.evaluate((given) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of given) dataTransfer.items.add(new File([text], name));
    const event = new DragEvent('drop', { bubbles: true, cancelable: true });
    Object.defineProperty(event, 'dataTransfer', { value: dataTransfer });
    return !document.body.dispatchEvent(event);
  }, Object.entries(files));

/** Waits, also in a tab that is behind another, until the element's text holds this. */
export async function sees(page: Page, selector: string, text: string): Promise<void> {
  await page.waitForFunction(
    (within, wanted) => document.querySelector(within)?.textContent?.includes(wanted),
    { polling: 50 },
    selector,
    text,
  );
}

export async function withControl(page: Page, key: KeyInput): Promise<void> {
  await page.keyboard.down('Control');
  await page.keyboard.press(key);
  await page.keyboard.up('Control');
}

/** In place of all that the tab holds. */
export async function paste(page: Page, text: string): Promise<void> {
  await page.focus('.cm-content');
  await withControl(page, 'a');
  await page.keyboard.sendCharacter(text);
}

/** The rows of the list of versions, the newest first. It is left open. */
export async function versions(page: Page): Promise<string[]> {
  await page.click('#open-versions');
  await page.waitForSelector('#versions[open]');
  return textsOf(page, '#version-list li');
}

/** Opens the version in this row of the open list, counted from 0. */
export async function goBack(page: Page, row: number): Promise<void> {
  await page.$eval('#notice', (notice) => (notice.textContent = ''));
  await page.click(`#version-list li:nth-child(${row + 1}) [aria-label^=Open]`);
  await sees(page, '#notice', 'This is');
}
