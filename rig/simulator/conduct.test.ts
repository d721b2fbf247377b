import { expect } from 'chai';
import { play, playParts } from './testing/play.ts';
import { buildText, programOf, sketchOf } from './testing/sketches.ts';

const PRESS = { presses: [[8, 50e3, 90e3]], untilUs: 200e3 };
const notesOf = ({ of }) => of('note').map(({ text }) => text);

describe('an interrupt handler on the Nano 33 BLE', () => {
  const DEEDS = {
    'analogRead()': 'analogRead(A0);',
    'delay()': 'delay(1);',
    'pinMode()': 'pinMode(2, OUTPUT);',
    'tone()': 'tone(5, 440);',
    'a String': 'say(String(millis()));',
    "a pin's first digitalWrite()": 'digitalWrite(3, HIGH);',
    "a pin's first digitalRead()": 'digitalRead(3);',
    "a pin's first analogWrite()": 'analogWrite(3, 9);',
    Wire: 'Wire.endTransmission();',
    'printing on Serial': 'Serial.println(1);',
    'detachInterrupt()': 'detachInterrupt(8);',
    'noTone()': 'noTone(5);',
    safe: 'digitalWrite(2, !digitalRead(2)); analogWrite(4, 9); detachInterrupt(9); say(millis() / 100.0);',
  };
  const FIRST_DEED_LINE = 5;
  let program;
  /** The voltage on A1 chooses the deed. */
  const doing = (name, options = {}) => {
    const volts = (Object.keys(DEEDS).indexOf(name) * 3.3) / 1023;
    const acts = [[0, (inputs) => inputs.setVolts(15, volts)]];
    return play(program, { ...PRESS, acts, usbHost: true, ...options });
  };

  before(async () => {
    const cases = Object.values(DEEDS).map((code, n) => `case ${n}: ${code} break;`);
    const globals = `#include <Wire.h>\nint deed;\nvoid onFall() { switch (deed) {\n${cases.join('\n')} } }`;
    const setup = `deed = analogRead(A1); pinMode(2, OUTPUT); analogWrite(4, 0); Wire.begin();
      tone(5, 440, 1); attachInterrupt(8, onFall, FALLING);`;
    program = await programOf(sketchOf({ globals, setup }));
  });

  Object.keys(DEEDS)
    .slice(0, -1)
    .forEach((name, index) => {
      it(`halts the board with ${name}, which is named with its line and the core's version`, () => {
        const [halt] = doing(name).of('halt');
        expect(halt).to.include({ reason: 'crash', line: FIRST_DEED_LINE + index });
        expect(halt.detail).to.include(name).and.include('mbed core 4.6');
      });
    });

  it('may use the time, pins that are set up, and Serial1', () => {
    const { lines, of } = doing('safe');
    expect(lines).to.deep.equal(['0.50']);
    expect([...of('halt'), ...of('note')]).to.deep.equal([]);
  });

  it('gets a note for printing on USB where no host listens', () => {
    const played = doing('printing on Serial', { usbHost: false });
    expect(played.of('halt')).to.deep.equal([]);
    expect(notesOf(played).join()).to.include('may crash the board when a computer listens');
  });
});

describe('a Nano 33 BLE with its interrupts off', () => {
  const DEEDS = [
    'analogRead(A0);',
    'String(7).length();',
    'delay(1);',
    'millis(); analogRead(A0);',
    'interrupts(); analogRead(A0);',
    'delayMicroseconds(5); analogRead(A0);',
  ];

  it('halts at a lock or a wait, unless a call has turned them on, and has a note where one may have', async () => {
    const cases = DEEDS.map((code, n) => `case ${n}: ${code} break;`).join(' ');
    const setup = `int deed = analogRead(A1); noInterrupts(); switch (deed) { ${cases} } interrupts();`;
    const program = await programOf(sketchOf({ setup }));
    const outcomes = DEEDS.map((_, n) => {
      const acts = [[0, (inputs) => inputs.setVolts(15, (n * 3.3) / 1023)]];
      const { of } = play(program, { acts, untilUs: 30e3 });
      return [...of('halt'), ...of('note')]
        .map(({ type, detail, text }) => (detail ?? text).includes('with interrupts off') && type)
        .join();
    });
    expect(outcomes).to.deep.equal(['halt', 'halt', 'halt', '', '', 'note']);
  });
});

