import { expect } from 'chai';
import { examplePath, fixturesOf } from '../../scripts/fixtures.ts';
import { runEmulated } from '../../testing/emulated-run.ts';
import { labOf } from '../../testing/lab-of.ts';
import { labWith, sketchWith } from '../../testing/labs.ts';
import { loadProfile } from '../cli/labs.ts';

const idsOf = ({ checks }, wanted) =>
  checks.filter(({ status }) => status === wanted).map(({ id }) => id);

describe('a lab with no game, through the emulated probe', () => {
  const crossing = loadProfile(examplePath('crossing'));

  it("passes the crossing's reference, with a reset before each scenario", async () => {
    const { result, truth } = await runEmulated({ profile: crossing });
    expect(result.verdict, result.summary).to.equal('pass');
    expect(idsOf(result, 'pass')).to.have.length(11);
    expect(truth.filter(({ state }) => state === 'reset')).to.have.length(3);
  });

  for (const { name, path, fault } of fixturesOf('crossing').filter(({ fault }) => fault)) {
    it(`fails the crossing's ${name} on ${fault.fails}`, async () => {
      const { result } = await runEmulated({ profile: crossing, sketch: path });
      expect(idsOf(result, 'fail'), result.summary).to.deep.equal(fault.fails);
    });
  }

  it('gives no verdict where it can neither reset the board nor ask anyone to', async () => {
    const { result } = await runEmulated({ profile: crossing, rewiring: { reset: null } });
    expect(result.verdict).to.equal('inconclusive');
  });

  describe('whose console falls low before its line', () => {
    const says = 'static bool said; if (millis() > 2000 && !said) said = Serial1.println("BYE");';
    const oneBoot = `const run = scenario('boot', (board) => board.wait('3 s'));
      describe('end', () => it('line: once', () => expect(run.lines('BYE')).to.have.lengthOf(1)));`;
    const twoBoots = `${oneBoot} scenario('again', (board) => board.wait('1 s'));`;
    const runWith = (spec, loop, faults = []) => {
      const sketch = sketchWith(loop).replace('Serial1.println("HI");', '');
      return runEmulated({ profile: loadProfile(labWith(spec, { sketch })), faults });
    };

    for (const [when, spec] of Object.entries({ 'an earlier': twoBoots, 'the last': oneBoot })) {
      it(`does not fail the sketch for a wire that came off in ${when} scenario`, async () => {
        const { result } = await runWith(spec, says, ['missing:A5@3s']);
        expect(result.verdict, result.summary).to.equal('inconclusive');
        expect(result.causes[0].title).to.match(/console wire .* came off/);
      });
    }

    it('fails a sketch that holds TX low itself, once it has done so twice', async () => {
      const { result, trace } = await runWith(oneBoot, 'pinMode(0, OUTPUT); digitalWrite(0, LOW);');
      expect(idsOf(result, 'fail'), result.summary).to.deep.equal(['end.line']);
      expect(trace.events.filter(({ type }) => type === 'reset')).to.have.length(2);
    });
  });

  const signals = {
    dim: { kind: 'output', pin: 'D2' },
    relay: { kind: 'output', pin: 'D3', active: 'low' },
    go: { kind: 'button', pin: 'D4', pull: 'external' },
    door: { kind: 'button', pin: 'D5', active: 'high', pull: 'external' },
  };
  const sketch = `
    void setup() {
      delay(800);
      pinMode(D4, INPUT); pinMode(D5, INPUT); pinMode(D3, OUTPUT); digitalWrite(D3, HIGH);
      pinMode(D2, OUTPUT);
      analogWrite(D2, 64 + analogRead(KNOB) + 100 * digitalRead(D5));
    }
    void loop() { digitalWrite(D3, digitalRead(D4)); delay(1); }`;
  const spec = `
    import { expect } from 'chai';
    import { around, measure, scenario } from 'simon-rig';
    const run = scenario('a press', async (board) => {
      await board.wait('1.5 s');
      await board.mark('up');
      await board.press('go', { hold: '200 ms' });
      await board.wait('300 ms');
    });
    describe('lab', () => {
      it('dim: a quarter', () => expect(run.slice('up').duty('dim')).to.be.closeTo(0.25, 0.02));
      it('off: not before it is driven', () => expect(run.slice(run.start, 'up').duty('relay')).to.be.below(0.01));
      it('relay: follows', () => {
        const pulse = run.pulses('relay').at(-1);
        measure('On for', pulse?.on, pulse?.off, around('200 ms'));
      });
    });`;

  for (const [board, knob, how] of [
    ['nano33ble', 'A0', 'wire'],
    ['xiao-esp32c3', 'D1', 'port'],
  ]) {
    it(`gives a ${board} with no console its pulls, 0 V and real PWM, and resets it by ${how}`, async () => {
      const wired = { ...signals, knob: { kind: 'analog', pin: knob } };
      const profile = labOf(wired, { board, spec, sketch: sketch.replace('KNOB', knob) });
      const { result, trace } = await runEmulated({ profile });
      expect(idsOf(result, 'pass'), result.summary).to.deep.equal([
        'lab.dim',
        'lab.off',
        'lab.relay',
      ]);
      expect(trace.events.find(({ type }) => type === 'reset').how).to.equal(how);
    });
  }
});
