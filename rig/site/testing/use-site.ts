import { expect } from 'chai';
import { useTabs } from '../../../testing/browser.ts';
import { runVirtual } from '../../../testing/verdicts.ts';
import { comparable, publish, savedResult, visit } from './visit.ts';

/** One site and one tab for the enclosing suite. A test fails if the page errs or asks another host. */
export function useSite(args: () => string[]) {
  const open = {};
  const newTab = useTabs('Chromium', (url) => url.startsWith(open.site.url));
  before(async () => {
    [open.site, open.page] = await Promise.all([publish(...args()), newTab()]);
    await visit(open.page, open.site.url);
  });
  after(() => open.site?.close());
  return open;
}

export async function expectSame(page, options) {
  const { result } = await runVirtual({ ...options, repair: { isShown: false } });
  expect(comparable(await savedResult(page))).to.deep.equal(comparable(result));
}
