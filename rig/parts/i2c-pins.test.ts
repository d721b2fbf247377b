import { expect } from 'chai';
import { runLab } from '../../testing/labs.ts';

const BY_HAND = `
const int DATA = PIN_DATA, CLOCK = PIN_DATA + 1;
void up(int pin) { pinMode(pin, INPUT); }
void down(int pin) { pinMode(pin, OUTPUT); digitalWrite(pin, LOW); }
bool clock1(bool high) { high ? up(DATA) : down(DATA); up(CLOCK); bool seen = digitalRead(DATA); down(CLOCK); return seen; }
void start() { up(DATA); up(CLOCK); down(DATA); down(CLOCK); }
void stop() { down(DATA); up(CLOCK); up(DATA); }
bool send(byte value) { for (int n = 7; n >= 0; n--) clock1(value >> n & 1); return !clock1(true); }
byte fetch(bool more) { byte value = 0; for (int n = 0; n < 8; n++) value = value << 1 | clock1(true); clock1(!more); return value; }
void loop() {}`;

function byHand(board: string, part: string, setup: string, play: string, check: string) {
  const yaml = `board: ${board}\nsketch: lab.ino\nspecs: [lab.spec.js]\nsignals: { chip: ${part} }`;
  return runLab(
    `const r = scenario('s', async (board) => { ${play}; await board.wait('1 s'); });
    describe('lab', () => it('chip: x', () => { ${check} }));`,
    {
      sketch: `#define PIN_DATA ${board === 'nano33ble' ? 'A4' : 'D4'}${BY_HAND}\nvoid setup() { delay(10); ${setup} }`,
      files: { 'lab.yaml': yaml },
    },
  );
}

describe('I2C that a sketch makes by hand', () => {
  for (const board of ['nano33ble', 'xiao-esp32c3']) {
    it(`reads and writes a device, with its acknowledgements, on a ${board}`, async () => {
      const { statuses, messages } = await byHand(
        board,
        '{ kind: device, i2c: 0x48 }',
        `start(); bool isTaken = send(0x90) && send(3);
        start(); send(0x91); byte first = fetch(true), second = fetch(false); stop();
        start(); send(0x90); send(9); send(second); send(first); send(isTaken); stop();`,
        `await board.set('chip', { 3: [0x59, 0x82] })`,
        `expect(r.value('chip')).to.deep.equal({ 3: [0x59, 0x82], 9: [0x82], 10: [0x59], 11: [1] });`,
      );
      expect(statuses, messages[0]).to.deep.equal({ 'lab.chip': 'pass' });
    });
  }

  it("can pass a check of an OLED, and not fail one, since its frames take far longer than a board's", async () => {
    for (const [command, status] of [
      ['0xa5', 'pass'],
      ['0xa4', 'inconclusive'],
    ]) {
      const { statuses } = await byHand(
        'nano33ble',
        '{ kind: oled }',
        `start(); for (byte each : {0x78, 0, 0x8d, 0x14, 0xaf, ${command}}) send(each); stop();`,
        '',
        `expect(r.value('chip').pixel(0, 0)).to.equal(true);`,
      );
      expect(statuses).to.deep.equal({ 'lab.chip': status });
    }
  });
});
