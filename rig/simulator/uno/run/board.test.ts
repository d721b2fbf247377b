import { deserialize, serialize } from 'node:v8';
import { expect } from 'chai';
import {
  buildUno,
  compared,
  inSimavr,
  onRig,
  unoProgramAt,
  WITNESSED,
} from '../../../../testing/uno.ts';
import { runSketch } from '../../run.ts';
import { play } from '../../testing/play.ts';

async function programOf(text: string) {
  const { event, program } = await buildUno(text);
  expect(event.diagnostics).to.deep.equal([]);
  return program;
}

/** One build for many cases: the sketch takes its case from the voltage on A5. Each lies on a line of its own. */
function cases(globals: string, bodies: Record<string, string>) {
  const names = Object.keys(bodies);
  const lines = names.map(
    (name, index) => `__attribute__((noinline)) void case${index}() { ${bodies[name]} }`,
  );
  const text = [
    ...lines,
    `void setup() { Serial.begin(115200); }`,
    `void loop() { static int which = analogRead(A5) / 32; switch (which) { ${names.map((_, n) => `case ${n}: case${n}(); break;`).join(' ')} } }`,
  ];
  let program;
  return async (name: string, { acts = [], ...options } = {}) => {
    program ??= await programOf(`${globals}\n${text.join('\n')}`);
    const choose = (inputs) => inputs.setVolts(19, ((names.indexOf(name) + 0.5) * 5) / 32);
    const line = globals.split('\n').length + 1 + names.indexOf(name);
    return { ...play(program, { untilUs: 20e3, acts: [[0, choose], ...acts], ...options }), line };
  };
}

