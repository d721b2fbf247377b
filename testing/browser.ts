import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';

/** The first of these programs that is on PATH. The first name is also Debian's package. */
export function findBrowser(...programs: string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path = programs.flatMap((name) => folders.map((each) => join(each, name))).find(existsSync);
  if (!path) throw new Error(`${programs[0]} is not on PATH; on Debian, install "${programs[0]}".`);
  return path;
}

export function launchBrowser(): Promise<Browser> {
  const executablePath = findBrowser('chromium', 'chromium-browser', 'google-chrome');
  return chromium.launch({ executablePath });
}

/**
 * One Chromium for the enclosing suite, and a function that opens a file in it. A test fails if its
 * page logs an error, opens a dialog or asks for anything but a page on disk.
 */
export function useBrowser(): (file: string, options?: BrowserContextOptions) => Promise<Page> {
  let browser: Browser;
  const problems: string[] = [];

  before(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(problems.splice(0), 'console errors, dialogs and requests').to.deep.equal([]);
  });
  after(() => browser?.close());

  return async (file, options) => {
    const page = await browser.newPage({ offline: true, ...options });
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error') problems.push(message.text());
    });
    page.on('dialog', (dialog) => {
      problems.push(`dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    page.on('request', (request) => {
      const opensFile = request.isNavigationRequest() && request.url().startsWith('file:');
      if (!opensFile) problems.push(`request: ${request.url()}`);
    });
    await page.goto(pathToFileURL(file).href);
    return page;
  };
}
