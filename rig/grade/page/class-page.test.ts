import { join } from 'node:path';
import { expect } from 'chai';
import { useBrowser } from '../../../testing/browser.ts';
import { scratch } from '../../../testing/scratch.ts';
import { publish } from '../publish.ts';
import { writeFiles } from '../testing/downloads.ts';
import { recordOf, resultWith } from '../testing/results.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const cause = { id: 'slow', title: 'A slow flash', evidence: '', advice: '', checks: [] };

describe('the class page', () => {
  const open = useBrowser();
  let file: string;

  before(async () => {
    const slow = resultWith({ 'build.a': 'pass', 'playback.a': 'fail' }, { causes: [cause] });
    const record = await recordOf(scratch(), {
      Ada: resultWith({ 'build.a': 'pass' }),
      'Zoé #1': slow,
      [MARKUP]: slow,
      Jürgen: resultWith({ 'build.a': 'fail' }),
      Pat: resultWith({ 'build.a': 'inconclusive' }, { summary: MARKUP }),
    });
    await publish(record);
    writeFiles(record.dir, { 'Zoé-1/report.html': '<title>Her report</title>' });
    file = join(record.dir, 'index.html');
  });

  it('shows the spread, the causes and who needs a person, with names as text', async () => {
    const page = await open(file);
    const texts = async (selector: string) =>
      (await page.locator(selector).allTextContents()).map((text) => text.trim());
    expect((await texts('.spread .count')).join()).to.equal('1,,,2,,,,,,,1');
    expect(await texts('#causes summary')).to.eql(['2 A slow flash', '1 Another fault in build']);
    expect(await texts('#causes details[open] a')).to.eql([MARKUP, 'Zoé #1']);
    expect(await texts('#attention :is(dt, dd)')).to.eql(['Pat', MARKUP]);
  });

  it("links to each student's report, and fits a phone", async () => {
    const page = await open(file, { viewport: { width: 375, height: 700 } });
    expect(await page.evaluate('document.documentElement.scrollWidth')).to.equal(375);
    await page.locator('#students').getByText('Zoé #1').click();
    await page.waitForURL(/report\.html$/);
    expect(await page.title()).to.equal('Her report');
  });
});
