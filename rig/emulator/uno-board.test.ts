import { rejects } from 'node:assert/strict';
import { join } from 'node:path';
import { expect } from 'chai';
import { runEmulated } from '../../testing/emulated-run.ts';
import { scratch } from '../../testing/scratch.ts';
import { loadProfile } from '../cli/labs.ts';
import { probeModel } from '../probe/model.ts';
import { wiringOf } from '../probe/wiring.ts';

const LAB = scratch({
  'lab.yaml': `{ format: 2, board: uno, sketch: lab.ino, specs: [lab.spec.js], console: { port: Serial, baud: 9600 },
    signals: { lamp: { kind: output, pin: D13 }, key: { kind: button, pin: D8 } } }`,
  'lab.ino': `void setup() { Serial.begin(9600); pinMode(13, OUTPUT); pinMode(8, INPUT_PULLUP); Serial.println("HELLO"); }
    void loop() { digitalWrite(13, !digitalRead(8)); if (Serial.available()) Serial.println(Serial.read()); }`,
  'lab.spec.js': `import { expect } from 'chai';
    import { scenario } from 'simon-rig';
    const pressed = scenario('a press', async (board) => {
      await board.line('HELLO'); await board.press('key'); await board.wait('200 ms');
    });
    const typed = scenario('a letter', async (board) => {
      await board.line('HELLO'); await board.send('A'); await board.wait('200 ms');
    });
    describe('lab', () => {
      it('lamp: one press is one pulse', () => { expect(pressed.pulses('lamp')).to.have.lengthOf(1); });
      it('echo: it prints the code', () => { expect(typed.lines('65')).to.have.lengthOf(1); });
    });`,
});

describe('an Uno on the emulated bench', () => {
  const profile = loadProfile(join(LAB, 'lab.yaml'));
  const statuses = async (options) => {
    const { result, trace } = await runEmulated({ profile, ...options });
    const resets = trace.events.flatMap((event) => (event.type === 'reset' ? event.how : []));
    return { resets, ...Object.fromEntries(result.checks.map(({ id, status }) => [id, status])) };
  };

  it("is heard on its TX wire, and its bootloader's flashes of D13 are passed over", async () => {
    expect(await statuses({})).to.include({ 'lab.lamp': 'pass', 'lab.echo': 'inconclusive' });
  });

  it('is typed into, and reset, through its USB port', async () => {
    const found = await statuses({ console: true, rewiring: { console: null, reset: null } });
    expect(found).to.deep.include({
      resets: ['port', 'port'],
      'lab.lamp': 'pass',
      'lab.echo': 'pass',
    });
  });

  it('is refused a 3.3 V probe', async () => {
    expect(() => wiringOf(profile, probeModel('pico'))).to.throw(/5 V, which would kill/);
    expect(wiringOf(profile, probeModel('mega')).console).to.be.a('number');
    await rejects(runEmulated({ profile, probe: 'nano33ble' }), /5 V, which would kill/);
  });
});
