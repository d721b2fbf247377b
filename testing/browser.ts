import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { expect } from 'chai';
import { type Browser, launch, type Page, type Viewport } from 'puppeteer-core';

/** The first program of each is also Debian's package. */
const PROGRAMS = {
  Chromium: ['chromium', 'chromium-browser', 'google-chrome'],
  Firefox: ['firefox-esr', 'firefox'],
};
export type BrowserName = keyof typeof PROGRAMS;
export const BROWSER_NAMES = Object.keys(PROGRAMS) as BrowserName[];

export const PATIENCE_MS = 240_000;
/** What Firefox logs when a reload ends a worker that is still fetching. */
const CUT_SHORT = /^Error: Failed to load ‘’\. A ServiceWorker/;
const DESKTOP = { width: 1280, height: 720 };

function findProgram(programs: string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path = programs.flatMap((name) => folders.map((each) => join(each, name))).find(existsSync);
  if (!path) throw new Error(`${programs[0]} is not on PATH; on Debian, install "${programs[0]}".`);
  return path;
}

export function launchBrowser(name: BrowserName = 'Chromium'): Promise<Browser> {
  const isChromium = name === 'Chromium';
  return launch({
    browser: isChromium ? 'chrome' : 'firefox',
    executablePath: findProgram(PROGRAMS[name]),
    // Chromium does not start as root with its sandbox.
    args: isChromium && process.getuid?.() === 0 ? ['--no-sandbox'] : [],
    defaultViewport: DESKTOP,
    timeout: 0,
    protocolTimeout: 0,
  });
}

/**
 * One browser for the enclosing suite, and a function that opens a tab in it. A test fails if a tab
 * logs an error, opens a dialog or asks for what `isOwn` does not allow.
 */
export function useTabs(name: BrowserName, isOwn: (url: string) => boolean): () => Promise<Page> {
  let browser: Promise<Browser> | undefined;
  const problems: string[] = [];
  afterEach(() => expect(problems.splice(0), 'errors, dialogs and requests').to.deep.equal([]));
  after(async () => (await browser)?.close());

  return async () => {
    const page = await (await (browser ??= launchBrowser(name))).newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => CUT_SHORT.test(String(error)) || problems.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('dialog', (dialog) => {
      problems.push(`dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    page.on('request', (request) => {
      const isAllowed = isOwn(request.url()) || /^(about|blob|data):/.test(request.url());
      if (!isAllowed || request.method() !== 'GET') problems.push(`request: ${request.url()}`);
    });
    return page;
  };
}

export type Open = (file: string, options?: { viewport?: Viewport }) => Promise<Page>;

/** Gives a function that opens a page on disk, for the length of one test. */
export function useBrowser(name: BrowserName = 'Chromium'): Open {
  const pages: Page[] = [];
  afterEach(async () => {
    for (const page of pages.splice(0)) await page.close();
  });
  const newTab = useTabs(name, (url) => /^file:.*\.html(#.*)?$/.test(url));
  return async (file, { viewport } = {}) => {
    const page = await newTab();
    pages.push(page);
    if (viewport) await page.setViewport(viewport);
    await page.goto(pathToFileURL(file).href);
    return page;
  };
}

/** Declares the same tests for Chromium and for Firefox. */
export function inBothBrowsers(tests: (open: Open) => void): void {
  for (const name of BROWSER_NAMES) describe(`in ${name}`, () => tests(useBrowser(name)));
}

/** The texts of the elements that are on show, with their white space tidied. */
export const textsOf = (page: Page, selector: string): Promise<string[]> =>
  steadily(() =>
    page.$$eval(selector, (elements) =>
      elements.every(({ isConnected }) => isConnected)
        ? elements
            .filter((element) => element.checkVisibility())
            .map((element) => (element.textContent ?? '').trim().replace(/\s+/g, ' '))
        : null,
    ),
  );

/** A page may draw itself anew between the finding of its elements and the reading of them. */
async function steadily<Value>(read: () => Promise<Value | null>): Promise<Value> {
  const value = await read();
  return value === null ? steadily(read) : value;
}

/** All the text of the first such element, once there is one. */
export const textOf = (page: Page, selector: string): Promise<string> =>
  page
    .locator(selector)
    .map((element) => element.textContent ?? '')
    .wait();

export const countOf = (page: Page, selector: string): Promise<number> =>
  page.$$eval(selector, ({ length }) => length);

/** Of the last such element. */
export const boxOf = (page: Page, selector: string): Promise<DOMRect> =>
  steadily(() =>
    page.$$eval(selector, (elements) =>
      elements.at(-1)?.isConnected === false
        ? null
        : elements.at(-1)?.getBoundingClientRect().toJSON(),
    ),
  );

/** What axe-core finds serious, or worse, in the light and the dark, on a phone and on a desk. Chromium only. */
export async function seriousFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const faults: string[] = [];
  for (const [width, value] of [390, 1280].flatMap(
    (px) =>
      [
        [px, 'light'],
        [px, 'dark'],
      ] as const,
  )) {
    await page.setViewport({ width, height: 800 });
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    const found = await page.evaluate(async () => {
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
        iframes: false,
        preload: false,
        resultTypes: ['violations'],
      });
      const overflow = document.documentElement.scrollWidth > innerWidth ? ['too wide'] : [];
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)
        .concat(overflow);
    });
    faults.push(...found.map((fault) => `${width} px, ${value}: ${fault}`));
  }
  return faults;
}
