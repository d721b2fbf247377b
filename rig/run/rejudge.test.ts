import { rejects } from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { runCommand } from '../../testing/command.ts';
import { scratch } from '../../testing/scratch.ts';
import { rejudgeFile as rejudge } from '../../testing/verdicts.ts';
import { packagePath } from '../common/package.ts';

const SAVED = packagePath('fixtures', 'traces');
const sample = readFileSync(join(SAVED, 'format-1.virtual.pass.jsonl'), 'utf8');
const fileOf = (text) => join(scratch({ 'trace.jsonl': text }), 'trace.jsonl');

describe('judging a saved trace', () => {
  for (const name of readdirSync(SAVED)) {
    const [, , verdict] = name.split('.');
    it(`opens ${name} whole, and gives its verdict`, async () => {
      const { result, trace } = await rejudge(join(SAVED, name));
      const stored = readFileSync(join(SAVED, name), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      // Format 2 has other names for some things, and keeps every value.
      const RENAMED = ['type', 'format', 'colour', 'what', 'wire', 'gameLines', 'bench', 'events'];
      const read = [trace.header, ...trace.events];
      expect(read).to.have.length(stored.length);
      stored.forEach((record, at) => {
        const kept = Object.entries(record).filter(([field]) => !RENAMED.includes(field));
        expect(read[at]).to.deep.include(Object.fromEntries(kept));
        if ('colour' in record)
          expect(read[at].signal).to.match(RegExp(`^(led|button)${record.colour}$`));
      });
      expect(result.verdict).to.equal(verdict);
    });
  }

  it('is the same with a BOM, CR LF and empty lines', async () => {
    const saved = `\ufeff${sample.replaceAll('\n', '\r\n\r\n')}`;
    expect((await rejudge(fileOf(saved))).result).to.deep.equal(
      (await rejudge(fileOf(sample))).result,
    );
  });

  for (const [what, text, message] of [
    ['an empty file', '', /is not a trace/],
    ['a result', '{"format":1,"verdict":"pass"}', /is not a trace/],
    ['a newer format', sample.replace('"format":1', '"format":99'), /newer.*upgrade/],
    [
      'a damaged line',
      sample.replace('"type":"led"', '"type":"le'),
      /:\d+: this line of the trace is damaged/,
    ],
    [
      'a trace that names code to run',
      sample.replace('"points":', '"specs":["x.js"],"points":'),
      /name its profile with --profile/,
    ],
  ]) {
    it(`refuses ${what}`, () => rejects(rejudge(fileOf(text)), { name: 'InputError', message }));
  }

  it('writes the reports beside the trace from the command line, and leaves the trace whole', async () => {
    const cut = sample.slice(0, -2000);
    const file = fileOf(cut);
    expect((await runCommand(['judge', file, '--out', join(file, '..')])).exitCode).to.equal(4);
    expect(readdirSync(join(file, '..'))).to.include('report.html');
    expect(readFileSync(file, 'utf8')).to.equal(cut);
  });
});
