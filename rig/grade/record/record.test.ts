import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../../testing/scratch.ts';
import { InputError } from '../../common/errors.ts';
import { merge as mergeWith } from '../merge.ts';
import { override } from '../override.ts';
import { publish } from '../publish.ts';
import { readGrades } from '../testing/grades.ts';
import { recordOf, resultWith, SETTINGS } from '../testing/results.ts';
import { ClassRecord } from './record.ts';

const PASSED = resultWith({ 'build.a': 'pass', 'rounds.a': 'pass' });
const FAILED = resultWith({ 'build.a': 'fail', 'rounds.a': 'blocked', 'timeout.a': 'skipped' });
const UNDECIDED = resultWith({ 'build.a': 'inconclusive' });

const merge = (parts: string[], out: string) =>
  mergeWith(parts, out, { after: async (record) => record });

async function refusal(promise: Promise<unknown>) {
  const error = await promise.catch((thrown) => thrown);
  expect(error).to.be.instanceOf(InputError);
  return error.message;
}

async function grades(record: ClassRecord) {
  await publish(record);
  return readGrades(record.dir);
}

describe('the class record', () => {
  it('gives each student a folder of their own, inside it and beside what was there', async () => {
    const dir = scratch({ 'ada/notes.txt': '' });
    const names = ['Ada', 'ADA', '../..', 'grades.csv', 'con', '李 雷', 'x'.repeat(300)];
    const record = await recordOf(dir, Object.fromEntries(names.map((name) => [name, PASSED])));
    expect(record.file.students.map(({ folder }) => folder)).to.have.members([
      ...['Ada-2', 'ADA-3', 'student', 'grades-csv', 'con_', '李-雷', 'x'.repeat(30)],
    ]);
    expect(readdirSync(join(dir, 'ada'))).to.eql(['notes.txt']);
  });

  it("gives a run's notes to the student and the grader", async () => {
    const record = await recordOf(scratch(), { a: { ...PASSED, notes: ['It spins.'] } });
    expect((await grades(record))[0]).to.include({ mark: '25', notes: 'It spins.' });
    for (const file of ['a/feedback.txt', 'index.html'])
      expect(readFileSync(join(record.dir, file), 'utf8'), file).to.contain('It spins.');
  });

  it('lists everyone in grades.csv, with no mark where none is settled', async () => {
    const results = { a: PASSED, b: FAILED, c: UNDECIDED, d: undefined };
    const rows = await grades(await recordOf(scratch(), results));
    expect(rows.map((row) => [row.id, row.verdict, row.mark, row.out_of, row.attention])).to.eql([
      ['a', 'pass', '25', '25', ''],
      ['b', 'fail', '0', '25', 'A zero, to be confirmed: The message of build.a.'],
      ['c', 'inconclusive', '', '', 'The summary.'],
      ['d', '', '', '', 'Not tested yet.'],
    ]);
    expect(rows[1].notes).to.equal('Skipped, and left out of the total: timeout.a.');
  });

  it('keeps a formula as text, under either separator', async () => {
    const record = await recordOf(scratch(), { '=1+1': PASSED, ' @x': PASSED, 'a;=1\n': PASSED });
    expect((await grades(record)).map(({ name }) => name)).to.eql(["'@x", "'=1+1", 'a;=1\\x0a']);
    expect(readFileSync(join(record.dir, 'grades.csv'), 'utf8')).to.contain('"a;=1');
  });

  it('tells the student the mark, the faults and what they blocked', async () => {
    const { dir } = await recordOf(scratch(), { ada: FAILED });
    expect(readFileSync(join(dir, 'ada', 'feedback.txt'), 'utf8'))
      .to.contain('Mark: 0/25')
      .and.contain('The message of build.a.')
      .and.contain('It kept 1 more check from being tested.');
  });

  it('refuses a newer format, and another seed', async () => {
    const { dir, file } = await recordOf(scratch(), {});
    expect(await refusal(ClassRecord.resume(dir, { ...SETTINGS, seed: 2 }))).to.match(
      /with seed 1/,
    );
    writeFileSync(join(dir, 'class.json'), JSON.stringify({ ...file, format: 4 }));
    expect(await refusal(ClassRecord.open(dir))).to.match(/class\.json: format: .*newer rig/);
  });

  describe('override', () => {
    it('settles a mark, tells the student why, and can be taken back', async () => {
      const record = await recordOf(scratch(), { Zoé: UNDECIDED });
      await override(record, 'zoe', { mark: { mark: 90, reason: 'Seen on her board.' } });
      expect((await grades(record))[0]).to.include({ mark: '90', out_of: '100', attention: '' });
      const feedback = readFileSync(join(record.dir, 'Zoé', 'feedback.txt'), 'utf8');
      expect(feedback).to.contain('90/100, set by a grader: Seen on her board.');
      await override(record, 'Zoé', { mark: 'clear' });
      expect((await grades(record))[0]).to.include({ mark: '', override: '' });
    });

    it('stands after a new submission, and asks for a second look', async () => {
      const record = await recordOf(scratch(), { ada: FAILED });
      const { student } = await override(record, 'ada', { mark: { mark: 5, reason: 'Close.' } });
      const { final, attention } = await record.update(student, { work: 'another' });
      expect(final).to.eql({ mark: 5, outOf: 25 });
      expect(attention).to.match(/changed since the override/);
    });

    it('refuses a vague name, a part of an id, and too high a mark', async () => {
      const record = await recordOf(scratch(), { ada: FAILED, adam: FAILED, 4711: FAILED });
      const given = { mark: 26, reason: 'Why not.' };
      expect(await refusal(override(record, 'ad', { mark: given }))).to.match(/fits 2 students/);
      expect(await refusal(override(record, '471', { mark: given }))).to.match(/No student/);
      expect(await refusal(override(record, 'ada', { mark: given }))).to.match(/25 or less/);
    });
  });

  describe('merge', () => {
    const part = async (results, settings = {}) =>
      (await recordOf(scratch(), results, settings)).dir;
    const shard = (index: number, of = 'one class') => ({ shard: { index, count: 2, of } });

    it('joins two benches that share a roster, and keeps an override made since', async () => {
      const parts = [
        await part({ a: PASSED, b: undefined }),
        await part({ a: undefined, b: FAILED }),
      ];
      const out = scratch();
      await override(await merge(parts, out), 'b', { mark: { mark: 3, reason: 'Tried.' } });
      const rows = await grades(await merge(parts, out));
      expect(rows.map(({ id, mark }) => id + mark)).to.eql(['a25', 'b3']);
    });

    it('keeps the later override or its clearing, and refuses two that it cannot order', async () => {
      const [bench, out] = [await recordOf(scratch(), { a: FAILED }), scratch()];
      const given = (mark: number) => ({ mark: { mark, reason: 'Seen.' } });
      const merged = async () => (await grades(await merge([bench.dir], out)))[0].mark;
      for (const [ruling, mark] of [
        [given(2), '2'],
        [given(20), '20'],
        [{ mark: 'clear' }, '0'],
      ] as const) {
        await override(bench, 'a', ruling);
        expect(await merged()).to.equal(mark);
      }
      await override(bench, 'a', given(5));
      await override(await ClassRecord.open(out), 'a', given(6));
      expect(await refusal(merged())).to.match(
        /^a: .*\(5\/25\) and .*\(6\/25\) differ in the override/,
      );
      await override(bench, 'a', given(6));
      expect(await merged()).to.equal('6');
    });

    it('refuses parts that would lose a student, or mix two classes', async () => {
      const first = await part({ a: PASSED }, shard(1));
      for (const [others, message] of [
        [[], /No part is shard 2\/2/],
        [[await part({}, shard(2, 'another'))], /differ in their download/],
        [[await part({}, { ...shard(2), seed: 2 })], /differ in their seed/],
        [[await part({ a: FAILED }, shard(2))], /a has a folder in both/],
      ] as const) {
        expect(await refusal(merge([first, ...others], scratch()))).to.match(message);
      }
    });
  });
});
