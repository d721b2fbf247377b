import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { runEmulated } from '../../testing/emulated-run.ts';
import { scratch } from '../../testing/scratch.ts';
import { checkOf, runVirtual } from '../../testing/verdicts.ts';
import { loadProfile } from '../cli/labs.ts';
import { rejudge } from '../run/rejudge.ts';

/** Each case is a scenario's steps, the body of a check on its recording `r`, and the scenario's options. */
function labOf(yaml: string, sketch: string, cases: Record<string, string[]>) {
  const checks = Object.values(cases).map(
    ([steps, body, options = '{}'], at) =>
      `{ const r = scenario('s${at}', async (board) => { ${steps} }, ${options}); it('c${at}: holds', () => { ${body} }); }`,
  );
  const spec = `import { expect } from 'chai'; import { around, atMost, measure, scenario } from 'simon-rig';
    const just = (changes) => changes.map(({ value, text }) => value ?? text);
    describe('lab', () => { ${checks.join('\n')} });`;
  const files = {
    'lab.yaml': `${yaml}\nsketch: lab.ino\nspecs: [lab.spec.js]`,
    'lab.ino': sketch,
    'lab.spec.js': spec,
  };
  return loadProfile(join(scratch(files), 'lab.yaml'));
}

/** One run, and a test for each case. */
function testCases(cases: Record<string, string[]>, play: () => Promise<object>) {
  const played = {};
  before(async () => Object.assign(played, await play()));
  Object.keys(cases).forEach((title, at) =>
    it(title, () => {
      const { status, message } = checkOf(played.result, `lab.c${at}`);
      expect(status, message).to.equal(title.startsWith('cannot') ? 'inconclusive' : 'pass');
    }),
  );
  return played;
}

