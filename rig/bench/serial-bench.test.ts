import { expect } from 'chai';
import { InputError } from '../common/errors.ts';
import { Random } from '../common/random.ts';
import { loadProfile } from '../cli/labs.ts';
import { openSerialBench } from './serial-bench.ts';
import { CONSOLE, LEDS, pass, RESET, scriptedBench } from './testing/scripted-bench.ts';

describe('the serial bench', () => {
  it('asks for --console where the probe is not wired to the console', async () => {
    const options = { port: 'probe', profile: loadProfile('five-pair') };
    const error = await openSerialBench(options, () => undefined).catch((thrown) => thrown);
    expect(error).to.be.instanceOf(InputError).with.property('message').that.includes('--console');
  });

  it('lets a press follow a line within 50 ms', async () => {
    const { bare, bench, of, print, soonUs } = await scriptedBench();
    for (let line = 0; line < 20; line++) {
      print('YOUR TURN\r\n', soonUs() + 1300 * line);
      while (of('line').length === line) await bench.advance(Infinity);
      const us = bench.earliestUs();
      expect(us - of('line')[line].endUs).to.be.below(50_000);
      bench.play('button0', [us, us + 1000]);
      await pass(bench, 1000);
    }
    expect(bare.drives).to.have.length(40);
  });

  describe('at a reset', () => {
    it('listens for 1 s, holds the line for 20 ms, and waits 1 s before the next', async () => {
      const { bare, bench, of } = await scriptedBench();
      await bench.reset();
      await bench.reset();
      const [low, free, lowAgain] = bare.drives.filter(({ pin }) => pin === RESET);
      expect(low.us).to.be.within(1e6, 1.1e6);
      expect(free.us - low.us).to.be.closeTo(20_000, 100);
      expect(lowAgain.us - free.us).to.be.above(1e6);
      expect(of('reset').map(({ how }) => how)).to.deep.equal(['wire', 'wire']);
      expect(of('reset')[0].us).to.be.closeTo(bare.probeUs(free.us), 50);
    });

    it('cuts the current line, and times READY from its R', async () => {
      const { bare, bench, of, print, soonUs } = await scriptedBench();
      print('PLA', 0.99e6);
      await bench.reset();
      const us = soonUs();
      print('\xfe', us);
      print('READY\r\n', us + 10_000);
      await pass(bench, 20_000);
      expect(of('line').map(({ text }) => text)).to.deep.equal(['PLA', 'READY\r\n']);
      expect(of('line')[1].us).to.be.closeTo(bare.probeUs(us + 10_000), 12);
    });

    it('asks a person, once, where the line does not rise', async () => {
      let asked = 0;
      const { bench, of } = await scriptedBench({ resetWire: false, askForReset: () => asked++ });
      await bench.reset();
      await bench.reset();
      expect(of('reset').map(({ how }) => how)).to.deep.equal(['person', 'joined']);
      expect(asked).to.equal(1);
      expect(of('note')[0].text).to.include('D7');
    });

    describe('that must be sure, with no wire', () => {
      const profile = { ...loadProfile(), specs: ['a.spec.js'] };

      it('asks a person each time, again if TX shows no reset, and times it by TX', async () => {
        const releasesUs = [];
        let asked = 0;
        const holdReset = async () => {
          if (++asked === 1) return;
          bare.setLevel(CONSOLE, false, bare.nowUs());
          await bare.sleep(300_000);
          releasesUs.push(bare.nowUs() + 700_000);
          bare.setLevel(CONSOLE, true, releasesUs.at(-1));
        };
        const { bare, bench, of } = await scriptedBench({ resetWire: false, profile, holdReset });
        for (const n of [0, 1]) {
          await bench.reset({ surely: true });
          expect(of('reset')[n].how).to.equal('person');
          expect(of('reset')[n].us).to.be.closeTo(
            bare.probeUs(releasesUs[n]),
            of('reset')[n].errorUs,
          );
        }
        expect(asked).to.equal(3);
      });

      it("takes a person's word where no wire shows TX, and says how unsure that is", async () => {
        const { bench, of } = await scriptedBench({
          resetWire: false,
          profile: { ...profile, console: undefined },
          holdReset: async () => undefined,
        });
        await bench.reset({ surely: true });
        expect(of('reset')[0]).to.include({ how: 'person', errorUs: 500_000 });
      });

      it('joins if the person never resets the board, and asks no more', async () => {
        const { bench, of } = await scriptedBench({
          resetWire: false,
          profile,
          holdReset: async () => undefined,
        });
        await bench.reset({ surely: true });
        expect(of('reset')[0].how).to.equal('joined');
        expect(bench.can).to.not.include('reset');
      });
    });

    it('joins the running game where nobody can be asked, with its LEDs as they are', async () => {
      const { bare, bench, events } = await scriptedBench({ resetWire: false });
      bare.setLevel(LEDS[1], true, 0.5e6);
      await bench.reset();
      const [reset, led] = events.slice(-2);
      expect(reset).to.include({ how: 'joined' });
      expect(led).to.include({ type: 'output', us: reset.us, signal: 'led1', on: true });
    });
  });

  for (const baud of [9600, 19_200, 57_600]) {
    it(`shows the bit time of a console at ${baud} baud`, async () => {
      const { bench, of, print, soonUs } = await scriptedBench();
      print('READY\r\n', soonUs(), baud);
      await pass(bench, 150_000);
      expect(of('framing')[0].shortestPulseUs).to.be.closeTo(1e6 / baud, 6);
    });
  }

  describe('on a sense wire', () => {
    /** Drives the first LED with dark and lit times for `forUs`, then leaves it dark. */
    async function toggled(forUs, litUs, darkUs) {
      const scripted = await scriptedBench();
      const startUs = scripted.soonUs();
      let endUs = startUs;
      for (let us = startUs; us < startUs + forUs; us = endUs + darkUs()) {
        scripted.bare.setLevel(LEDS[0], true, us);
        scripted.bare.setLevel(LEDS[0], false, (endUs = us + litUs()));
      }
      await pass(scripted.bench, forUs + 50_000);
      const [fromUs, toUs] = [startUs, endUs].map((us) => scripted.bare.probeUs(us));
      return { ...scripted, fromUs, toUs };
    }
    const random = new Random(1);

    for (const [name, timeUs] of [
      ['mains hum', () => 10_000],
      ['noise', () => random.between(40, 400)],
      ['fast noise', () => random.between(3, 100)],
    ]) {
      it(`reports ${name} as a loss, with few edges`, async () => {
        const { of, fromUs, toUs } = await toggled(
          name === 'fast noise' ? 1e5 : 5e5,
          timeUs,
          timeUs,
        );
        expect(of('loss')[0]).to.include({ what: 'outputs', signal: 'led0' });
        expect(of('loss')[0].us).to.be.at.most(fromUs + 10);
        expect(of('loss').at(-1).endUs).to.be.at.least(toUs - 10);
        expect(of('output')).to.have.length.below(40);
        expect(of('output').at(-1).on).to.equal(false);
      });
    }

    for (const [name, litUs, darkUs] of [
      ['rewritten on every pass of loop()', 30, 20],
      ['rewritten around a print', 100, 900],
      ['dimmed', 500, 1500],
    ]) {
      it(`sees an LED that is ${name} from its first rise to its last fall`, async () => {
        const { of, fromUs, toUs } = await toggled(
          100_000,
          () => litUs,
          () => darkUs,
        );
        const edges = of('output');
        expect(of('loss')).to.deep.equal([]);
        expect(edges[0].us).to.be.closeTo(fromUs, edges[0].errorUs);
        expect(edges.at(-1).us).to.be.closeTo(toUs, edges.at(-1).errorUs);
        edges.forEach(
          ({ on, us }, n) => on && n > 0 && expect(us - edges[n - 1].us).to.be.below(2000),
        );
      });
    }

    it('gives a flicker with no time off for as long as an output is too fast to follow', async () => {
      const { of, fromUs, toUs } = await toggled(
        300_000,
        () => 30,
        () => 20,
      );
      const flickers = of('flicker');
      expect(flickers[0].us).to.be.closeTo(fromUs, 5000);
      expect(flickers.at(-1).endUs).to.be.closeTo(toUs, 5000);
      for (const flicker of flickers)
        expect(flicker).to.have.all.keys('type', 'signal', 'us', 'endUs');
    });

    it('reports a flash too faint for the digital input as a loss, with a warning', async () => {
      const { bare, bench, of, soonUs } = await scriptedBench();
      const us = soonUs();
      bare.board.at(us, () => bare.board.setVolts(LEDS[2], 2.85));
      bare.setLevel(LEDS[2], false, us + 400_000);
      await pass(bench, 500_000);
      expect(of('output')).to.deep.equal([]);
      expect(of('note')[0].text).to.match(/blue LED \(A2\).*2\.[89] V/);
      expect(of('loss')[0]).to.include({ what: 'outputs', signal: 'led2' });
      expect(of('loss')[0].us).to.be.at.most(bare.probeUs(us));
      expect(of('loss').at(-1).endUs).to.be.at.least(bare.probeUs(us + 400_000));
    });
  });
});
