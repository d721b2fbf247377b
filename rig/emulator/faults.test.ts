import { expect } from 'chai';
import { InputError } from '../common/errors.ts';
import { loadProfile } from '../cli/labs.ts';
import { wiringOf } from '../probe/wiring.ts';
import { parseFault } from './faults.ts';

const wiring = wiringOf(loadProfile());

describe('reading a --fault', () => {
  for (const [text, fault] of Object.entries({
    'no-gnd': { kind: 'no-gnd' },
    'missing:A5': { kind: 'missing', pin: 19 },
    ' Swap: a0 , 7 @ 1.5 S': { kind: 'swap', pin: 14, otherPin: 7, afterUs: 1.5e6 },
    'missing:A0@1s-2.5s': { kind: 'missing', pin: 14, afterUs: 1e6, untilUs: 2.5e6 },
    'reset@2s': { kind: 'reset', afterUs: 2e6, untilUs: 2.1e6 },
    'corrupt@0s': { kind: 'corrupt', direction: 'to-host', bytes: 1, afterUs: 0 },
    'drop:to-probe,12': { kind: 'drop', direction: 'to-probe', bytes: 12 },
    stall: { kind: 'stall', forUs: Infinity },
    'stall:300ms@2s': { kind: 'stall', forUs: 3e5, afterUs: 2e6 },
  })) {
    it(`takes "${text}"`, () => expect(parseFault(text, wiring)).to.deep.equal(fault));
  }

  for (const [text, message] of Object.entries({
    loose: /the faults are missing, swap/,
    missing: /write missing:PIN/,
    'missing:A4': /a PIN is A0, A1, A2, A5, D2, D3, D4 or D7/,
    'swap:A0,A0': /write swap:PIN,PIN/,
    'unplug:now': /write unplug$/,
    'drop:to-host,0': /write drop/,
    'drop:to-host,9999999999': /write drop/,
    'stall:2': /write stall/,
    'reboot@1s-2s': /only missing.* can end/,
    'no-power@2s-1s': /end after it begins/,
    'reboot@10': /a time with its unit/,
  })) {
    it(`refuses "${text}", and says what it takes`, () =>
      expect(() => parseFault(text, wiring)).to.throw(InputError, message));
  }
});
