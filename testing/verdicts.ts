import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { loadProfile, profileFor } from '../rig/cli/labs.ts';
import { rejudge } from '../rig/run/rejudge.ts';
import { run } from '../rig/run/run.ts';
import { fixturesOf, surprisesIn } from '../scripts/fixtures.ts';
import { differences, readStatuses, statusesOf } from '../scripts/statuses.ts';
import { scratch } from './scratch.ts';

/** The reference sketch with each piece of text replaced, as a path. */
export const referenceWith = (...changes: [from: string, to: string][]) =>
  sketchWith(loadProfile().sketch, ...changes);

export function sketchWith(path: string, ...changes: [from: string, to: string][]): string {
  let text = readFileSync(path, 'utf8');
  for (const [from, to] of changes) {
    if (!text.includes(from)) throw new Error(`${path} has no ${from}`);
    text = text.replace(from, to);
  }
  return join(scratch({ 'changed.ino': text }), 'changed.ino');
}

/** A full run of the Simon reference sketch on the virtual bench, unless told otherwise. */
export function runVirtual(options = {}) {
  return run({ profile: loadProfile(), plan: 'full', seed: 1, ...options });
}

/** Judges a saved trace by the profile in it. */
export const rejudgeFile = (file: string) =>
  rejudge(file, { profile: (trace) => profileFor(trace, file) });

export const checkOf = (result, id: string) => result.checks.find((check) => check.id === id);

export const idsWith = (result, status: string): string[] =>
  result.checks.filter((check) => check.status === status).map(({ id }) => id);

/** One test for each of a profile's correct, or faulty, fixtures. */
export function testFixtures(name: string, kind: 'correct' | 'faulty') {
  const [profile, statuses] = [loadProfile(name), readStatuses(name)];
  for (const fixture of fixturesOf(name).filter(({ fault }) => !fault === (kind === 'correct'))) {
    const verdict = fixture.fault ? `fails ${fixture.fault.fails?.join(' and ')}` : 'passes';
    it(`${fixture.name} ${verdict}, and its saved trace gives the same result`, async () => {
      const outDir = scratch();
      const { result } = await runVirtual({ profile, sketch: fixture.path, outDir });
      expect(surprisesIn(result, fixture)).to.deep.equal([]);
      expect(differences(statuses[fixture.name].full, statusesOf(result))).to.deep.equal([]);
      expect((await rejudgeFile(join(outDir, 'trace.jsonl'))).result).to.deep.equal(result);
    });
  }
}
