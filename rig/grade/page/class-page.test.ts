import { join } from 'node:path';
import { expect } from 'chai';
import { inBothBrowsers, textsOf } from '../../../testing/browser.ts';
import { scratch } from '../../../testing/scratch.ts';
import { writeReports } from '../../report/files.ts';
import { traceOf } from '../../report/testing/sample.ts';
import { override } from '../override.ts';
import { publish } from '../publish.ts';
import { recordOf, resultWith } from '../testing/results.ts';
import { classPage } from './class-page.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const LONG = 'Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh';
const PHONE = { viewport: { width: 360, height: 700 } };
const cause = { id: 'slow', title: 'A slow flash', evidence: '', advice: '', checks: [] };

describe('the class page', () => {
  let file: string;
  let large: string;

  before(async () => {
    const slow = resultWith({ 'build.a': 'pass', 'playback.a': 'fail' }, { causes: [cause] });
    const record = await recordOf(
      scratch(),
      {
        ada: resultWith({ 'build.a': 'pass' }),
        'Zoé #1': slow,
        [MARKUP]: slow,
        Émile: resultWith(
          { 'build.a': 'fail' },
          { causes: [{ ...cause, kind: 'gap', title: 'A slow gap' }] },
        ),
        Łukasz: resultWith({ 'build.a': 'inconclusive' }, { summary: MARKUP }),
        [LONG]: undefined,
      },
      {},
      { ada: { id: '10' }, Émile: { id: '9' } },
    );
    await writeReports(join(record.dir, 'Zoé-1'), slow, traceOf([]));
    await override(record, 'zoe', { mark: { mark: 15, reason: MARKUP } });
    const published = await publish(record);
    file = join(record.dir, 'index.html');

    const standings = Array.from({ length: 1200 }, (_, at) => {
      const model = published.standings[at % published.standings.length];
      return { ...model, student: { ...model.student, name: `Student ${at}`, id: `s${at}x` } };
    });
    const page = classPage(record.file, { ...published, standings });
    large = join(scratch({ 'index.html': page }), 'index.html');
  });

  const names = (page) => textsOf(page, '#rows th');

  inBothBrowsers((open) => {
    it('shows the spread, the causes and who needs a person, as text, and no empty column', async () => {
      const page = await open(file);
      expect((await textsOf(page, '.spread .count')).filter(Boolean)).to.eql(['1', '1', '1', '1']);
      expect(await textsOf(page, '#causes summary')).to.eql(['2 A slow flash', '1 A slow gap']);
      expect(await textsOf(page, '#causes details[open] li')).to.eql([MARKUP, 'Zoé #1']);
      expect(await textsOf(page, '#attention :is(dt, dd)')).to.eql([
        'Émile',
        'A zero, to be confirmed: The message of build.a.',
        'Łukasz',
        MARKUP,
      ]);
      expect((await textsOf(page, 'thead th')).join()).to.equal(
        'Student,Mark,Verdict,Id,Mistakes,Remarks',
      );
    });

    it('finds by part of a name or an id, blind to case and accents', async () => {
      for (const [typed, found] of [
        ['EMI', 'Émile'],
        ['luk', 'Łukasz'],
        ['10', 'ada'],
      ]) {
        const page = await open(file);
        await page.focus('#search');
        await page.keyboard.type(typed);
        expect(await names(page)).to.eql([found]);
        expect(await textsOf(page, '#shown')).to.eql(['1 of 6 shown']);
      }
    });

    it('filters by verdict and by cause together, from the keyboard', async () => {
      const page = await open(file);
      await page.focus('#verdict-filter');
      await page.keyboard.type('f');
      expect(await names(page)).to.eql([MARKUP, 'Émile', 'Zoé #1']);
      await page.focus('#cause-filter');
      await page.keyboard.press('ArrowDown');
      expect(await names(page)).to.eql([MARKUP, 'Zoé #1']);
    });

    it('sorts names as a dictionary does, numbers as numbers, and empty cells last', async () => {
      const page = await open(file);
      const byName = [MARKUP, 'ada', 'Émile', 'Łukasz', LONG, 'Zoé #1'];
      const sortedBy = (column: string) =>
        page.click(`thead .${column} button`).then(() => names(page));
      expect(await names(page)).to.eql(byName);
      expect(await sortedBy('name')).to.eql(byName.toReversed());
      expect(await sortedBy('mark')).to.eql(['Émile', MARKUP, 'Zoé #1', 'ada', 'Łukasz', LONG]);
      expect(await sortedBy('mark')).to.eql(['ada', 'Zoé #1', MARKUP, 'Émile', 'Łukasz', LONG]);
      expect((await sortedBy('id')).slice(0, 2)).to.eql(['Émile', 'ada']);
      expect((await sortedBy('verdict')).slice(3)).to.eql(['Łukasz', LONG, 'ada']);
    });

    it("keeps each mark in sight on a phone, and leads to a student's report and back", async () => {
      const page = await open(file, PHONE);
      const rightmost = await page.evaluate(() =>
        Math.max(
          document.documentElement.scrollWidth,
          ...[...document.querySelectorAll('.mark')].map(
            (cell) => cell.getBoundingClientRect().right,
          ),
        ),
      );
      expect(rightmost).to.be.at.most(360);
      await Promise.all([page.waitForNavigation(), page.click('#rows tr:last-child a')]);
      expect(await textsOf(page, '#standing p')).to.eql([
        'Zoé #1 15/30',
        `The rig gave 10/30. Set by a grader: ${MARKUP}`,
      ]);
      await Promise.all([page.waitForNavigation(), page.click('#standing a')]);
      expect(await names(page)).to.have.length(6);
    });

    it('finds and sorts among 1,200 students', async () => {
      const page = await open(large);
      await page.click('thead .name button');
      await page.focus('#search');
      await page.keyboard.type('199x');
      expect(await names(page)).to.eql(['Student 1199', 'Student 199']);
    });
  });
});
