import { expect } from 'chai';
import { PROFILE, resultWith } from '../testing/results.ts';
import { resultsOf } from './results.ts';

describe("Gradescope's results", () => {
  it('spreads the points of a skipped group over the others', () => {
    const result = resultWith({ 'build.a': 'pass', 'rounds.a': 'fail', 'timeout.a': 'skipped' });
    const { score, tests } = resultsOf(result, PROFILE, []);
    expect(score).to.equal(40);
    expect(tests.map((test) => [test.status, test.score, test.max_score])).to.eql([
      ['passed', 40, 40],
      ['failed', 0, 60],
      [undefined, 0, 0],
    ]);
  });

  it('shows nothing of a hidden check, nor of what it blocked, until grades are published', () => {
    const whole = resultWith({ 'build.a': 'pass', 'timeout.a': 'fail', 'rounds.a': 'blocked' });
    const shown = resultWith({ 'build.a': 'pass', 'timeout.a': 'skipped', 'rounds.a': 'pass' });
    const { score, output, tests } = resultsOf(
      whole,
      { ...PROFILE, hidden: ['timeout'] },
      [],
      shown,
    );
    const seen = tests.filter(({ visibility }) => visibility !== 'after_published');
    expect(seen.map(({ status }) => status)).to.eql(['passed', 'passed']);
    expect(JSON.stringify([output, seen])).not.to.match(/timeout|blocked|fail/i);
    expect(score).to.equal(resultsOf(whole, PROFILE, []).score);
    expect(tests.reduce((sum, test) => sum + (test.score ?? 0), 0)).to.be.closeTo(score, 0.02);
    expect(tests.at(-1).output).to.contain('The message of timeout.a.');
  });

  it("gives the run's notes, each once, and none that a hidden check brought", () => {
    const noted = (...notes) => resultWith({ 'build.a': 'pass' }, { notes });
    const { output } = resultsOf(noted('Renamed.', 'It spins.'), PROFILE, ['Renamed.']);
    expect(output).to.match(/summary\.\nRenamed\.\nIt spins\.$/);
    expect(resultsOf(noted('It spins.'), PROFILE, [], noted()).output).to.not.contain('spins');
  });

  it('gives an inconclusive run the score that the format needs, and says that it is no mark', () => {
    const results = resultsOf(resultWith({ 'build.a': 'inconclusive' }), PROFILE, []);
    expect(results.score).to.equal(0);
    expect(results.output).to.contain('No mark yet: this 0 only holds its place.');
    expect(JSON.stringify(results.tests)).to.not.contain('score"');
  });
});