describe('a scenario on the virtual bench', () => {
  const yaml = `board: xiao-esp32c3
console: { port: Serial, baud: 115200 }
signals:
  lamp: { kind: output, pin: D1 }
  data: { kind: output, pin: D10 }
  clock: { kind: output, pin: D8 }
  key: { kind: button, pin: D3 }
  knob: { kind: analog, pin: A0 }
  chip: { kind: device, i2c: 0x48 }
  arm: { kind: servo, pin: D2 }`;
  const sketch = `#include <EEPROM.h>
    #include <SPI.h>
    #include <Wire.h>
    void gap(int us) { digitalWrite(D1, LOW); delayMicroseconds(us); digitalWrite(D1, HIGH); }
    void setup() {
      Serial.begin(115200); Wire.begin(); EEPROM.begin(2);
      for (int pin : {D1, D10, D8}) pinMode(pin, OUTPUT);
      pinMode(D3, INPUT_PULLUP);
      Serial.println(EEPROM.read(0) + EEPROM.read(1));
      delay(300);
    }
    void loop() {
      switch (Serial.read()) {
        case 'k': Serial.println(digitalRead(D3) ? -1 : analogRead(A0) / 1000); break;
        case 'e': EEPROM.write(0, 7); EEPROM.commit(); EEPROM.write(1, 9); digitalWrite(D1, HIGH); break;
        case 'm': Serial.println(millis()); Serial.println(micros()); break;
        case 'b': for (int n = 0; n < 20; n++) { Serial.write(0xf0 + n); delay(50); } break;
        case 0xfe: Serial.write(0xfe); break;
        case 's': shiftOut(D10, D8, MSBFIRST, 0xa5); break;
        case 'p': SPI.begin(); SPI.transfer(0xa5); break;
        case 'g': digitalWrite(D1, HIGH); delay(99); gap(600); delay(99); gap(1); gap(1); delay(99); digitalWrite(D1, LOW); break;
        case 'f': analogWrite(D1, 40); delay(200); analogWrite(D1, 0); break;
        case 'a': ledcAttach(D2, 50, 14); ledcWrite(D2, 1206); break;
        case 'i': {
          unsigned long us = micros();
          Wire.requestFrom(0x48, 2); Serial.println((micros() - us) / 100); Serial.println(Wire.read() + Wire.read());
          Wire.beginTransmission(0x48); Wire.write(5); Wire.write(6); Wire.endTransmission();
        }
      }
    }`;
  const sending = (key: string) =>
    `await board.ready(); await board.mark('m'); await board.send('${key}'); await board.wait('1.2 s');`;
  const shifted = `const rises = r.pulses('clock').map(({ on }) => on.us);
    expect(rises.map((us) => +r.edges('data').findLast((edge) => edge.us <= us).on).join('')).to.equal('10100101');`;
  const cases = {
    'waits until setup() has returned': [
      `await board.ready(); await board.mark('m'); await board.ready(); await board.mark('n');`,
      `expect(r.at('m').us - r.start.us).to.be.within(329e3, 331e3); expect(r.at('n')).to.deep.equal(r.at('m'));`,
    ],
    'holds a button while it turns a knob, and may leave it down': [
      `await board.ready(); await board.down('key', { bounce: '3 ms' }); await board.mark('m'); await board.down('key');
       for (const volts of [1, 2]) { await board.set('knob', volts); await board.send('k'); await board.wait('9 ms'); }
       await board.up('key'); await board.press('key'); await board.send('k'); await board.wait('9 ms'); await board.down('key');`,
      `expect(just(r.lines())).to.deep.equal(['510', '1', '2', '-1']);
       expect(r.presses('key').map(({ up }) => !up)).to.deep.equal([false, false, true]);
       expect(r.presses('key')[0].down).to.deep.equal(r.at('m'));
       expect([just(r.values('knob')), r.value('knob', 'm'), r.value('knob'), r.value('key', 'm')]).to.deep.equal([[1, 2], 1, 2, true]);`,
    ],
    'keeps what was committed to EEPROM, the parts and unread lines over a reset': [
      `await board.ready(); await board.set('knob', 2); await board.down('key'); await board.send('e'); await board.wait('9 ms');
       await board.mark('m'); await board.reset(); await board.line('510'); await board.line('262'); await board.ready(); await board.send('k'); await board.line('2');`,
      `expect(just(r.lines())).to.deep.equal(['510', '262', '2']); expect(r.pulses('lamp')[0].off.us).to.be.closeTo(r.at('m').us, 20);`,
    ],
    'starts with a blank EEPROM, and every button up': [
      sending('k'),
      `expect(just(r.lines())).to.deep.equal(['510', '-1']);`,
    ],
    'has millis() and micros() wrap': [
      `await board.wait('900 ms'); await board.send('m'); await board.wait('300 ms'); await board.send('m'); await board.wait('9 ms');`,
      `const [, ...times] = just(r.lines()).map(Number);
       [2 ** 32 - 100, 2 ** 32 - 1e5, 200, 2e5].forEach((due, at) => expect(times[at]).to.be.closeTo(due, at % 2 ? 500 : 1));`,
      `{ rolloverAfter: '1 s' }`,
    ],
    'sends and gets bytes that are no text, each in its slice': [
      `await board.ready(); await board.mark('m'); await board.send(Uint8Array.of(0xfe, 0x62)); await board.wait('125 ms'); await board.mark('n'); await board.wait('100 ms');`,
      `expect(r.slice('m', 'n').bytes()).to.deep.equal(Uint8Array.of(0xfe, 0xf0, 0xf1, 0xf2));
       expect([...r.slice('n').bytes()]).to.deep.equal([0xf3, 0xf4]);`,
    ],
    'draws numbers that a check finds again': [
      `for (let n = 0; n < 30; n++) await board.set('knob', board.random(1, 3));`,
      `expect(r.randoms()).to.deep.equal(just(r.values('knob'))); expect(new Set(r.randoms()).size).to.equal(3);`,
    ],
    'sees all eight clock pulses of shiftOut()': [sending('s'), shifted],
    'sees those of SPI': [sending('p'), shifted],
    'does not take a gap that no eye sees for the end of a pulse': [
      `await board.ready(); await board.send('g'); await board.until('lamp', 'on'); await board.until('lamp', 'off'); await board.mark('m');`,
      `expect(r.pulses('lamp')).to.have.lengthOf(1); expect(r.pulses('lamp')[0].off).to.deep.equal(r.at('m')); expect(r.edges('lamp')).to.have.lengthOf(8);`,
    ],
    'does not take one of PWM for it': [
      `await board.ready(); await board.send('f'); await board.until('lamp', 'on'); await board.until('lamp', 'off'); await board.mark('m');`,
      `measure('It lasted', r.pulses('lamp')[0].on, r.at('m'), around('200 ms'));`,
    ],
    "gives a servo's angle once it has pulses": [
      sending('a'),
      `expect([r.value('arm', 'm'), r.value('arm')]).to.deep.equal([undefined, 90]); measure('It moved after', r.at('m'), r.values('arm')[0], atMost('1 ms'));`,
    ],
    "puts a device on I2C, which takes the bus's time": [
      `await board.set('chip', { 0: [40, 2] }); ${sending('i')}`,
      `expect(just(r.lines())).to.deep.equal(['510', '3', '42']); expect(r.value('chip')).to.deep.equal({ 0: [40, 2], 5: [6] });`,
    ],
    'may act too early': [
      `await board.send('k'); await board.wait('1 s');`,
      `expect(just(r.lines())).to.deep.equal(['510']);`,
    ],
  };
  const [profile, outDir] = [labOf(yaml, sketch, cases), scratch()];
  const played = testCases(cases, () => runVirtual({ profile, outDir }));

  it('says that it acted during setup()', () => {
    expect(played.result.notes.join()).to.contain(
      'the rig typed after 0 ms, during setup(), which returned after 330 ms',
    );
  });

  it('is judged the same from its trace, and has its parts in the VCD', async () => {
    const { result } = await rejudge(join(outDir, 'trace.jsonl'), { profile });
    expect(result).to.deep.equal(played.result);
    expect(readFileSync(join(outDir, 'trace.vcd'), 'utf8'))
      .to.match(/\$var real 64 (\w) arm [^]*\nr90 \1\n/)
      .and.to.match(/\$var string 1 (~\w) chip [^]*\ns0x00:\\0400x28\\0400x02 \1\n/);
  });
});

