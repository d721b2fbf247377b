import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../../testing/scratch.ts';
import { runVirtual } from '../../../testing/verdicts.ts';
import { loadProfile } from '../../cli/labs.ts';

async function resultOf(yaml: string, play: string, checks: string[], sketch: string) {
  const folder = scratch({
    'lab.yaml': `format: 2\nsketch: lab.ino\nspecs: [lab.spec.js]\n${yaml}`,
    'lab.ino': sketch,
    'lab.spec.js': `import { expect } from 'chai'; import { scenario } from 'simon-rig';
      const r = scenario('s', async (board) => { await board.ready(); ${play}; await board.wait('500 ms'); });
      describe('lab', () => { ${checks.map((check, at) => `it('c${at}: x', () => ${check});`).join('\n')} });`,
  });
  return (await runVirtual({ profile: loadProfile(join(folder, 'lab.yaml')) })).result;
}

const charged = ({ mark }) => mark.losses.map(({ cause }) => cause);

describe('a knob that turns a servo and dims a lamp', () => {
  const knob = (board: string, [pot, arm, lamp]: string[], setup = '') =>
    resultOf(
      `board: ${board}
signals: { pot: { kind: analog, pin: A0 }, arm: { kind: servo, pin: D9 }, lamp: { kind: output, pin: D10 } }`,
      `await board.wait('500 ms'); await board.mark('low'); await board.set('pot', 3.3)`,
      [
        `expect(r.value('arm', 'low')).to.be.closeTo(0, 5)`,
        `expect(r.value('arm')).to.be.closeTo(180, 5)`,
        `expect(r.value('lamp', 'low')).to.equal(0)`,
        `expect(r.value('lamp')).to.equal(1)`,
      ],
      `void setup() { ${setup} analogReadResolution(8); pinMode(${arm}, OUTPUT); pinMode(${lamp}, OUTPUT); }
      void loop() {
        int level = analogRead(${pot});
        analogWrite(${lamp}, level);
        digitalWrite(${arm}, HIGH); delayMicroseconds(map(level, 0, 255, 544, 2400)); digitalWrite(${arm}, LOW);
        delay(18);
      }`,
    );

  for (const [board, setup] of [
    ['nano33ble', 'randomSeed(analogRead(A3));'],
    ['xiao-esp32c3', ''],
  ]) {
    it(`is worked round where a ${board} reads another analog pin`, async () => {
      const result = await knob(board, ['A1', 'D9', 'D10'], setup);
      expect(charged(result)).to.deep.equal(['wrong-pins']);
      expect(result.causes[0].evidence).to.match(/the pot input is on [AD]1, not [AD]0/);
    });
  }

  it('is worked round where the servo and the lamp are swapped', async () => {
    expect(charged(await knob('nano33ble', ['A0', 'D10', 'D9']))).to.deep.equal(['swapped-pins']);
  });
});

describe('a sketch that speaks only when it is spoken to', () => {
  for (const [port, setup, cause] of [
    ['Serial', 'Serial.begin(9600);', 'wrong-serial-port'],
    ['Serial1', 'Serial1.begin(115200);', 'wrong-baud'],
    ['Serial1', '', 'no-serial-begin'],
  ]) {
    it(`is worked round for ${cause}`, async () => {
      const result = await resultOf(
        'board: nano33ble\nconsole: { port: Serial1, baud: 9600 }\nsignals: { lamp: { kind: output, pin: D2 } }',
        `await board.send('?')`,
        [`expect([...r.bytes()]).to.deep.equal([7])`],
        `void setup() { ${setup} }\nvoid loop() { if (${port}.read() == '?') ${port}.write(7); }`,
      );
      expect(charged(result)).to.deep.equal([cause]);
    });
  }
});

describe('a sketch on I2C', () => {
  const thermostat = (setup: string, address: string) =>
    resultOf(
      'board: nano33ble\nsignals: { heat: { kind: device, i2c: 0x48 }, lamp: { kind: output, pin: D2 } }',
      `await board.set('heat', { 0: 30 })`,
      [`expect(r.value('lamp')).to.equal(1)`],
      `#include <Wire.h>
      void setup() { ${setup} pinMode(2, OUTPUT); }
      void loop() { Wire.requestFrom(${address}, 1); digitalWrite(2, Wire.read() == 30); }`,
    );

  it("is worked round at another address that a device's pins could choose", async () => {
    const result = await thermostat('Wire.begin();', '0x49');
    expect(charged(result)).to.deep.equal(['wrong-pins']);
    expect(result.causes[0].title).to.equal('The sketch uses the wrong I2C address');
  });

  it('is told that it never began the bus', async () => {
    expect((await thermostat('', '0x48')).notes).to.deep.equal([
      'In the sketch at lab.ino:3, a call on I2C before Wire.begin() reaches no device.',
    ]);
  });

  it('is not said to do nothing where it calls a display that stays blank', async () => {
    const result = await resultOf(
      'board: nano33ble\nsignals: { screen: { kind: oled } }',
      '',
      [`expect(r.value('screen').pixel(0, 0)).to.equal(true)`],
      `#include <Wire.h>
      void setup() { Wire.begin(); Wire.beginTransmission(0x3c); Wire.write(0); Wire.write(0xaf); Wire.endTransmission(); }
      void loop() {}`,
    );
    expect(result.causes[0].title).to.equal('The screen display stays blank');
  });
});
