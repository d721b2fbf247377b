// Playwright drives only its own build of Firefox, so Debian's is driven by Puppeteer. The two
// libraries' pages share `evaluate`, `click`, `focus`, `waitForSelector`, `keyboard` and `mouse`.
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import type { Page as ChromiumPage } from 'playwright-core';
import { type Browser, launch, type Page as FirefoxPage } from 'puppeteer-core';
import { findBrowser, useBrowser } from './browser.ts';

type Viewport = { width: number; height: number };
export type Open = (
  file: string,
  options?: { viewport?: Viewport },
) => Promise<ChromiumPage | FirefoxPage>;

const DESKTOP = { width: 1280, height: 720 };

/** Like `useBrowser`: a test fails if its page throws or logs an error. */
function useFirefox(): Open {
  let browser: Browser;
  const pages: FirefoxPage[] = [];
  const problems: string[] = [];

  before(async () => {
    const executablePath = findBrowser('firefox-esr', 'firefox');
    browser = await launch({ browser: 'firefox', executablePath, timeout: 0 });
  });
  afterEach(async () => {
    for (const page of pages.splice(0)) await page.close();
    expect(problems.splice(0), 'console errors').to.deep.equal([]);
  });
  after(() => browser?.close());

  return async (file, { viewport = DESKTOP } = {}) => {
    const page = await browser.newPage();
    pages.push(page);
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => problems.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    await page.setViewport(viewport);
    await page.goto(pathToFileURL(file).href);
    return page;
  };
}

/** Declares the same tests for Chromium and for Firefox. */
export function inBothBrowsers(tests: (open: Open) => void): void {
  describe('in Chromium', () => tests(useBrowser()));
  describe('in Firefox', () => tests(useFirefox()));
}

/** The texts of the elements that are on show, with their white space tidied. */
export const textsOf = (page: Awaited<ReturnType<Open>>, selector: string): Promise<string[]> =>
  (page as ChromiumPage).evaluate(
    (wanted) =>
      [...document.querySelectorAll(wanted)]
        .filter((element) => element.checkVisibility())
        .map((element) => (element.textContent ?? '').trim().replace(/\s+/g, ' ')),
    selector,
  );