describe('the virtual Uno', () => {
  const run = cases(
    `#include <avr/wdt.h>
    #include <avr/sleep.h>
    #include <util/delay.h>
    #define ONCE static bool done; if (done) return; done = true
    int deep(int n) { volatile char room[40]; room[0] = n; return deep(n + 1) + room[0]; }
    volatile bool flag; byte boots __attribute__((section(".noinit")));`,
    {
      delay: 'delay(analogRead(A5) + 3000);',
      busy: '_delay_ms(200);',
      spin: 'unsigned long start = millis(); while (millis() - start < 80);',
      print: 'for (int n = 0; n < 30; n++) Serial.print("0123456789");',
      stuck: 'while (digitalRead(8) < 2) for (volatile int n = 0; n < 3; n++);',
      hang: 'while (!flag);',
      stack: 'static String kept = String(900L * analogRead(A5)); deep(0);',
      exit: 'exit(0);',
      handler: 'TIMSK2 = 1;',
      stray: '((void (*)())8)();',
      masked: 'cli(); for (;;) PINB = 1;',
      inside: 'ONCE; attachInterrupt(0, [] { for (;;); }, CHANGE); DDRD |= 4; PIND = 4;',
      clock: 'CLKPR = 0x80; CLKPR = 1;',
      modes: 'ONCE; pinMode(2, INPUT); pinMode(3, INPUT_PULLUP); DDRB |= 1; digitalRead(4);',
      open: 'Serial.print(digitalRead(7)); delay(9);',
      pwm: 'ONCE; analogWrite(9, 51); analogWrite(5, 63); TCCR2A = 0x42; OCR2A = 124; DDRB |= 8; delay(5); analogWrite(9, 102); delay(5); digitalWrite(9, LOW);',
      capture:
        'ONCE; pinMode(8, INPUT_PULLUP); TCCR1A = 0; TCCR1B = 2; TIFR1 = 32; while (!(TIFR1 & 32)); int fell = ICR1; TCCR1B |= 64; TIFR1 = 32; while (!(TIFR1 & 32)); Serial.println((ICR1 - fell + 5) / 10);',
      counter:
        'ONCE; pinMode(5, INPUT_PULLUP); TCCR1A = 0; TCCR1B = 6; TCNT1 = 0; delay(10); Serial.println(TCNT1);',
      adc: 'ONCE; ADMUX = 0x40; ADCSRA = 0xe7; delay(4); Serial.println(ADC); delay(4); Serial.println(ADC);',
      watchdog: 'ONCE; Serial.println(boots++); wdt_enable(WDTO_15MS);',
      sleep:
        'ONCE; pinMode(2, INPUT_PULLUP); attachInterrupt(0, [] {}, FALLING); set_sleep_mode(SLEEP_MODE_PWR_DOWN); sleep_mode(); Serial.println(millis());',
      random: 'ONCE; for (int n = 0; n < 2; n++) { randomSeed(5); Serial.println(random(30000)); }',
    },
  );

  it('tells the length and the line of a delay, even of one that the run cuts short', async () => {
    const { of, line } = await run('delay');
    expect(of('delay')).to.have.lengthOf(1);
    expect(of('delay')[0]).to.include({ ms: 3016, file: 'lab.ino', line });
    expect(of('setup-done')).to.have.lengthOf(1);
    const busy = await run('busy', { untilUs: 100e3 });
    expect(busy.of('delay')[0]).to.include({ name: '_delay_ms', line: busy.line });
  });

  it('tells what a long pass was spent on', async () => {
    const spin = await run('spin', { untilUs: 100e3 });
    expect(spin.of('long-pass').find(({ file }) => file)).to.include({
      by: 'spin',
      line: spin.line,
    });
    expect(spin.of('long-pass').at(-1).durationUs).to.be.closeTo(80e3, 1100);
    expect((await run('print', { untilUs: 40e3 })).of('long-pass')[0].by).to.equal('print');
  });

  it('names the loop that is never left', async () => {
    const { of, line } = await run('stuck', { untilUs: 1.6e6 });
    expect(of('stuck')).to.have.lengthOf(1);
    expect(of('stuck')[0]).to.include({ within: 'loop', line });
  });

  for (const [name, reason, words] of [
    ['hang', 'hang', 'ran for 3 s'],
    ['stack', 'stack', 'the heap'],
    ['exit', 'exit', 'exit()'],
    ['handler', 'crash', 'TIMER2_OVF_vect is enabled and has no ISR()'],
    ['stray', 'crash', 'jumped into the table'],
    ['clock', 'unsupported', 'CLKPR'],
  ]) {
    it(`halts at: ${name}`, async () => {
      const { of, line } = await run(name, { untilUs: 4e6 });
      expect(of('halt')[0].reason).to.equal(reason);
      expect(of('halt')[0].detail).to.include(words);
      if (name !== 'handler') expect(of('halt')[0].line).to.equal(name === 'stack' ? 5 : line);
    });
  }

  it('lets a main() of its own come to rest', async () => {
    const program = await programOf('int main() { DDRB = PORTB = 32; for (;;); }');
    expect(play(program, { untilUs: 4e6 }).of('halt')).to.deep.equal([]);
  });

  it('says why an interrupt that is due never runs', async () => {
    const noteOf = async (name) => (await run(name, { untilUs: 1.1e6 })).of('note')[0]?.text;
    expect(await noteOf('masked')).to.match(/TIMER0_OVF_vect had been kept waiting.*sei\(\)/);
    expect(await noteOf('inside')).to.include('the handler of INT0_vect had not returned');
    expect(await noteOf('busy')).to.equal(undefined);
  });

  it('lets ISR(BADISR_vect) take the interrupts that have no other', async () => {
    const program = await programOf(
      'ISR(BADISR_vect) { DDRB = 1; } void setup() { TIMSK2 = 1; } void loop() {}',
    );
    const { of, drives } = play(program, { untilUs: 9e3 });
    expect(of('halt')).to.deep.equal([]);
    expect(drives).to.have.lengthOf(1);
  });

  it("reports each pin's mode, whether a call or a register set it, and gives an open pin noise", async () => {
    const modes = (await run('modes')).of('pin-mode').map(({ pin, mode }) => `${pin} ${mode}`);
    expect(modes).to.deep.equal([
      '19 floating',
      '2 floating',
      '3 pull-up',
      '8 output',
      '4 floating',
    ]);
    const { sent } = await run('open', { untilUs: 200e3 });
    expect(new Set(sent.map(({ text }) => text))).to.have.keys('0', '1');
  });

  it("gives a timer's fast wave as the datasheet has it, with no gap at a change", async () => {
    const { drives } = await run('pwm');
    const on = (pin) =>
      drives
        .filter((each) => each.pin === pin)
        .map(({ drive, periodUs, highUs }) => (periodUs ? [periodUs, highUs] : drive));
    expect(on(9)).to.deep.equal(['low', [2040, 408], [2040, 816], 'low']);
    expect(on(5)).to.deep.equal(['low', [1024, 256]]);
    expect(on(11).at(-1)).to.deep.equal([1000, 500]);
  });

  it('captures and counts edges, converts freely, and stops its clock in a deep sleep', async () => {
    expect((await run('capture', { presses: [[8, 5000, 6000]] })).lines).to.deep.equal(['200']);
    const presses = [1, 2, 3].map((ms) => [5, ms * 2000, ms * 2000 + 500]);
    expect((await run('counter', { presses })).lines).to.deep.equal(['3']);
    const acts = [0, 5000].map((us) => [us, (inputs) => inputs.setVolts(14, us ? 2.5 : 1.25)]);
    expect((await run('adc', { acts })).lines).to.deep.equal(['256', '512']);
    expect((await run('sleep', { presses: [[2, 15e3, 16e3]] })).lines).to.deep.equal(['0']);
  });

  it('is reset by its watchdog, and keeps its RAM', async () => {
    const { lines, of } = await run('watchdog', { untilUs: 40e3 });
    expect(lines).to.deep.equal(['0', '1', '2']);
    expect(of('note')[0].text).to.match(/^The watchdog reset the board at lab.ino:\d+/);
  });

  it('draws other numbers under another salt, and still repeats them for one seed', async () => {
    const [plain, salted] = [
      (await run('random')).lines,
      (await run('random', { randomSalt: 1 })).lines,
    ];
    expect(plain).to.deep.equal([String((5 * 16807) % 30000), plain[0]]);
    expect(salted[0]).to.equal(salted[1]).and.not.equal(plain[0]);
  });

  it('runs a program that has been sent to another process', async () => {
    const program = await unoProgramAt(WITNESSED.find((path) => path.endsWith('delays.ino')));
    const [own, sent] = [program, deserialize(serialize(program))].map((each) =>
      play(each, { untilUs: 20e3 }),
    );
    expect(sent.drives).to.have.length.above(4).and.deep.equal(own.drives);
  });

  it('lets nothing out after the end of a run, while it finishes a delay', async () => {
    const program = await programOf(`#include <EEPROM.h>
      void yield() { EEPROM.update(0, millis() / 20); }
      void setup() { delay(100); }
      void loop() {}`);
    let kept = 0xff;
    runSketch(
      program,
      { seed: 1 },
      {
        sync: (us) => (us < 30e3 ? 30e3 : 'stop'),
        eeprom: { read: () => kept, write: (_, byte) => (kept = byte) },
        transmit() {},
        drive() {},
        report() {},
      },
    );
    expect(kept).to.equal(1);
  });

  it('sees setup() end where a loop() in assembly begins, and at no other label of that name', async () => {
    const setUpUs = async (files: Record<string, string>) => {
      const { program } = await buildUno(files);
      return play(program, { untilUs: 20e3 }).of('setup-done')[0]?.us;
    };
    const endless = {
      'lab.ino': 'void setup() { delay(5); }',
      'loop.S': '.global loop\nloop: sbi 3, 5\nrjmp loop\n',
    };
    const labelled = {
      'lab.ino': 'extern "C" void spin();\nvoid setup() { spin(); delay(5); }\nvoid loop() {}',
      'spin.S': '.global spin\nspin: ldi r24, 9\nloop: dec r24\nbrne loop\nret\n',
    };
    expect(await setUpUs(endless)).to.be.within(5000, 5200);
    expect(await setUpUs(labelled)).to.be.within(5000, 5200);
  });

  it('wraps millis() and micros() when the wires say', async () => {
    const program = await programOf(`void setup() { Serial.begin(115200); }
      void loop() { Serial.print((long)millis() < 0); Serial.print((long)micros() < 0); delay(20); }`);
    let text = '';
    runSketch(
      program,
      { seed: 1 },
      {
        rolloverUs: 30e3,
        sync: (us) => (us < 50e3 ? 50e3 : 'stop'),
        transmit: (_us, _port, bytes) => (text += String.fromCharCode(...bytes)),
        drive() {},
        report() {},
      },
    );
    expect(text).to.equal('111100');
  });
});

