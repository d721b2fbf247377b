import { expect } from 'chai';
import { startEmulator } from '../../testing/emulated-bench.ts';
import { eventsOf } from '../trace/trace.ts';
import { openCheckedBench } from './quick-check.ts';

const IN_FIRST_FLASH_US = 1.05e6;

describe('the quick check', () => {
  async function afterReset(faults, waitUs = 0, pullUpsUs = undefined) {
    const emulator = await startEmulator({ faults });
    const events = [];
    const options = { ...emulator.serial, profile: emulator.profile };
    try {
      const bench = await openCheckedBench(options, (event) => events.push(event));
      await bench.reset();
      const startUs = bench.earliestUs();
      const waitFor = async (us) => {
        while ((await bench.advance(startUs + us)) < startUs + us);
      };
      if (pullUpsUs) await waitFor(pullUpsUs).then(() => bench.testPullUps());
      await waitFor(waitUs);
      await bench.close();
    } finally {
      await emulator.stop();
    }
    const notes = eventsOf(events, 'note').map(({ text }) => text);
    const [proofs, losses] = [eventsOf(events, 'wire-ok'), eventsOf(events, 'loss')];
    return { notes: notes.join('\n'), proofs, losses };
  }

  it('proves the console wire of a healthy bench before the sketch has started', async () => {
    const proofs = [{ type: 'wire-ok', wire: 'console' }];
    expect(await afterReset([])).to.deep.equal({ notes: '', proofs, losses: [] });
  });

  it('names a loose console wire', async () => {
    const { notes, proofs } = await afterReset(['missing:A5']);
    expect(notes).to.include('console wire (probe A5 to TX) seems loose');
    expect(proofs).to.deep.equal([]);
  });

  it('does not take RST, which also rests high, for the console', async () => {
    expect((await afterReset(['swap:A5,D7'])).proofs).to.deep.equal([]);
  });

  it('gives up the evidence of an LED wire that is on TX', async () => {
    const { losses } = await afterReset(['swap:A1,A5']);
    expect(losses[0])
      .to.include({ what: 'outputs', signal: 'led1' })
      .and.not.have.property('endUs');
  });

  it("gives up the evidence of an LED wire that is swapped with a button's", async () => {
    const { losses, notes } = await afterReset(['swap:A1,D3'], 5e6, IN_FIRST_FLASH_US);
    expect(losses[0]).to.include({ what: 'outputs', signal: 'led1' });
    expect(notes).to.include('green LED wire (probe A1 to D3) rests high');
  });

  it('does not take a flash for an LED wire that rests high', async () => {
    const { losses } = await afterReset(['missing:D3'], 5e6, IN_FIRST_FLASH_US);
    expect(losses).to.deep.equal([]);
  });

  for (const [fault, waitUs, words] of [
    ['swap:D2,D7', 3e6, 'The board did not restart'],
    ['no-gnd', 0.5e6, 'share no GND'],
  ]) {
    it(`gives up all evidence on ${fault}`, async () => {
      const { notes, losses } = await afterReset([fault], waitUs);
      const lost = losses.filter(({ reason }) => reason.includes(words)).map(({ what }) => what);
      expect(lost).to.deep.equal(['console', 'outputs', 'buttons']);
      expect(notes).to.include(words);
    });
  }
});
