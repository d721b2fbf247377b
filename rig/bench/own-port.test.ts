import { expect } from 'chai';
import { runEmulated } from '../../testing/emulated-run.ts';
import { labOf } from '../../testing/lab-of.ts';
import { loadProfile } from '../cli/labs.ts';

const spec = `
  import { expect } from 'chai';
  import { atMost, measure, scenario } from 'simon-rig';
  const run = scenario('a command', async (board) => {
    await board.line('READY', '1 s');
    await board.send('ON\\n');
    await board.mark('sent');
    await board.wait('400 ms');
  });
  describe('lab', () => {
    it('ready: once', () => expect(run.lines('READY')).to.have.lengthOf(1));
    it('answer: OK', () => expect(run.slice('sent').lines('OK')).to.have.lengthOf(1));
    it('lamp: soon', () => measure('On after', run.at('sent'), run.pulses('lamp')[0]?.on, atMost('100 ms')));
  });`;

const WAITS = 'while (!Serial);';

async function runOn(board, { before = WAITS, ready = 'READY', each = '', lagMs = 0, ...bench }) {
  const sketch = `
    void setup() { pinMode(D2, OUTPUT); Serial.begin(115200); ${before} Serial.println("${ready}"); }
    void loop() {
      ${each}
      if (Serial.read() != '\\n') return;
      Serial.println("OK"); delay(${lagMs}); digitalWrite(D2, HIGH);
    }`;
  const signals = { lamp: { kind: 'output', pin: 'D2' } };
  const console = { port: 'Serial', baud: 115200 };
  const { result, truth } = await runEmulated({
    profile: labOf(signals, { board, console, spec, sketch }),
    ...bench,
  });
  const statuses = result.checks.filter(({ id }) => /^lab/.test(id)).map(({ status }) => status);
  return { ...result, statuses: statuses.join(' '), truth };
}

describe("a lab whose console is the board's own USB port", () => {
  for (const board of ['nano33ble', 'xiao-esp32c3']) {
    for (const isWindows of [false, true]) {
      it(`gets a ${board}'s first line after a reset, and types${isWindows ? ', on Windows' : ''}`, async () => {
        const { statuses, summary } = await runOn(board, { isWindows });
        expect(statuses, summary).to.equal('pass pass pass');
      });
    }
  }

  it('fails a late answer, and the wrong first line of a sketch that waits for the port', async () => {
    expect((await runOn('nano33ble', { lagMs: 200 })).statuses).to.equal('pass pass fail');
    expect((await runOn('nano33ble', { ready: 'HELLO' })).verdict).to.equal('fail');
  });

  it('passes a Nano 33 BLE that is silent until its port is back', async () => {
    const { statuses, summary } = await runOn('nano33ble', { before: 'delay(700);' });
    expect(statuses, summary).to.equal('pass pass pass');
  });

  for (const each of ['', 'Serial.println(millis()); delay(20);']) {
    it(`does not fail one that printed before its port was back${each && ', and goes on'}`, async () => {
      const { verdict, checks } = await runOn('nano33ble', { before: '', each });
      expect(verdict).to.equal('inconclusive');
      expect(checks.find(({ id }) => id === 'lab.ready').message).to.include('while (!Serial)');
    });
  }
});

describe('on the timers of Windows', () => {
  it('passes a game on a XIAO, through the probe that reports only when it is asked', async () => {
    const profile = loadProfile('five-pair');
    const { result } = await runEmulated({ probe: 'nano33ble', profile, isWindows: true });
    expect(result.verdict, result.summary).to.equal('pass');
  });
});
