import { expect } from 'chai';
import { runCommand } from '../../testing/command.ts';
import { packagePath } from '../common/package.ts';
import { verdictOf } from './finding.ts';
import { conclusion } from './format.ts';
import { examineEmulated, WIRING_TEST_SKETCH } from './testing/examine.ts';

describe('the doctor', () => {
  describe('with a game on the board', () => {
    it('finds a healthy bench clean', async () => {
      const { findings, all } = await examineEmulated();
      expect(conclusion(findings)).to.equal('The bench is clean.');
      expect(all).to.include('It restarts the board').and.include('blue LED came on');
    });

    for (const [fault, words] of [
      ['missing:A1', /green LED wire \(probe A1 to D3\) never went high. Either .* or the sketch/],
      [
        'missing:D3',
        /green button wire \(probe D3 to D9\) has no pull-up. Either .* or the sketch/,
      ],
      ['swap:A0,A1', /takes the (green|red) button for the (red|green) LED. Either .* the sketch/],
    ]) {
      it(`names both causes of ${fault}, and the way to settle it`, async () => {
        const { findings, complaints } = await examineEmulated({ faults: [fault] });
        expect(complaints).to.match(words).and.not.include('\n');
        expect(verdictOf(findings)).to.equal('inconclusive');
        expect(conclusion(findings)).to.include('wiring test');
      });
    }

    it('measures a weak HIGH, and does not blame the LEDs that it then leaves untried', async () => {
      const { complaints } = await examineEmulated({ faults: ['marginal-high:A0'] });
      expect(complaints).to.match(/^FAULT .* red LED wire .* reaches only 2\.8.*$/);
    });

    it("tells the console's baud rate", async () => {
      const sketch = packagePath('fixtures', 'simon', 'faulty', 'baud-9600.ino');
      const { complaints } = await examineEmulated({ sketch });
      expect(complaints).to.include('at about 9600 baud, and not at 115200');
    });
  });

  for (const [fault, words] of [
    ['no-power', 'The board has no power'],
    ['no-gnd', 'share no GND. Join'],
    ['unplug@3s', 'FAULT    probe'],
  ]) {
    it(`names ${fault} as a fault of the bench`, async () => {
      const examined = await examineEmulated({ sketch: WIRING_TEST_SKETCH, faults: [fault] });
      expect(examined.complaints).to.include(words).and.not.include('\n');
      expect(verdictOf(examined.findings)).to.equal('error');
    });
  }

  it('ends with exit 3 when the port is not there', async () => {
    const { exitCode, output } = await runCommand(['doctor', '--port', 'no such port']);
    expect(output).to.match(/^FAULT .*no such port/m);
    expect(exitCode).to.equal(3);
  });
});
