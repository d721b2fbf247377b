import { expect } from 'chai';
import { STANDARD_FIRMATA } from '../../testing/emulated-bench.ts';
import { linesLeftLow } from '../../testing/emulated-run.ts';
import { Random } from '../common/random.ts';
import { BareProbe, emulatedUno } from '../probe/testing/bare-probe.ts';
import { rigErrorOf } from '../probe/testing/rig-error.ts';
import { FIRST_SENSE_CHANNEL as A0 } from '../probe/channels.ts';
import { loadProfile } from '../cli/labs.ts';
import { openSerialBench } from './serial-bench.ts';
import { recording } from './testing/scripted-bench.ts';
import { measureTiming } from './testing/truth-errors.ts';

describe('the serial bench on StandardFirmata', () => {
  describe('in a run', () => {
    let run;

    before(async () => {
      run = await measureTiming(2, { firmware: STANDARD_FIRMATA, clockSkew: 0.007 });
    });

    it("keeps the truth inside the host's error bounds", () => {
      for (const kind of [run.leds, run.lines, run.buttons]) {
        expect(kind).to.include({ missed: 0, outsideBounds: 0 });
        expect(kind.count).to.be.at.least(2);
      }
      expect(run.losses).to.equal(0);
    });

    it("releases the buttons first and D7 last, which is the run's one reset", () => {
      const pulls = run.truth.filter(({ type }) => type === 'line');
      expect(pulls.filter(({ pin }) => pin === 7).map(({ low }) => low)).to.deep.equal([
        true,
        false,
      ]);
      const reset = pulls.findIndex(({ pin, low }) => pin === 7 && !low);
      expect(linesLeftLow(pulls.slice(0, reset))).to.deep.equal([7]);
      expect(linesLeftLow(pulls)).to.deep.equal([]);
      expect(run.events.find(({ type }) => type === 'reset')).to.include({ how: 'wire' });
    });
  });

  describe('with the test for a board', () => {
    const bare = new BareProbe(emulatedUno(STANDARD_FIRMATA));
    const refusal = (options) =>
      rigErrorOf(openSerialBench({ port: 'probe', host: bare, ...options }, recording().sink));
    const heldLow = () =>
      [2, 3, 4, 5, 6, 7].filter((pin) => bare.board.driveOf(pin) !== 'floating');

    it('refuses a board whose buttons are strap pins, and lets go of them', async () => {
      const message = await refusal({ profile: loadProfile('five-pair'), console: 'console' });
      expect(message).to.match(/D6, D8 or D9 low.*simon-rig flash/);
      expect(heldLow()).to.deep.equal([]);
    });

    it('asks for --console', async () => {
      expect(await refusal({ profile: loadProfile() })).to.include('--console');
      expect(heldLow()).to.deep.equal([]);
    });

    it('makes no edge of a damaged report, and misses none for a dropped one', async () => {
      const { probe, eventsOf, readAnalog } = await bare.connect();
      await probe.watch([A0, A0 + 2]);
      const random = new Random(1);
      for (let edge = 0; edge < 20; edge++) {
        const us = bare.nowUs();
        bare.setLevel(A0, edge % 2 === 0, us);
        bare.toHost.damage(edge % 3 ? 'corrupt' : 'drop', 2, random);
        await probe.until(us + 30_000);
        expect(eventsOf('edge')).to.have.length(edge + 1);
        expect(eventsOf('edge')[edge].us).to.be.closeTo(us, eventsOf('edge')[edge].errorUs);
      }
      bare.board.setVolts(A0 + 2, 2.5);
      expect(await readAnalog(A0 + 2)).to.be.closeTo(0.5, 0.01);
      await probe.close();
    });

    it('lets go of the lines that a restart of the probe pulls low', async () => {
      const { probe } = await bare.connect();
      bare.board.reset();
      expect(await rigErrorOf(probe.until(Infinity))).to.include('restarted');
      await probe.close();
      expect(heldLow()).to.deep.equal([]);
      expect(
        bare.drives.filter(({ pin, drive }) => pin !== 13 && /high|pull-up/.test(drive)),
      ).to.deep.equal([]);
    });
  });
});
