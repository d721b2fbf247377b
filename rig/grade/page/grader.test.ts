import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { boxOf, seriousFaults, textsOf, useBrowser } from '../../../testing/browser.ts';
import { scratch } from '../../../testing/scratch.ts';
import { writeReports } from '../../report/files.ts';
import { traceOf } from '../../report/testing/sample.ts';
import { keepGradebook, publish } from '../publish.ts';
import { readGradebook } from '../gradebook/gradebook.ts';
import { recordOf, resultWith } from '../testing/results.ts';

const LONG = 'Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh';
const EXPORT = `Student,ID,SIS User ID,SIS Login ID,Section,simon (1)
    Points Possible,,,,,100
"O'Brien, Seán",1,,,A,
"García-López, María",2,,,A,
`;
const cause = (id, title) => ({ id, title, evidence: '', advice: '', checks: [] });
const flash = (by) => cause('wrong-duration', `A flash is about ${by}`);
const DELAY = cause('delay-call', 'It calls delay()');
const failing = (...causes) =>
  resultWith(
    { 'build.a': 'pass', 'playback.a': 'fail', 'rounds.a': causes[1] ? 'fail' : 'pass' },
    { causes },
  );

describe('a grader in the class page', () => {
  const open = useBrowser();
  const names = (page) => textsOf(page, '#rows th');
  let file: string;

  before(async () => {
    const results = {
      obriensean: failing(flash('10 ms too long')),
      garcialopezmaria: failing(flash('100 ms too long'), DELAY),
      Ada: failing(flash('10 ms too short')),
      Bo: failing(DELAY),
      Cy: resultWith({ 'build.a': 'pass', 'playback.a': 'pass', 'rounds.a': 'pass' }),
      [LONG]: resultWith({ 'build.a': 'inconclusive' }),
      Unrun: resultWith({ 'build.a': 'inconclusive' }, { summary: 'No sketch was handed in.' }),
    };
    const canvas = {
      obriensean: { id: '1', origin: 'canvas' },
      garcialopezmaria: { id: '2', origin: 'canvas' },
    };
    const record = await recordOf(scratch(), results, {}, canvas);
    const entry = (name) => record.file.students.find((each) => each.name === name);
    await writeReports(record.pathOf(entry('Bo')), results.Bo, traceOf([]));
    await record.update(entry('Bo'), {});
    await record.update(entry(LONG), { libraries: { used: [], missing: ['Keypad.h'] } });
    const { outcome } = await record.standingOf(entry('Unrun'));
    await record.update(entry('Unrun'), { outcome: { ...outcome, ran: false } });
    // As the last release wrote it.
    const older = record.pathOf(entry('garcialopezmaria'), 'mark.json');
    const marks = JSON.parse(readFileSync(older, 'utf8'));
    writeFileSync(
      older,
      JSON.stringify({ ...marks, format: 2, outcome: { ...marks.outcome, findings: undefined } }),
    );
    const exported = join(scratch({ 'export.csv': EXPORT }), 'export.csv');
    await keepGradebook(record, await readGradebook(exported, 'simon'));
    await publish(record);
    file = join(record.dir, 'index.html');
  });

  it("finds the gradebook's names, with or without their marks", async () => {
    const page = await open(file);
    for (const [typed, found] of [
      ["O'Brien", "O'Brien, Seán"],
      ['obrien', "O'Brien, Seán"],
      ['García-López', 'García-López, María'],
    ]) {
      await page.type('#search', typed);
      expect(await names(page)).to.eql([found]);
      await page.click('#clear');
    }
  });

  it('sees every mistake under a heading that is true of all who made it', async () => {
    const page = await open(file);
    expect(await textsOf(page, '#causes summary')).to.have.members([
      '2 A flash is about 10 or 100 ms too long',
      '2 It calls delay()',
      '1 A flash is about 10 ms too short',
    ]);
    await page.$eval('[data-key^=delay-call] > a', (link) => link.click());
    expect(await names(page)).to.eql(['Bo', 'García-López, María']);
  });

  it('sees how many fail each check, which is suspect, and who they are', async () => {
    const page = await open(file);
    expect(await textsOf(page, '#checks li')).to.eql([
      '4 of 5 playback.a The rule of playback.a. The only failure of 3. Most fail it: is it right, and was it taught?',
      '1 of 5 rounds.a The rule of rounds.a.',
    ]);
    await page.click('#checks li:last-child a');
    expect(await names(page)).to.eql(['García-López, María']);
  });

  it('comes back from a report to the same search, sort, filters and row', async () => {
    const page = await open(file);
    await page.click('thead .name button');
    await page.type('#search', 'o');
    await page.select('#check-filter', 'playback.a');
    const place = () => Promise.all([names(page), page.evaluate(() => scrollY)]);
    await page.hover('#rows a[href^=Bo]');
    const before = await place();
    expect(before[0]).to.eql(["O'Brien, Seán", 'García-López, María', 'Bo']);
    const follow = (link) => Promise.all([page.waitForNavigation(), page.click(link)]);
    for (const back of [() => follow('#standing a'), () => page.goBack()]) {
      await follow('#rows a[href^=Bo]');
      await back();
      await page.waitForSelector('#rows a[href^=Bo]:focus');
      expect(await place()).to.eql(before);
    }
  });

  it('stays in the page for a student with no run', async () => {
    const page = await open(file);
    await page.type('#search', 'ada');
    await page.click('#attention a[href="#row-Unrun"]');
    expect((await textsOf(page, 'tr:target')).join()).to.include(
      'Not run. No sketch was handed in.',
    );
  });

  it('reads on a phone why a long name needs a person, and has nothing that axe finds serious', async () => {
    const page = await open(file, { viewport: { width: 390, height: 800 } });
    expect((await textsOf(page, '#attention dd')).at(-1)).to.include('Keypad.h');
    const { left, right } = await boxOf(page, '#attention dd');
    expect([left < 40, right > 340, right <= 390]).to.eql([true, true, true]);
    expect(await seriousFaults(page)).to.eql([]);
  });
});
