import { expect } from 'chai';
import { scoreOf } from './score.ts';
import { resultWith } from './testing/results.ts';

const points = { build: 10, rounds: 30, timeout: 20 };
const perCheck = { points, partialCredit: 'per-check' } as const;
const allOrNothing = { points, partialCredit: 'all-or-nothing' } as const;

describe('scoreOf', () => {
  const oneFault = resultWith({
    'build.a': 'pass',
    'rounds.a': 'pass',
    'rounds.b': 'fail',
    'rounds.c': 'pass',
    'timeout.a': 'pass',
  });

  it("shares a group's points among its checks", () => {
    expect(scoreOf(oneFault, perCheck)).to.include({ mark: 50, outOf: 60 });
  });

  it('gives a group all or nothing where the profile says so', () => {
    expect(scoreOf(oneFault, allOrNothing)).to.include({ mark: 30, outOf: 60 });
  });

  it('gives nothing for a blocked check', () => {
    const result = resultWith({ 'build.a': 'fail', 'rounds.a': 'blocked', 'timeout.a': 'blocked' });
    expect(scoreOf(result, perCheck)).to.include({ mark: 0, outOf: 60 });
  });

  it('leaves skipped checks out, and names them', () => {
    const result = resultWith({ 'build.a': 'skipped', 'rounds.a': 'pass', 'rounds.b': 'skipped' });
    expect(scoreOf(result, allOrNothing)).to.deep.include({
      mark: 30,
      outOf: 30,
      leftOut: ['build.a', 'rounds.b'],
    });
  });

  it('gives full marks exactly, however the points divide', () => {
    const checks = Object.fromEntries([...'abcdefg'].map((name) => [`build.${name}`, 'pass']));
    expect(scoreOf(resultWith(checks), perCheck)).to.include({ mark: 10, outOf: 10 });
  });

  for (const verdict of ['error', 'inconclusive'] as const) {
    it(`gives no mark for the verdict ${verdict}`, () => {
      const score = scoreOf({ ...oneFault, verdict }, perCheck);
      expect(score).to.include({ undecided: 'The summary.' }).and.not.have.property('mark');
    });
  }

  it('gives a failed run no mark only if an inconclusive check could change it', () => {
    const result = resultWith({
      'build.a': 'pass',
      'rounds.a': 'fail',
      'rounds.b': 'inconclusive',
    });
    expect(scoreOf(result, perCheck)).not.to.have.property('mark');
    expect(scoreOf(result, perCheck).undecided).to.match(/10 to 25 of 40.*rounds\.b/);
    expect(scoreOf(result, allOrNothing).mark).to.equal(10);
  });

  it('gives no mark where no check carries points', () => {
    expect(scoreOf(resultWith({ 'other.a': 'pass' }), perCheck)).not.to.have.property('mark');
  });
});
