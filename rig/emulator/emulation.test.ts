import { expect } from 'chai';
import { avrImage } from '../../testing/emulated-avr.ts';
import { FIRST_SENSE_CHANNEL as A0 } from '../probe/channels.ts';
import { wiringOf } from '../probe/wiring.ts';
import { loadProfile } from '../cli/labs.ts';
import { buildText } from '../simulator/testing/sketches.ts';
import { Emulation } from './emulation.ts';
import { parseFault } from './faults.ts';
import { readImage } from './image.ts';

/**
 * Firmware that shows the wires as they are. A byte from the host is a mask of D2 to D7 to hold
 * low. It answers with those pins 20 µs later, with A0 to A5, and with A0's voltage.
 */
const METER = `#include <util/delay.h>
  void put(char byte) { while (!(UCSR0A & _BV(UDRE0))); UDR0 = byte; }
  int main() {
    UBRR0 = 16; UCSR0B = _BV(RXEN0) | _BV(TXEN0); ADMUX = _BV(REFS0) | _BV(ADLAR);
    for (;;) {
      while (!(UCSR0A & _BV(RXC0)));
      DDRD = UDR0; _delay_us(20); put(PIND); put(PINC);
      ADCSRA = _BV(ADEN) | _BV(ADSC) | 7; while (ADCSRA & _BV(ADSC)); put(ADCH);
    }
  }`;

/** The first LED shows the first button. Only that button has a pull-up. */
const sketch = ({ signals: [led, button], console: { port } }) => `
  void setup() { pinMode(${led.pinNumber}, OUTPUT); pinMode(${button.pinNumber}, INPUT_PULLUP); ${port}.begin(115200); ${port}.println("HI"); }
  void loop() { digitalWrite(${led.pinNumber}, !digitalRead(${button.pinNumber})); delay(1); }`;

const [D2, D3, D5, D7, A1, A5] = [2, 3, 5, 7, A0 + 1, A0 + 5];
const programs = new Map();
let meter, echoer;

/** Runs a generator against the bench. It yields how many milliseconds are to pass. */
async function onBench({ game = 'simon', faults = [], firmware = meter }, script) {
  const profile = loadProfile(game);
  if (!programs.has(game))
    programs.set(game, (await buildText(sketch(profile), profile.board.id)).program);
  const wiring = wiringOf(profile);
  const bench = { probe: [], console: [], batches: [], unplugged: [], truth: [] };
  const emulation = new Emulation(
    {
      ...{ profile, wiring, program: programs.get(game), firmware: readImage(firmware) },
      ...{
        faults: faults.map((text) => parseFault(text, wiring)),
        clockSkew: 0,
        bridge: 'ftdi',
        seed: 1,
      },
    },
    {
      receive: (port, bytes) => {
        bench[port].push(...bytes);
        bench.batches.push(emulation.nowUs);
      },
      unplugged: (port) => bench.unplugged.push(port),
      record: (event) => bench.truth.push(event),
    },
  );
  function* hold(...pins) {
    emulation.write([pins.reduce((mask, pin) => mask | (1 << pin), 0)]);
    yield 21;
    const [digital, sense, level] = bench.probe.splice(0);
    const high = (pin) => Boolean(pin < A0 ? (digital >> pin) & 1 : (sense >> (pin - A0)) & 1);
    return { high, volts: (level / 256) * 5, answered: level !== undefined };
  }
  const states = () => bench.truth.filter(({ type }) => type === 'board').map(({ state }) => state);
  const steps = (function* () {
    emulation.setOpen('probe', true);
    yield 1500;
    yield* script({
      ...bench,
      emulation,
      hold,
      states,
      text: () => Buffer.from(bench.console).toString('latin1'),
    });
  })();
  const step = () => {
    const { done, value: ms } = steps.next();
    if (done) emulation.stop();
    else emulation.at(emulation.nowUs + ms * 1000, step);
  };
  emulation.at(emulation.readyUs, step);
  emulation.run();
}

function* lightLed(hold, pin = D2) {
  yield* hold(pin);
  return yield* hold(pin);
}

