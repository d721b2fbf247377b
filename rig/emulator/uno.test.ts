import { avrInstruction, AVRTimer, CPU, timer0Config, timer1Config, timer2Config } from 'avr8js';
import { expect } from 'chai';
import fc from 'fast-check';
import { avrImage, OLD_NANO_BOOTLOADER, optiboot } from '../../testing/emulated-avr.ts';
import { Core } from '../simulator/uno/chip/core.ts';
import { readImage } from './image.ts';
import { Timer } from '../simulator/uno/chip/timer.ts';
import { Uno } from './uno.ts';

const UART = 'UBRR0 = 16; UCSR0A = _BV(U2X0); UCSR0B = _BV(RXEN0) | _BV(TXEN0);';
const BYTE_US = 85;
const PUT = 'void put(char byte) { while (!(UCSR0A & _BV(UDRE0))); UDR0 = byte; }';

function unoWith(source, { bootloader, ...options } = {}) {
  const [sent, drives] = [[], []];
  const uno = new Uno({
    ...readImage(avrImage(PUT + source), bootloader),
    onByte: (byte, us) => sent.push({ byte, us }),
    onDrive: (pin, drive, us) => drives.push({ pin, drive, us }),
    ...options,
  });
  return { uno, sent, drives, bytes: () => sent.map(({ byte }) => byte) };
}

describe('the emulated Uno', () => {
  it('reports what the firmware does to a pin, a timer output included', () => {
    const { uno, drives } = unoWith(`int main() {
      PORTD = 4; DDRD = 4; PORTD = 0; DDRD = 0; DDRD = 64; OCR0A = 3; TCCR0A = _BV(COM0A0); TCCR0B = 1; for (;;); }`);
    uno.runUntil(100);
    expect(drives.map(({ pin, drive }) => `${pin} ${drive}`)).to.deep.equal([
      '2 pull-up',
      '2 high',
      '2 low',
      '2 floating',
      '6 low',
      '6 high',
    ]);
  });

  it('takes a pin for HIGH from 0.6 Vcc, and gives the ADC its voltage', () => {
    const { uno, bytes } = unoWith(`int main() { ${UART} ADMUX = _BV(REFS0) | _BV(ADLAR) | 1;
      put(PINC); ADCSRA = _BV(ADEN) | _BV(ADSC) | 7; while (ADCSRA & _BV(ADSC)); put(ADCH); for (;;); }`);
    uno.setVolts(14, 3);
    uno.setVolts(15, 2.9);
    uno.runUntil(1000);
    expect(bytes()).to.deep.equal([0b01, Math.floor((2.9 / 5) * 256)]);
  });

  it('sends and receives bytes back to back, at their time on the wire', () => {
    const { uno, sent, bytes } = unoWith(
      `int main() { ${UART} for (;;) if (UCSR0A & _BV(RXC0)) put(UDR0); }`,
    );
    uno.runUntil(100);
    uno.send([1, 2, 3, 4]);
    uno.runUntil(1000);
    expect(bytes()).to.deep.equal([1, 2, 3, 4]);
    sent.forEach(({ us }, index) => expect(us).to.be.closeTo(100 + (index + 2) * BYTE_US, 2));
  });

  it('holds three bytes that are not read, and loses the rest', () => {
    const { uno } = unoWith(`int main() { ${UART} for (;;); }`);
    uno.send([1, 2, 3, 4, 5]);
    uno.runUntil(2000);
    expect(uno.overruns).to.equal(2);
  });

  for (const clockSkew of [-0.007, 0.007]) {
    it(`sleeps from one timer interrupt to the next, on a clock that is off by ${clockSkew}`, () => {
      const { uno, drives } = unoWith(
        `ISR(TIMER1_COMPA_vect) { DDRD ^= 4; }
        int main() { TCCR1B = _BV(WGM12) | 4; OCR1A = 62499; TIMSK1 = _BV(OCIE1A); sei(); for (;;) sleep_mode(); }`,
        { clockSkew },
      );
      uno.runUntil(1.5e6);
      expect(uno.quietUntilUs).to.be.closeTo(2e6 / (1 + clockSkew), 20);
      uno.runUntil(3600.5e6 / (1 + clockSkew));
      expect(drives).to.have.length(3600);
      expect(drives.at(-1).us - drives[0].us).to.be.closeTo(3599e6 / (1 + clockSkew), 0.1);
    });
  }

  it('never stops short of a time, however its clock rounds', () => {
    const { uno } = unoWith('int main() { for (;;) sleep_mode(); }', { clockSkew: -0.0045 });
    for (let step = 0; step < 200; step++) {
      const us = uno.nowUs + 1000 / uno.cyclesPerUs;
      uno.runUntil(us);
      expect(uno.nowUs).to.be.at.least(us);
    }
  });

  it('keeps a pin change pending while its mask is rewritten', () => {
    const { uno, drives } = unoWith(`ISR(PCINT1_vect) { DDRD = 4; }
      int main() { PCMSK1 = 1; PCICR = 2; while (!(PINC & 1)); PCMSK1 = 1; sei(); for (;;); }`);
    uno.at(500, () => uno.setVolts(14, 3.3));
    uno.runUntil(1000);
    expect(drives[0].us).to.be.within(500, 503);
  });

  it('is reset by its watchdog, unless an idle loop feeds it', () => {
    const { uno, drives } = unoWith(`int main() {
      if (MCUSR & _BV(WDRF)) DDRD = 4; wdt_enable(WDTO_30MS); for (;;) if (!(PINC & 1)) wdt_reset(); }`);
    uno.at(1e6, () => uno.setVolts(14, 3.3));
    uno.runUntil(1.04e6);
    expect(drives[0].us).to.be.closeTo(1.032e6, 20);
  });

  it('skips an idle loop without moving a single cycle', () => {
    const image = avrImage(`volatile char flag; ISR(TIMER2_OVF_vect) { flag = 1; }
      int main() { TCCR2B = 6; TIMSK2 = 1; sei(); for (;;) { while (!flag) PINC; flag = 0; DDRD ^= 4; } }`);
    const cyclesOfWrites = (stepCycles) => {
      const [core, cycles] = [new Core(readImage(image).flash), []];
      new Timer(core, timer2Config, () => {});
      core.writeHooks[0x2a] = () => void cycles.push(core.cycles);
      while (core.cycles < 1e6) core.run(core.cycles + stepCycles);
      return cycles;
    };
    expect(cyclesOfWrites(1e6)).to.have.length(15).and.to.deep.equal(cyclesOfWrites(1));
  });

  for (const [name, bootloader, waitUs] of [
    ['Optiboot', optiboot, 1.4e6],
    ["the Nano's old bootloader", () => OLD_NANO_BOOTLOADER, 1.3e6],
  ]) {
    it(`starts the firmware once ${name} has waited for an upload`, () => {
      const { uno, drives } = unoWith('int main() { DDRD = 4; for (;;); }', {
        bootloader: bootloader(),
      });
      uno.reset();
      uno.runUntil(1.5e6);
      expect(drives.find(({ pin }) => pin === 2).us).to.be.closeTo(waitUs, 50_000);
    });
  }
});