describe("the virtual Uno's registers", () => {
  const run = cases(
    `#include <avr/power.h>
    #include <avr/sleep.h>
    #define ONCE static bool done; if (done) return; done = true
    volatile int calls; ISR(ADC_vect) { calls++; } EMPTY_INTERRUPT(PCINT2_vect);`,
    {
      level:
        'ONCE; pinMode(2, INPUT_PULLUP); for (;;) { attachInterrupt(0, [] { calls++; detachInterrupt(0); }, LOW); delay(6); Serial.println(calls); }',
      flag: 'ONCE; pinMode(3, INPUT_PULLUP); EICRA = 8; for (;;) { delay(6); Serial.println(EIFR); EIFR = 2; }',
      trigger:
        'ONCE; TCCR1A = 0; TCCR1B = 9; TCNT1 = 0; OCR1A = 15999; OCR1B = 8000; TIFR1 = 4; ADCSRB = 5; ADCSRA = 0xbf; delay(3); Serial.println(calls); while (calls < 5) TIFR1 = 4; Serial.println(millis());',
      quiet:
        'ONCE; ADMUX = 0x40; ADCSRA = 0x9f; set_sleep_mode(SLEEP_MODE_ADC); sleep_mode(); Serial.println(ADC);',
      power:
        'ONCE; power_timer0_disable(); power_adc_disable(); Serial.println(analogRead(A0) == 512); Serial.flush(); set_sleep_mode(SLEEP_MODE_IDLE); sleep_mode(); Serial.println("woke");',
      unflushed:
        'ONCE; pinMode(2, INPUT_PULLUP); attachInterrupt(0, [] {}, LOW); Serial.println("bye"); set_sleep_mode(SLEEP_MODE_PWR_DOWN); sleep_mode();',
      deaf: 'ONCE; set_sleep_mode(SLEEP_MODE_PWR_DOWN); sleep_mode(); Serial.println("woke");',
      listening:
        'ONCE; PCMSK2 = 1; PCICR = 4; set_sleep_mode(SLEEP_MODE_PWR_DOWN); sleep_mode(); Serial.println("woke");',
      inputs:
        'ONCE; while (PIND & 16); calls = PINB & 3; calls = PINC; EICRA = 8; EIMSK = 2; EIMSK = 0; PCMSK1 = 4;',
      lock: 'ONCE; (void)ADCL; Serial.println(analogRead(A0) == 512); Serial.println(analogRead(A0));',
    },
  );

  it('forget a low level that has passed, and flag an edge whose interrupt is masked', async () => {
    expect((await run('level', { presses: [[2, 8e3, 9e3]] })).lines).to.deep.equal(['0', '1', '1']);
    expect((await run('flag', { presses: [[3, 8e3, 9e3]] })).lines).to.deep.equal(['0', '2', '0']);
  });

  it("convert as a timer's flag rises and in the ADC's sleep, and keep a result that is half read", async () => {
    const acts = [[0, (inputs) => inputs.setVolts(14, 2.5)]];
    expect((await run('trigger')).lines).to.deep.equal(['1', '6']);
    expect((await run('quiet', { acts })).lines).to.deep.equal(['512']);
    expect((await run('lock', { acts })).lines).to.deep.equal(['0', '512']);
  });

  it('stop the clocks that PRR names, and that of the USART in a deep sleep', async () => {
    const volts = [[0, (inputs) => inputs.setVolts(14, 2.5)]];
    expect((await run('power', { acts: volts })).lines).to.deep.equal(['0']);
    const { sent, lines } = await run('unflushed', { presses: [[2, 9e3, 9.01e3]] });
    expect(lines).to.deep.equal(['bye']);
    expect(sent.at(-1).us).to.be.above(9e3);
    const acts = [[5e3, (inputs) => inputs.receive('Serial', Uint8Array.of(65), 5e3, 115200)]];
    expect((await run('deaf', { acts })).lines).to.deep.equal([]);
    expect((await run('listening', { acts })).lines).to.deep.equal(['woke']);
  });

  it('show which open pins a sketch tests, or takes an interrupt from', async () => {
    const modes = (await run('inputs')).of('pin-mode').map(({ pin, mode }) => `${pin} ${mode}`);
    expect(modes).to.deep.equal([19, 4, 8, 9, 3, 16].map((pin) => `${pin} floating`));
  });

  it("show a timer's wave on a pin that the bench has made an output", async () => {
    const program = await programOf('void setup() { OCR1A = 51; TCCR1A |= 0x80; } void loop() {}');
    const waves = [];
    runSketch(
      program,
      { seed: 1, drivenPins: [9] },
      {
        sync: (us) => (us < 9e3 ? 9e3 : 'stop'),
        drive: (_us, _pin, _drive, pwm) => waves.push(pwm),
        transmit() {},
        report() {},
      },
    );
    expect(waves.at(-1)).to.deep.equal({ periodUs: 2040, highUs: 408 });
  });

  it('send two stop bits, and give the rate that is made with the line that set it', async () => {
    const program = await programOf(`int main() {
      UBRR0 = 207;
      UCSR0B = _BV(TXEN0); UCSR0A = _BV(U2X0); UCSR0C = _BV(USBS0) | 6;
      UDR0 = 'a'; UDR0 = 'b'; for (;;); }`);
    const { sent, of } = play(program, { untilUs: 5e3 });
    expect(sent.map(({ us }) => us - sent[0].us)).to.deep.equal([0, 11 * 104]);
    expect(of('serial-begin').at(-1)).to.include({ baud: 9600, line: 2 });
  });
});

describe("the virtual Uno's shortcuts", () => {
  for (const name of ['delays', 'debounce', 'tone', 'bare-metal']) {
    it(`move no edge of ${name}, which simavr gives too`, async () => {
      const program = await unoProgramAt(WITNESSED.find((path) => path.endsWith(`${name}.ino`)));
      // Nothing can be skipped between two calls of the wires that are this close.
      const [skipping, plain] = [Infinity, 1].map(
        (everyUs) => play(program, { untilUs: 135e3, everyUs }).drives,
      );
      expect(skipping).to.have.length.above(2).and.deep.equal(plain);
      expect(compared(onRig(program, 400e3), inSimavr(program, 400e3)).worstUs).to.be.below(50);
    });
  }
});