describe('an emulated bench', () => {
  before(() => {
    meter = avrImage(METER);
    echoer = avrImage(METER.replace('DDRD = UDR0', 'put(UDR0); continue'));
  });

  describe('with sound wires', () => {
    it('carries a press to the sketch, and its LED back at 3.3 V', () =>
      onBench({}, function* ({ hold, truth }) {
        expect((yield* hold()).high(A0)).to.equal(false);
        const { high, volts } = yield* lightLed(hold);
        expect([high(A0), high(A1), high(A5)]).to.deep.equal([true, false, true]);
        expect(volts).to.be.closeTo(3.3, 0.03);
        const [press, led] = ['line', 'led'].map((type) =>
          truth.find((event) => event.type === type),
        );
        expect(led.us - press.us).to.be.within(0, 1100);
      }));

    it('shows a pull-up only by the rise after a release', () =>
      onBench({}, function* ({ hold }) {
        expect([D2, D3, D7].map((yield* hold()).high)).to.deep.equal([true, true, true]);
        yield* hold(D2, D3, D7);
        expect([D2, D3, D7].map((yield* hold()).high)).to.deep.equal([false, false, true]);
        yield 600;
        yield* hold(D2, D3);
        expect([D2, D3].map((yield* hold()).high)).to.deep.equal([true, false]);
      }));

    it('floats the board in reset, and adds a junk byte before its first line', () =>
      onBench({}, function* ({ emulation, hold, text }) {
        yield* lightLed(hold);
        emulation.setOpen('console', true);
        expect([A0, A5].map((yield* hold(D2, D7)).high)).to.deep.equal([false, false]);
        yield* hold();
        yield 450;
        expect(text()).not.to.include('HI');
        yield 100;
        expect(text()).to.match(/^[^H]{1,2}HI\r\n$/);
      }));

    it('strands the board on a second reset within 500 ms, until a third', () =>
      onBench({}, function* ({ hold, states }) {
        for (const [waitMs, state] of [
          [400, 'bootloader'],
          [2000, 'stranded'],
          [600, 'running'],
        ]) {
          yield* hold(D7);
          yield* hold();
          yield waitMs;
          expect(states().at(-1)).to.equal(state);
        }
      }));

    it('lets unused pins chatter', () =>
      onBench({}, function* ({ hold }) {
        const seen = new Set();
        for (let look = 0; look < 20; look++) seen.add((yield* hold()).high(A0 + 4));
        expect(seen.size).to.equal(2);
      }));

    it('hands bytes to the host every 16 ms', () =>
      onBench({}, function* ({ hold, batches }) {
        for (let look = 0; look < 5; look++) yield* hold();
        expect(batches.map((us) => Math.round(us) % 16_000)).to.deep.equal([0, 0, 0, 0, 0]);
      }));

    it('garbles bytes while the host is at another baud rate', () =>
      onBench({ firmware: echoer }, function* ({ emulation, probe }) {
        for (const baud of [57600, 115200]) {
          emulation.setBaud(baud);
          emulation.write([1, 2, 3]);
          yield 20;
        }
        expect(probe.slice(0, 3)).to.deep.equal([1, 2, 3]).and.not.to.deep.equal(probe.slice(3));
      }));
  });

  for (const [deed, code] of [
    ['turned on the pull-up of A1', 'PORTC = 2;'],
    ['drove D9 high', 'DDRB = 2; PORTB = 2;'],
  ]) {
    it(`stops if the probe ${deed}`, async () => {
      const firmware = avrImage(`int main() { ${code} for (;;); }`);
      const error = await onBench({ firmware }, function* () {}).catch((thrown) => thrown);
      expect(error).to.have.property('name', 'RigError');
      expect(error.message).to.include(deed);
    });
  }

  describe('with a fault in its wires', () => {
    for (const [fault, pressed, lit] of [
      ['missing:A0', D2, []],
      ['missing:D2', D2, []],
      ['swap:A0,A1', D2, [A1]],
      ['swap:D2,D3', D2, []],
      ['swap:D2,D3', D3, [A0]],
      ['swap:D2,A1', D3, [A1]],
      ['marginal-high:A0', D2, []],
    ]) {
      it(`${fault}, and D${pressed} held: sense pins ${JSON.stringify(lit)} are high`, () =>
        onBench({ faults: [fault] }, function* ({ hold }) {
          expect([A0, A1].filter((yield* lightLed(hold, pressed)).high)).to.deep.equal(lit);
        }));
    }

    it('shows a marginal HIGH to the ADC', () =>
      onBench({ faults: ['marginal-high:A0'] }, function* ({ hold }) {
        expect((yield* lightLed(hold)).volts).to.be.within(2.7, 2.99);
      }));

    it('lets a line with a capacitor rise late', () =>
      onBench({ faults: ['slow-rise:D2'] }, function* ({ hold }) {
        yield* hold(D2);
        expect([(yield* hold()).high(D2), (yield* hold()).high(D2)]).to.deep.equal([false, true]);
      }));

    it('holds every wire low when the board has no power', () =>
      onBench({ faults: ['no-power'] }, function* ({ hold }) {
        expect([A0, A5, D2, D3, D7].filter((yield* hold()).high)).to.deep.equal([]);
      }));

    for (const fault of ['no-gnd', 'chatter:A0']) {
      it(`${fault}: a dark LED reads both ways`, () =>
        onBench({ faults: [fault] }, function* ({ hold }) {
          const seen = new Set();
          for (let look = 0; look < 20; look++) seen.add((yield* hold()).high(A0));
          expect(seen.size).to.equal(2);
        }));
    }

    it('loses a wire at the stated time after the port is opened', () =>
      onBench({ faults: ['missing:A0@2s'] }, function* ({ hold }) {
        expect((yield* lightLed(hold)).high(A0)).to.equal(true);
        yield 500;
        expect((yield* hold(D2)).high(A0)).to.equal(false);
      }));
  });

  describe('with a fault in its link', () => {
    const echo = (faults, check) =>
      onBench({ faults, firmware: echoer }, function* ({ emulation, probe }) {
        emulation.write(new Uint8Array(30));
        yield 50;
        check(probe);
      });

    for (const direction of ['to-host', 'to-probe']) {
      it(`corrupts bytes ${direction}`, () =>
        echo([`corrupt:${direction},2`], (bytes) =>
          expect(bytes.filter(Boolean)).to.have.length(2),
        ));
      it(`drops bytes ${direction}`, () =>
        echo([`drop:${direction},3`], (bytes) => expect(bytes).to.have.length(27)));
    }

    it('sends junk before the probe has started', () =>
      echo(['junk'], (bytes) => expect(bytes).to.have.length(230)));

    it('delivers late what a stall held back', () =>
      onBench({ faults: ['stall:1s@1s'] }, function* ({ hold, probe }) {
        expect((yield* hold()).answered).to.equal(false);
        yield 500;
        expect(probe).to.have.length(3);
      }));

    for (const [fault, ports, answers] of [
      ['unplug', ['probe'], false],
      ['reboot', [], true],
    ]) {
      it(`${fault}: the probe lets its lines go`, () =>
        onBench({ faults: [`${fault}@1.6s`] }, function* ({ hold, truth, unplugged }) {
          yield* hold(D2);
          yield 1600;
          expect(truth.findLast(({ type }) => type === 'line')).to.include({ pin: D2, low: false });
          expect([unplugged, (yield* hold()).answered]).to.deep.equal([ports, answers]);
        }));
    }
  });

  describe('with a USB console', () => {
    const game = 'five-pair';

    it('delivers stale text when the port is opened, and runs on when it is closed', () =>
      onBench({ game }, function* ({ emulation, text, states }) {
        emulation.setOpen('console', true);
        yield 30;
        expect(text()).to.equal('HI\r\n');
        emulation.setOpen('console', false);
        yield 50;
        emulation.setOpen('console', true);
        yield 400;
        expect(states()).to.deep.equal(['bootloader', 'running']);
      }));

    it('is reset by RTS alone, and stranded if DTR alone came first', () =>
      onBench({ game }, function* ({ emulation, states }) {
        for (const dtrFirst of [false, true]) {
          emulation.setLines({ dtr: dtrFirst, rts: false });
          emulation.setLines({ dtr: false, rts: true });
          yield 100;
          emulation.setLines({ dtr: false, rts: false });
          yield 400;
        }
        expect(states().slice(2)).to.deep.equal([
          'reset',
          'bootloader',
          'running',
          'reset',
          'stranded',
        ]);
      }));

    it('strands a board that boots with a strap pin held low', () =>
      onBench({ game, faults: ['console-reset'] }, function* ({ emulation, hold, states }) {
        yield* hold(D5);
        emulation.setOpen('console', true);
        yield 1000;
        expect(states().at(-1)).to.equal('stranded');
      }));
  });
});