describe("the Nano 33 BLE's limits", () => {
  const FATAL = {
    'a fifth PWM pin': ['PWM for 4 pins', 'analogWrite(pin++, 0); say(pin);', '6'],
    'a ninth interrupt': ['for 8 pins', 'attachInterrupt(pin++, [] {}, FALLING); say(pin);', '10'],
  };
  for (const [name, [reason, loop, lastLine]] of Object.entries(FATAL)) {
    it(`halts it at ${name}`, async () => {
      const { lines, of } = await playParts({ globals: 'int pin = 2;', loop });
      expect(lines.at(-1)).to.equal(lastLine);
      expect(of('halt')[0]).to.include({ reason: 'crash', line: 4 });
      expect(of('halt')[0].detail).to.include(reason);
    });
  }

  it('lose the heap to tone(), sooner where variables have taken most of the RAM', async () => {
    const globals = 'volatile char big[200000];';
    const [halt] = (await playParts({ globals, loop: 'tone(5, 440 + big[9]);' })).of('halt');
    expect(halt).to.include({ reason: 'memory', line: 4 });
    expect(Number(/tone\(\).* (\d+) calls/.exec(halt.detail)[1])).to.be.within(1600, 1840);
  });

  it('are 960 kB of flash for constants, and 224 kB of RAM for variables', async () => {
    const errorOf = async (parts) =>
      (await buildText(sketchOf(parts))).event.diagnostics[0].message;
    const constants = { globals: 'const byte t[990000] = {1};', loop: 'say(t[millis()]);' };
    expect(await errorOf(constants)).to.include("do not fit in the board's flash");
    const variables = { globals: 'byte t[230000];', loop: 'say(t[millis()]++);' };
    expect(await errorOf(variables)).to.include("do not fit in the board's memory");
  });
});

describe('what the cores do besides', () => {
  it('ends delay() on a tick', async () => {
    const setup =
      'delayMicroseconds(600); long at = millis(); delay(5); long us = micros(); say(us - at * 1000);';
    expect((await playParts({ setup })).lines).to.deep.equal(['5020']);
  });

  it('gives a note, and no halt, for what has not been seen in the sources', async () => {
    const played = await playParts({
      setup: 'analogWrite(2, 9); digitalWrite(2, LOW);',
      loop: 'Serial1.end(); say(1);',
    });
    expect(played.of('halt')).to.deep.equal([]);
    expect(played.drives.at(-1)).to.include({ drive: 'low' });
    const [pwm, print, ...more] = notesOf(played);
    expect(pwm).to.include('sample.ino:3').and.include('digitalWrite() after analogWrite()');
    expect(print).to.include('sample.ino:4').and.include('before its begin()');
    expect(more).to.deep.equal([]);
  });

  it("lets a XIAO's analogRead(A0) take D0 over, until the next pinMode()", async () => {
    const played = await playParts(
      {
        setup: `pinMode(D0, INPUT_PULLUP); say(digitalRead(D0)); analogRead(A0); say(digitalRead(D0));
          pinMode(D0, OUTPUT); analogRead(A0); digitalWrite(D0, HIGH); pinMode(D0, OUTPUT); digitalWrite(D0, HIGH);`,
      },
      { board: 'xiao-esp32c3' },
    );
    expect(played.lines).to.deep.equal(['1', '0']);
    expect(played.drives.map(({ drive }) => drive).join()).to.equal(
      'pull-up,floating,low,floating,low,high',
    );
    expect(notesOf(played).join()).to.include('analogRead() of D0');
  });

  it('reports a variable with no value where it is read, and only if it is', async () => {
    const { of } = await playParts({
      globals: 'void never() { int a; say(a); }',
      setup: 'int later; if (millis()) later = 1; say(later);',
      loop: 'say("é"); for (int i; i < 3; i++) say(1);',
    });
    expect(of('unset-read')).to.have.length(1);
    expect(of('unset-read')[0]).to.include({ line: 4, detail: 'i is used before it has a value' });
  });
});