describe('a scenario through the emulated probe', () => {
  const yaml = `board: nano33ble
console: { port: Serial1, baud: 115200 }
signals:
  arm: { kind: servo, pin: D2 }
  horn: { kind: buzzer, pin: D3 }
  key: { kind: button, pin: D4 }
  knob: { kind: encoder, pins: { a: D5, b: D6 } }
  text: { kind: lcd, i2c: 0x27 }
  range: { kind: sonar, pins: { trigger: D7, echo: D8 } }`;
  const sketch = `#include <mbed.h>
    mbed::PwmOut arm(digitalPinToPinName(2));
    int count, shown = -9; bool wasDown;
    void setup() {
      Serial1.begin(115200); pinMode(4, INPUT_PULLUP); pinMode(5, INPUT); pinMode(6, INPUT);
      attachInterrupt(5, [] { count += digitalRead(6) ? 1 : -1; }, FALLING);
      Serial1.println("READY");
    }
    void loop() {
      if (count != shown) arm.pulsewidth_us(1472 + 103 * (shown = count));
      bool isDown = !digitalRead(4);
      if (isDown != wasDown) (wasDown = isDown) ? tone(3, 880) : noTone(3);
      delay(1);
    }`;
  const cases = {
    'holds a button while it turns an encoder, resets, and follows a servo and a buzzer': [
      `await board.ready(); await board.down('key'); await board.set('knob', 2); await board.wait('200 ms'); await board.mark('m');
       await board.up('key'); await board.set('knob', 1); await board.wait('200 ms'); await board.mark('n');
       await board.reset(); await board.ready(); await board.down('key'); await board.wait('300 ms');`,
      `[['m', 110], ['n', 100], [undefined, 90]].forEach(([at, due]) => expect(r.value('arm', at)).to.be.closeTo(due, 1));
       expect(r.lines('READY')).to.have.lengthOf(2); expect(r.values('horn')).to.have.lengthOf(3);
       expect(r.value('horn', 'm')).to.be.closeTo(880, 3); expect(r.value('knob')).to.equal(1);
       measure('It stopped after', r.presses('key')[0].up, r.values('horn')[1], around('0 ms'));`,
    ],
    'cannot read a display': [``, `expect(r.value('text')).to.deep.equal(['', '']);`],
    'cannot set a sensor': [
      `await board.set('range', 9);`,
      `expect(r.value('range')).to.equal(9);`,
    ],
    'cannot have millis() wrap': [
      ``,
      `expect(r.lines()).to.be.an('array');`,
      `{ rolloverAfter: '1 s' }`,
    ],
  };
  testCases(cases, () => runEmulated({ profile: labOf(yaml, sketch, cases) }));
});
