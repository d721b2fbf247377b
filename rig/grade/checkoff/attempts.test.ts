import { readdirSync } from 'node:fs';
import { expect } from 'chai';
import { scratch } from '../../../testing/scratch.ts';
import type { Result } from '../../judge/result.ts';
import { RUN_FILES } from '../../report/out-folder.ts';
import { writeFiles } from '../testing/downloads.ts';
import { PROFILE, recordOf, resultWith } from '../testing/results.ts';
import { enterLastAttempt, nextAttemptDir } from './attempts.ts';

describe('check-off attempts', () => {
  async function lab() {
    const record = await recordOf(scratch(), { ada: undefined });
    const [ada] = record.file.students;
    const enter = () => enterLastAttempt(record, ada, PROFILE);
    const attempt = async (result?: Result) => {
      const names = result ? RUN_FILES : ['trace.jsonl'];
      const files = Object.fromEntries(names.map((name) => [name, JSON.stringify(result ?? '')]));
      writeFiles(await nextAttemptDir(record, ada), files);
      return enter();
    };
    const found = (name: string) =>
      readdirSync(record.pathOf(ada), { recursive: true }).filter((path) => path.endsWith(name));
    return { attempt, enter, found };
  }

  it('counts the last attempt that gave a mark, and keeps them all', async () => {
    const { attempt, found } = await lab();
    expect((await attempt(resultWith({ 'build.a': 'inconclusive' }))).final).to.equal(undefined);
    expect((await attempt(resultWith({ 'build.a': 'fail' }))).final?.mark).to.equal(0);
    expect((await attempt(resultWith({ 'build.a': 'pass' }))).final?.mark).to.equal(10);
    const { final, notes } = await attempt(resultWith({}, { verdict: 'error' }));
    expect([final?.mark, notes]).to.eql([10, ['Of 4 attempts, number 3 counts.']]);
    expect(found('result.json')).to.eql(['result.json']);
    expect(found('attempt.json')).to.have.length(4);
  });

  it('keeps the trace of an attempt that was cut short, and enters none twice', async () => {
    const { attempt, enter, found } = await lab();
    expect((await attempt()).outcome).to.equal(undefined);
    const entered = await attempt(resultWith({ 'build.a': 'pass' }));
    expect((await enter()).notes)
      .to.eql(entered.notes)
      .and.eql(['Of 2 attempts, number 2 counts.']);
    expect(found('trace.jsonl')).to.have.length(3);
  });
});
