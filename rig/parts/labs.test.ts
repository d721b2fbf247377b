import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { fixturePath, PART_LABS } from '../../scripts/fixtures.ts';
import { labWith, runLab, sketchWith } from '../../testing/labs.ts';
import { scratch } from '../../testing/scratch.ts';
import { checkOf, idsWith, referenceWith, runVirtual } from '../../testing/verdicts.ts';
import { loadProfile } from '../cli/labs.ts';
import { wiringDiagram } from '../doctor/diagram.ts';
import { unplayableParts } from '../doctor/unplayable.ts';
import { wiringTable } from '../doctor/wiring-table.ts';
import { unansweredIn } from '../judge/lacks.ts';
import { wiringOf } from '../probe/wiring.ts';
import { formatResult } from '../report/terminal.ts';

const profileOf = (name) => loadProfile(PART_LABS[name]);
const resultOf = async (lab, fixture) =>
  (await runVirtual({ profile: profileOf(lab), sketch: fixturePath(fixture, lab) })).result;

describe('a lab with parts', () => {
  for (const name of Object.keys(PART_LABS)) {
    it(`passes its solution with a short spec: ${name}`, async () => {
      const profile = profileOf(name);
      const { result } = await runVirtual({ profile });
      expect(idsWith(result, 'pass'), result.summary).to.have.length(result.checks.length);
      const { length } = readFileSync(profile.specs[0], 'utf8').trimEnd().split('\n');
      expect(length).to.be.below(name === 'lcd-meter' ? 30 : 80);
    });
  }

  it('draws values, and not levels, beside a missed time', async () => {
    const profile = profileOf('barrier');
    const { result, trace } = await runVirtual({
      profile,
      sketch: fixturePath('one-way-only', 'barrier'),
    });
    const shown = formatResult(result, trace, { colour: false, columns: 100 });
    expect(shown).to.match(/arm servo +10° +│100°\n +range sonar +│28.5 cm +│3 cm\n/);
    expect(shown).not.to.include('Check that time');
  });

  it('says at what a value stayed', async () => {
    const spec = `describe('lab', () => {
      const r = scenario('s', async (board) => { await board.set('knob', 2); await board.wait('1 s'); await board.mark('m'); await board.wait('1 s'); });
      it('a: b', () => expect(r.slice('m').values('knob'), 'It must move.').to.have.lengthOf(1));
    });`;
    const { messages } = await runLab(spec);
    expect(messages[0]).to.match(/, nothing changed: the knob \w+ was at 2(\.0+)? V\.$/);
  });

  it('says what the display read', async () => {
    expect(checkOf(await resultOf('volume', 'no-commit'), 'saving.kept').message).to.match(
      /In "resets", at [\d.]+ s, the top row read "Volume 5" and the bottom row read "Saved"\.$/,
    );
  });

  for (const [lab, fixture, cause, words] of [
    ['barrier', 'arm-on-d8', 'wrong-pins', 'the arm servo is on D8, not D9'],
    ['barrier', 'trigger-for-echo', 'swapped-pins', 'is on D7, D6, not D6, D7 (trigger, echo)'],
    ['volume', 'other-address', 'wrong-pins', 'is at 0x3F, not 0x27. The rig changed its address'],
    ['lcd-meter', 'pins-reversed', 'swapped-pins', 'is on D12, D11, D2, D3, D4, D5, not'],
  ]) {
    it(`works round ${fixture}, and charges it once`, async () => {
      const result = await resultOf(lab, fixture);
      expect(idsWith(result, 'fail')).to.deep.equal(['wiring.pins']);
      expect(result.causes.map(({ id }) => id)).to.deep.equal([cause]);
      expect(result.causes[0].evidence).to.contain(words);
    });
  }

  it('shows how 5 V is kept from the board, and what needs the source', async () => {
    const [barrier, volume] = ['barrier', 'volume'].map(profileOf);
    expect(wiringTable(barrier, wiringOf(barrier)))
      .to.match(/4.7 kΩ +D9 +arm servo/)
      .and.to.contain('ECHO gives 5 V. Join it to D7 through 1 kΩ, with 2 kΩ from D7 to GND.');
    expect(wiringTable(volume, wiringOf(volume)))
      .to.match(/1 kΩ +D2 +knob encoder's B/)
      .and.to.contain('SDA is pulled up to 5 V. Join it to D4 through a level shifter.');
    expect(wiringDiagram(barrier, wiringOf(barrier))).to.contain('2 kΩ');
    expect(wiringDiagram(volume, wiringOf(volume))).to.contain('level shifter');
    expect(await unplayableParts(barrier, '--sketch')).to.contain(
      'a car waits: This bench cannot set a sensor.',
    );
    expect(await unplayableParts(volume, '--sketch')).to.contain('whatever reads the text display');
  });

  it('refuses a part that cannot be wired so, at its field', () => {
    for (const [signals, message] of [
      ['a: { kind: stepper, pin: D2 }', 'a.kind: must be lcd, oled, output,'],
      ['a: D2', 'signals.a: must be a part'],
      ['a: { kind: lcd }', 'signals.a: needs either i2c or pins'],
      ['a: { kind: lcd, i2c: 27 }', 'a.i2c: must be 0x20 to 0x27'],
      ['a: { kind: oled, i2c: 0x78 }', 'which a module prints as 0x78'],
      ['a: { kind: sonar, pins: { trigger: D2 } }', 'a.pins.echo: '],
      ['a: { kind: encoder, pins: { a: 2, b: d2 } }', 'a.pins.b: D2 is already the a encoder'],
      [
        'a: { kind: lcd, pins: { rs: 2, enable: 3, data: [4, 5, 6, 77] } }',
        'data.3: the Arduino Nano 33 BLE has no pin D77',
      ],
      ['a: { kind: Servo, pin: A4 }, b: { kind: oled }', "a.pin: A4 is already I2C's SDA"],
      [
        'a: { kind: oled }, b: { kind: lcd, i2c: 0x3c }',
        "b.i2c: is already the a display's address",
      ],
    ]) {
      const folder = scratch({ 'lab.yaml': `board: nano33ble\nsignals: { ${signals} }` });
      expect(() => loadProfile(join(folder, 'lab.yaml')), signals).to.throw(message);
    }
  });
});

describe('the value of an output', () => {
  const dimmed = (spec: string, loop: string) =>
    runLab(
      `const r = scenario('s', async (board) => { await board.wait('503 ms'); await board.mark('m'); await board.wait('504 ms'); });
      describe('lab', () => it('dim: x', () => { ${spec} }));`,
      { sketch: sketchWith(loop) },
    );

  it('is the duty of PWM that is made by hand, whatever its phase', async () => {
    const { statuses, messages } = await dimmed(
      `for (const at of ['m', r.at('m'), undefined]) expect(r.value('lamp', at)).to.be.closeTo(0.25, 0.01);
      expect(r.value('lamp', r.pulses('lamp')[20].on)).to.equal(1);`,
      'digitalWrite(2, micros() % 10000 < 2500);',
    );
    expect(statuses, messages[0]).to.deep.equal({ 'lab.dim': 'pass' });
  });

  it('is its level in a blink that an eye follows, and once the PWM has stopped', async () => {
    const { statuses, messages } = await dimmed(
      `expect([r.value('lamp', 'm'), r.value('lamp')]).to.deep.equal([1, 0]);`,
      'digitalWrite(2, millis() < 600 ? millis() % 100 < 50 : millis() < 1000 && millis() % 2);',
    );
    expect(statuses, messages[0]).to.deep.equal({ 'lab.dim': 'pass' });
  });
});

describe('a sketch that asks for a device which the bench lacks', () => {
  it('is failed only for what came before, and the device is named', async () => {
    const asks =
      'delay(2000); Wire.begin(); Wire.beginTransmission(0x76); if (Wire.endTransmission()) while (true) {}';
    const sketch = `#include <Wire.h>${sketchWith('digitalWrite(2, HIGH);', asks)}`;
    const spec = (early: boolean) => `describe('lab', () => {
      const r = scenario('boot', async (board) => { await board.wait('1 s'); await board.mark('m'); await board.wait('6 s'); });
      it('early: dark', () => expect(r.value('lamp', 'm')).to.equal(${Number(!early)}));
      it('late: lit', () => expect(r.value('lamp')).to.equal(1));
    });`;
    const { result, statuses } = await runLab(spec(true), { sketch });
    expect([result.verdict, result.mark.mark]).to.deep.equal(['inconclusive', undefined]);
    expect(statuses).to.deep.equal({ 'lab.early': 'pass', 'lab.late': 'inconclusive' });
    expect(result.causes.map(({ id, evidence }) => [id, evidence])).to.deep.equal([
      [
        'missing-device',
        'The sketch at lab.ino:2 asked for a device at 0x76 on I2C (SDA on A4), usually a pressure sensor, which the virtual bench lacks.',
      ],
    ]);
    expect(result.notes).not.to.include(result.causes[0].evidence);
    const other = await runLab(spec(false), { sketch });
    expect(other.statuses).to.deep.equal({ 'lab.early': 'fail', 'lab.late': 'inconclusive' });
  });

  it('is not failed in a game either', async () => {
    const asks = 'Wire.begin(); while (!Wire.requestFrom(0x3c, 1)) delay(10);';
    const sketch = referenceWith(['void setup() {', `#include <Wire.h>\nvoid setup() { ${asks}`]);
    const { result } = await runVirtual({ sketch, plan: 'quick' });
    expect([result.verdict, result.causes[0].id]).to.deep.equal(['inconclusive', 'missing-device']);
    expect(result.causes[0].evidence).to.contain('usually an OLED');
  });

  it('has not asked for one by scanning the bus, or by trying the addresses of a part that is there', () => {
    const profile = { ...loadProfile(labWith('')), signals: profileOf('volume').signals };
    const unanswered = (...addresses) =>
      unansweredIn(
        addresses.map((address, us) => ({
          type: 'i2c',
          us,
          address,
          signal: address === 0x27 ? 'text' : undefined,
        })),
        profile,
      ).map(({ address, isScan }) => (isScan ? 'any' : address));
    const all = Array.from({ length: 120 }, (_, at) => at + 1);
    expect(unanswered(...all)).to.deep.equal([]);
    expect(unanswered(...all.slice(50))).to.deep.equal(['any']);
    expect(unanswered(0x3f, 0x27)).to.deep.equal([]);
    expect(unanswered(0x68, 0x27)).to.deep.equal([0x68]);
  });
});
