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

  it('gives an inconclusive run the score that the format needs, and says that it is no mark', () => {
    const results = resultsOf(resultWith({ 'build.a': 'inconclusive' }), PROFILE, []);
    expect(results.score).to.equal(0);
    expect(results.output).to.contain('No mark yet: this 0 only holds its place.');
    expect(JSON.stringify(results.tests)).to.not.contain('score"');
  });
});
