import { expect } from 'chai';
import { loadProfile } from '../cli/labs.ts';
import { defaultWiring, probePinNumber, wiringMistakes } from './wiring.ts';

describe('wiring', () => {
  const simon = loadProfile();
  const mistakes = (change) =>
    wiringMistakes({ ...defaultWiring(simon), ...change }, simon).map(
      ({ path, message }) => `${path.join('.')}: ${message}`,
    );

  it('senses on A0 and up, presses on D2 and up, hears on A5 and resets on D7', () => {
    const expected = { leds: [14, 15, 16], buttons: [2, 3, 4], console: 19, reset: 7 };
    expect(defaultWiring(simon)).to.deep.equal(expected);
    expect(mistakes({})).to.deep.equal([]);
  });

  it('leaves A5 and D7 free for a board with a USB console and no reset pin', () => {
    expect(defaultWiring(loadProfile('five-pair'))).to.have.all.keys('leds', 'buttons');
  });

  it('reads a pin however it is typed', () => {
    const pins = ['A0', ' a5', 'd7', '12', 'A6', 'TX'].map(probePinNumber);
    expect(pins).to.deep.equal([14, 19, 7, 12, undefined, undefined]);
  });

  it("refuses the bootloader's pins", () => {
    expect(mistakes({ buttons: [0, 1, 13] })).to.have.length(3);
  });

  it('names a pin that is used twice, one that cannot sense, and a colour left out', () => {
    expect(mistakes({ reset: 2, console: 8, leds: [14, 15] })).to.deep.equal([
      'leds: needs 3 pins, one for each colour',
      'console: D8 cannot sense: use one of A0 to A5',
      'reset: D2 is used twice',
    ]);
  });
});
