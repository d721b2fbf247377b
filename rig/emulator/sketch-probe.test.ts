import { expect } from 'chai';
import { fixturePath } from '../../scripts/fixtures.ts';
import { compareBenches } from '../../testing/emulated-campaigns.ts';
import { ledStampErrors, linesLeftLow, runEmulated } from '../../testing/emulated-run.ts';
import { loadProfile } from '../cli/labs.ts';

describe('whole runs through a second Nano 33 BLE', () => {
  const probe = 'nano33ble';

  for (const [name, clockSkew, debounces] of [
    [
      'simon',
      0.015,
      ['debounce.glitch', 'debounce.short', 'debounce.threshold', 'debounce.bounce'],
    ],
    ['five-pair', -0.015, []],
  ]) {
    it(`passes the ${name} reference, with its edges within 100 µs and a clock ${100 * clockSkew} % off`, async () => {
      const { result, trace, truth } = await runEmulated({
        probe,
        profile: loadProfile(name),
        clockSkew,
      });
      expect(result.verdict, result.summary).to.equal('pass');
      const passed = result.checks.filter(({ status }) => status === 'pass').map(({ id }) => id);
      expect(passed).to.include.members(debounces);
      expect(trace.header.bench.firmware.name).to.equal('simon-rig-probe-nano33ble');
      const errors = ledStampErrors(trace, truth);
      expect(errors).to.have.length.above(50);
      for (const { offUs, errorUs } of errors) expect(offUs).to.be.below(Math.min(100, errorUs));
      expect(linesLeftLow(truth)).to.deep.equal([]);
    });
  }

  it('gives a sketch whose debounce is too short the statuses of the virtual bench', async () => {
    const sketch = fixturePath('debounce-15-ms');
    const outcome = await compareBenches({
      probe,
      profile: loadProfile(),
      sketch,
      plan: 'quick',
      seed: 1,
    });
    expect(outcome.differences).to.deep.equal([]);
    expect(outcome.compared).to.be.above(20);
  });
});
