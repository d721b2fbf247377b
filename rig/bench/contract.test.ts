import { expect } from 'chai';
import { startEmulator } from '../../testing/emulated-bench.ts';
import { rigErrorOf } from '../probe/testing/rig-error.ts';
import { loadProfile } from '../cli/labs.ts';
import { buildSketch } from '../simulator/build.ts';
import { readSketch } from '../simulator/sketch-source.ts';
import { traceEventSchema } from '../trace/events.ts';
import { openSerialBench } from './serial-bench.ts';
import { pass, recording } from './testing/scripted-bench.ts';
import { openVirtualBench } from './virtual-bench.ts';

const profile = loadProfile();

const BENCHES = {
  async virtual(sink) {
    const { program } = await buildSketch(await readSketch(profile.sketch), profile.board);
    return { bench: await openVirtualBench({ program, profile, seed: 1 }, sink) };
  },
  async serial(sink) {
    const { serial, stop } = await startEmulator();
    return { bench: await openSerialBench({ ...serial, profile }, sink), stop };
  },
};

for (const [kind, open] of Object.entries(BENCHES)) {
  describe(`the ${kind} bench, as any bench`, () => {
    const { events, sink, of } = recording();
    let bench, stop;

    const lineSeen = async (text) => {
      const find = () =>
        of('line').find((line) => line.text === `${text}\r\n` && line.us > of('reset')[0].us);
      while (!find()) await bench.advance(bench.earliestUs() + 1e6);
      return find();
    };
    const allowedUs = (nominalUs) => 5000 + nominalUs * bench.clockError;

    before(async () => ({ bench, stop } = await open(sink)));
    after(() => bench.close().then(stop));
    beforeEach(async () => {
      events.length = 0;
      await bench.reset();
    });

    it('restarts the board, and stamps its lines and LEDs on one clock', async () => {
      const [ready, play, turn] = [
        await lineSeen('READY'),
        await lineSeen('PLAY 1'),
        await lineSeen('YOUR TURN'),
      ];
      const [on, off] = of('output').filter(({ us }) => us > ready.us);
      expect(play.us - ready.us).to.be.closeTo(500_000, allowedUs(500_000));
      expect(on.us - play.us).to.be.closeTo(0, allowedUs(0));
      expect(off.us - on.us).to.be.closeTo(400_000, allowedUs(400_000));
      expect(turn.endUs - turn.us).to.be.closeTo(11 * 86.8, 20);
      for (const event of events) traceEventSchema.parse(event);
    });

    it('gives out every event up to the time that it returns, and returns early with news', async () => {
      const untilUs = bench.earliestUs() + 2e6;
      const returned = [];
      for (let seenUs = -Infinity; seenUs < untilUs; returned.push(seenUs)) {
        const [known, lastUs] = [events.length, seenUs];
        seenUs = await bench.advance(untilUs);
        expect(seenUs).to.be.at.least(lastUs);
        for (const event of events.slice(known)) {
          if (event.type === 'output') expect(event.us).to.be.at.least(lastUs);
          if (event.type === 'line') expect(event.endUs).to.be.at.least(lastUs);
        }
      }
      for (const { endUs } of of('line')) {
        expect(returned.some((us) => Math.abs(us - endUs) < 50_000)).to.equal(true);
      }
    });

    it('plays a waveform of 24 edges at its times, and the board answers', async () => {
      await lineSeen('YOUR TURN');
      const signal = of('output').at(-1).signal.replace('led', 'button');
      const startUs = bench.earliestUs();
      const edgesUs = Array.from(
        { length: 24 },
        (_, n) => startUs + 200 * n + (n > 12 ? 50_000 : 0),
      );
      bench.play(signal, edgesUs);
      await pass(bench, 100_000);
      expect(of('button')).to.have.length(24);
      of('button').forEach((edge, n) => {
        expect(edge).to.include({ signal, pressed: n % 2 === 0 });
        expect(edge.us).to.be.closeTo(edgesUs[n], bench.edgeErrorUs);
      });
      expect(of('line').at(-1).text).to.equal('ROUND 1 OK\r\n');
    });

    it('leaves out the whole of a waveform that comes too late, and says so', async () => {
      const { us } = await lineSeen('READY');
      await pass(bench, 10_000);
      bench.play('button1', [us, us + 200_000, us + 210_000, us + 220_000]);
      await pass(bench, 300_000);
      expect(of('button')).to.deep.equal([]);
      expect(of('loss')).to.have.length(1);
      expect(of('loss')[0]).to.include({
        what: 'buttons',
        signal: 'button1',
        us,
        endUs: us + 220_000,
      });
    });

    it('finds the pull-ups within 150 ms', async () => {
      await lineSeen('PLAY 1');
      const startUs = bench.earliestUs();
      await bench.testPullUps();
      expect(bench.earliestUs() - startUs).to.be.below(150_000);
      const found = of('pull-up').map(({ signal, found }) => `${signal} ${found}`);
      expect(found).to.deep.equal(['button0 present', 'button1 present', 'button2 present']);
    });

    it('may be closed twice, and is lost from then on', async () => {
      await bench.close();
      await bench.close();
      expect(await rigErrorOf(bench.advance(Infinity))).to.include('closed');
    });
  });
}
