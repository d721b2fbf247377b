import { expect } from 'chai';
import { startEmulator } from '../../testing/emulated-bench.ts';
import { formatFinding } from './format.ts';
import { selfTest } from './self-test.ts';

async function tested(options) {
  const { serial, stop } = await startEmulator({ selfTest: true, ...options });
  const lines = [];
  for await (const finding of selfTest(serial)) lines.push(formatFinding(finding));
  await stop();
  return {
    all: lines.join('\n'),
    complaints: lines.filter((line) => !line.startsWith('ok')).join('\n'),
  };
}

describe("the probe's self-test", () => {
  for (const probe of ['uno', 'nano33ble']) {
    it(`finds that the ${probe} keeps its bounds, and measures its clock`, async () => {
      const { all, complaints } = await tested({ probe, clockSkew: 0.005 });
      expect(complaints).to.equal('');
      expect(all)
        .to.include('Sensed edges against those played, over 576')
        .and.match(/clock is 0\.[45]\d % fast/);
    });
  }

  it('names a jumper that is missing, and a clock that is outside its tolerance', async () => {
    const { complaints } = await tested({ faults: ['missing:A3'], clockSkew: -0.009 });
    expect(complaints)
      .to.match(/FAULT +outputs +A3 did not follow D2/)
      .and.match(/FAULT +timing +Its clock is 0\.[89]\d % slow/);
  });

  it('says how to wire a probe whose line nothing pulls up', async () => {
    const { complaints } = await tested({ faults: ['missing:D2'] });
    expect(complaints).to.include('join D2, A0, A1, A2, A3, A4 and A5').and.include('4.7 kΩ');
  });
});