describe("mbed's classes", () => {
  const MBED = '#include <mbed.h>\nusing namespace mbed; using namespace std::chrono_literals;';

  it('keep time: a Ticker without drift, a Timeout once, and a Timer while it runs', async () => {
    const { lines, drives, of } = await playParts(
      {
        globals: `${MBED} Ticker ticker; Timeout timeout; Timer timer; DigitalOut led(P1_11);`,
        setup: `ticker.attach([] { led = !led; }, 10ms); timeout.attach(callback(&ticker, &Ticker::detach), 505ms);
          delay(7); timer.start(); rtos::ThisThread::sleep_for(30ms); timer.stop(); delay(9);
          say(timer.elapsed_time() > 29ms && timer.elapsed_time() < 31ms);`,
      },
      { untilUs: 700e3 },
    );
    expect(lines).to.deep.equal(['1']);
    expect(drives.filter(({ pin }) => pin === 2)).to.have.length(51);
    expect(drives.at(-1).us - drives[1].us).to.be.closeTo(490e3, 20);
    expect(of('delay').find(({ ms }) => ms === 7)).to.include({ line: 5 });
  });

  it('make and time a pulse to the microsecond, whatever a core call takes', async () => {
    const { lines, drives } = await playParts(
      {
        globals: `${MBED} Timeout timeout; DigitalOut servo(P1_11);`,
        setup: `servo = 1; delayMicroseconds(700); delayMicroseconds(303); servo = 0;
          pinMode(8, INPUT_PULLUP); say(pulseIn(8, LOW)); say(pulseIn(8, LOW, 500));
          timeout.attach_us([] { servo = !servo; }, 1472 - 15); servo = !servo;`,
        loop: 'millis();',
      },
      { untilUs: 100e3, presses: [[8, 50e3, 50_583]] },
    );
    const [a, b, c, d] = drives
      .filter(({ pin }) => pin === 2)
      .slice(1)
      .map(({ us }) => us);
    expect([b - a, d - c, ...lines]).to.deep.equal([1003, 1472, '583', '0']);
  });

  it("work pins by the chip's own names, and sleep as delay() does", async () => {
    const { lines, drives, of } = await playParts(
      {
        globals: `${MBED} InterruptIn button(digitalPinToPinName(8)); DigitalIn other(p27); PwmOut pwm(P1_12);`,
        setup: `button.fall([] { say("down"); }); button.rise([] { say("up"); }); say(other.read());
          pwm.period_ms(4); pwm = 0.25; digitalWrite(LED_RED, HIGH);`,
        loop: 'rtos::ThisThread::sleep_for(1s);',
      },
      PRESS,
    );
    expect(lines).to.deep.equal(['1', 'down', 'up']);
    expect(drives.at(-2)).to.include({ pin: 3, periodUs: 4000, highUs: 1000 });
    expect(drives.at(-1)).to.include({ pin: 22, drive: 'high' });
    expect(of('delay')[0]).to.include({ ms: 1000, line: 6 });
  });
});

describe('the buses and EEPROM', () => {
  it('finds nothing on Wire or SPI where the bench has no devices', async () => {
    const { lines } = await playParts({
      globals: '#include <Wire.h>\n#include <SPI.h>',
      setup: `Wire.begin(); Wire.beginTransmission(0x27); say(Wire.endTransmission());
        Wire.beginTransmission(0x27); Wire.write(0); say(Wire.endTransmission());
        say(Wire.requestFrom(0x27, 2)); say(Wire.read()); SPI.begin(); say(SPI.transfer(7));`,
    });
    expect(lines).to.deep.equal(['1', '2', '0', '-1', '0']);
  });

  it('has EEPROM on a XIAO, and none on the Nano 33 BLE', async () => {
    const parts = {
      globals: '#include <EEPROM.h>\n#include <Wire.h>\n#include <SPI.h>',
      setup: `EEPROM.begin(8); say(EEPROM.read(0)); EEPROM.put(4, 300); EEPROM.write(8, 1);
        say(EEPROM.readInt(4)); say(EEPROM.read(8)); Wire.begin(D4, D5); say(Wire.endTransmission());`,
    };
    const { lines } = await playParts(parts, { board: 'xiao-esp32c3' });
    expect(lines).to.deep.equal(['255', '300', '0', '2']);
    const { event } = await buildText(sketchOf(parts));
    expect(event.status).to.equal('failed');
    expect(event.hint).to.include('has no EEPROM.h');
  });

  it('keeps Preferences on a XIAO by their space, key and type, apart from the EEPROM', async () => {
    const parts = {
      globals: '#include <Preferences.h>\n#include <EEPROM.h>\nPreferences one, other;',
      setup: `say(one.putInt("n", 1)); say(one.begin("a", true)); one.begin("a"); other.begin("b");
        one.putString("s", "x"); one.putInt("n", -5); one.putString("s", String("longer")); other.putFloat("n", 1.5);
        say(one.getInt("n")); say(one.getUInt("n", 9)); say(one.getString("s")); say(other.getFloat("n"));
        say(one.putBool("sixteen-letters!", true)); one.clear(); say(one.isKey("n")); say(other.isKey("n"));
        EEPROM.begin(4096); say(EEPROM.read(0));`,
    };
    const { lines } = await playParts(parts, { board: 'xiao-esp32c3' });
    expect(lines.join(' ')).to.equal('0 0 -5 9 longer 1.50 0 0 1 255');
  });
});
