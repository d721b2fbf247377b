import { expect } from 'chai';
import { labOf } from '../../testing/lab-of.ts';
import { loadProfile } from '../cli/labs.ts';
import { InputError } from '../common/errors.ts';
import { channelOf, probeModel, probeModels } from './model.ts';
import { pinsBySignal, wiringMistakes, wiringOf } from './wiring.ts';

describe('wiring', () => {
  const simon = loadProfile();
  const [uno, mega] = [probeModel('uno'), probeModel('mega')];
  const mistakes = (changes, probe = uno) =>
    wiringMistakes(simon, probe, changes).map(
      ({ path, message }) => `${path.join('.')}: ${message}`,
    );
  const many = (count, kind) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`s${n}`, { kind, pin: `D${n + 2}` }]),
    );

  it("senses on an Uno's A0 and up, presses on D2 and up, hears on A5 and resets on D7", () => {
    const pins = Object.values(pinsBySignal(wiringOf(simon), simon));
    expect(pins.join(' ')).to.equal('A0 A1 A2 D2 D3 D4 A5 D7');
  });

  it('fits Simon to every probe', () => {
    for (const probe of probeModels()) expect(mistakes({}, probe), probe.id).to.deep.equal([]);
  });

  it('leaves A5 and D7 free for a board with a USB console and no reset pin', () => {
    expect(wiringOf(loadProfile('five-pair'))).to.include({ console: undefined, reset: undefined });
  });

  it('steps over the reset line for a sixth button', () => {
    expect(wiringOf(labOf(many(7, 'button'))).buttons).to.deep.equal([2, 3, 4, 5, 6, 8, 9]);
  });

  it('reads a pin however it is typed', () => {
    const pins = ['A0', ' a5', 'd7', '12', '15', 'A6', 'TX'].map((name) => channelOf(uno, name));
    expect(pins).to.deep.equal([14, 19, 7, 12, 15, undefined, undefined]);
  });

  it("refuses the bootloader's pins, and those that a Mega pulls up", () => {
    expect(mistakes({ buttons: ['0', 'D1', 'D13'] })).to.have.length(3);
    expect(mistakes({ outputs: ['D2', '20', 'D21'] }, mega)).to.deep.equal([
      'outputs.1: D20 cannot be used: the Mega pulls it up to 5 V',
      'outputs.2: D21 cannot be used: the Mega pulls it up to 5 V',
    ]);
  });

  it('names a pin that is used twice, one that cannot sense, and an output left out', () => {
    expect(mistakes({ reset: 'D2', console: 'D8', outputs: ['A0', 'A1'] })).to.deep.equal([
      'outputs: needs 3 pins, one for each output',
      'console: D8 cannot sense: use A0, A1, A2, A3, A4 or A5',
      'reset: D2 is used twice',
    ]);
  });

  it('refuses a lab that needs more than the probe can sense or press', () => {
    const console = { port: 'Serial1', baud: 115200 };
    const six = labOf(many(6, 'output'), { console });
    for (const [wire, words] of [
      [() => wiringOf(labOf(many(7, 'output'))), 'has 7 outputs, and the Uno'],
      [() => wiringOf(loadProfile('five-pair'), mega), 'can sense only 4 pins'],
      [() => wiringOf(six), 'has 6 outputs and a console'],
      [() => wiringOf(labOf(many(11, 'button'))), 'has 11 buttons'],
    ]) {
      expect(wire).to.throw(InputError, words);
    }
    expect(wiringOf(six, uno, { console: null }).outputs).to.have.length(6);
  });
});