describe("the emulated Uno's timers", () => {
  const NOPS = new Uint8Array(1024);

  it("count and raise their flags as avr8js's own do, away from the moment of a match", () => {
    const configs = fc.constantFrom(timer0Config, timer1Config, timer2Config);
    const counts = fc.integer({ min: 1, max: 1500 });
    const property = fc.property(
      configs,
      fc.boolean(),
      fc.integer({ min: 5, max: 250 }),
      counts,
      (config, clear, match, count) => {
        fc.pre(count % (match + 1) !== match);
        const [ours, theirs] = [new Core(NOPS), new CPU(new Uint16Array(NOPS.buffer))];
        new Timer(ours, config, { onOutput() {}, onSetUp() {} });
        new AVRTimer(theirs, config);
        const wide = config.bits === 16;
        for (const cpu of [ours, theirs]) {
          cpu.writeData(config.OCRA, match);
          cpu.writeData(config.TCCRA, clear && !wide ? 2 : 0);
          cpu.writeData(config.TCCRB, (clear && wide ? 8 : 0) | 2);
        }
        const cycles = count * 8 + 4;
        ours.run(cycles);
        while (theirs.cycles < cycles) {
          avrInstruction(theirs);
          theirs.tick();
        }
        const state = (cpu) => [
          cpu.readData(config.TCNT),
          cpu.data[config.TIFR] & (config.TOV | config.OCFA),
        ];
        expect(state(ours)).to.deep.equal(state(theirs));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
