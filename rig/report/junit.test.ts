import { expect } from 'chai';
import { create } from 'xmlbuilder2';
import { junit } from './junit.ts';
import { check, resultOf } from './testing/sample.ts';

function suiteOf(result) {
  const suite = create(junit(result)).toObject().testsuites.testsuite;
  const cases = [suite.testcase].flat().map((testCase) => [testCase['@name'], testCase]);
  return { suite, cases: Object.fromEntries(cases) };
}

describe('junit.xml', () => {
  it('has a case for each check, and counts them', () => {
    const { suite, cases } = suiteOf(resultOf());
    expect(suite).to.include({ '@tests': '5', '@failures': '1', '@errors': '1', '@skipped': '2' });
    expect(cases['build.compiles']).to.have.keys('@classname', '@name', '@time', 'system-out');
    expect(cases['answers.right'].skipped['@message']).to.equal('The finding of answers.right.');
  });

  it('gives <testsuites> only the attributes that its schema has', () => {
    const { testsuites } = create(junit(resultOf())).toObject();
    expect(testsuites).to.have.keys(
      '@name',
      '@tests',
      '@failures',
      '@errors',
      '@time',
      'testsuite',
    );
  });

  it("gives the sketch's fault as a failure, with its figures and cause in the body", () => {
    const { failure } = suiteOf(resultOf()).cases['playback.on'];
    expect(failure['#']).to.match(/The finding.*452\.0 ± 0\.1 ms.*too long.*The advice/s);
  });

  it("gives the rig's fault as an error, even where no check ran", () => {
    const { suite, cases } = suiteOf(resultOf({ verdict: 'error', checks: [] }));
    expect(suite).to.include({ '@tests': '1', '@failures': '0', '@errors': '1' });
    expect(cases['rig.run'].error).to.include({ '@type': 'error', '@message': 'The summary.' });
  });

  it('shows an undecided run neither as green nor as a failure', () => {
    for (const status of ['inconclusive', 'skipped']) {
      const result = resultOf({ verdict: 'inconclusive', checks: [check('a.b', status)] });
      expect(suiteOf(result).suite).to.include({ '@failures': '0', '@errors': '1' });
    }
  });
});
