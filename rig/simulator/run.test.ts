import { expect } from 'chai';
import { CALL_US } from './cores.ts';
import { play, playParts } from './testing/play.ts';
import { programOf, sketchOf } from './testing/sketches.ts';

describe('a running sketch', () => {
  it('spends a fixed time on each core call and each return from loop()', async () => {
    const { lines, of } = await playParts({
      globals: 'unsigned long at[3]; int n;',
      setup: 'at[0] = micros(); digitalRead(2); at[1] = micros(); say(at[1] - at[0]);',
      loop: 'if (n < 2) at[n++] = micros(); else if (n++ == 2) say(at[1] - at[0]);',
    });
    expect(lines).to.deep.equal([`${2 * CALL_US}`, `${2 * CALL_US}`]);
    expect(of('setup-done')[0].us).to.be.within(10_000, 11_000);
  });

  it('wraps micros() after 71 minutes, and millis() runs on', async () => {
    const setup = 'delay(4295000); say(micros() / 10000); say(millis() / 1000);';
    expect((await playParts({ setup }, { untilUs: 4296e6 })).lines).to.deep.equal(['4', '4295']);
  });

  it('is held by Serial1 until the last byte starts', async () => {
    const setup = 'long at = micros(); Serial1.print("123456789\\r\\n"); say(micros() - at);';
    const { lines, sent } = await playParts({ setup });
    expect(Number(lines[1])).to.be.closeTo(10 * 86.8 + 2 * CALL_US, 1);
    expect(sent[1].us - sent[0].us).to.be.closeTo(11 * 86.8, 1);
  });

  it('sees a press inside a delay, a spin on the pin, and a spin on a flag', async () => {
    const { lines } = await playParts(
      {
        globals: 'volatile long fell; void onFall() { fell = millis(); }',
        setup: `attachInterrupt(8, onFall, FALLING);
          delay(200); say(fell);
          while (digitalRead(8)); say(millis());
          fell = 0; while (!fell); say(millis());`,
      },
      { untilUs: 6e6, presses: [100e3, 300e3, 5e6].map((us) => [8, us, us + 50e3]) },
    );
    expect(lines).to.deep.equal(['100', '300', '5000']);
  });

  it('holds an interrupt back, once, while interrupts are off', async () => {
    const { lines } = await playParts(
      {
        globals: 'volatile int edges;',
        setup: `pinMode(8, INPUT); attachInterrupt(8, [] { edges++; }, CHANGE);
          noInterrupts(); delayMicroseconds(200000); say(edges); interrupts(); say(edges);
          delay(200); say(edges); detachInterrupt(8); delay(200); say(edges);`,
      },
      { presses: [100e3, 300e3, 500e3].map((us) => [8, us, us + 50e3]) },
    );
    expect(lines).to.deep.equal(['0', '1', '3', '3']);
  });

  it("turns interrupts back on in micros(), but not inside a critical section of Mbed's", async () => {
    const { lines } = await playParts(
      {
        globals: '#include <mbed.h>\nvolatile int edges; int seen[3];',
        setup: `pinMode(8, INPUT); attachInterrupt(8, [] { edges++; }, FALLING);
          noInterrupts(); delayMicroseconds(200000); micros(); seen[0] = edges;
          core_util_critical_section_enter(); delayMicroseconds(200000); micros(); seen[1] = edges;
          core_util_critical_section_exit(); seen[2] = edges;
          for (int count : seen) say(count);`,
      },
      { presses: [100e3, 300e3].map((us) => [8, us, us + 50e3]) },
    );
    expect(lines).to.deep.equal(['1', '1', '2']);
  });

  it('treats a pin with no mode, and a write to an input, as the board does', async () => {
    const { drives, lines, of } = await playParts({
      setup: `digitalWrite(2, HIGH); say(digitalRead(2));
        pinMode(3, INPUT); digitalWrite(3, HIGH); pinMode(3, OUTPUT);
        digitalRead(4); digitalWrite(4, HIGH);
        digitalWrite(40, HIGH); say(digitalRead(40));`,
    });
    expect(lines).to.deep.equal(['1', '0']);
    expect(drives.map(({ pin, drive }) => `${pin} ${drive}`)).to.deep.equal(['2 high', '3 high']);
    const modes = of('pin-mode').map(({ pin, mode }) => `${pin} ${mode}`);
    expect(modes).to.deep.equal(['2 output', '3 floating', '3 output', '4 floating']);
  });

  it('reads noise from an open pin, the same for the same seed', async () => {
    const loop = 'say(String(digitalRead(8)) + " " + analogRead(A0)); delay(10);';
    const program = await programOf(sketchOf({ loop }));
    const { lines } = play(program, { seed: 1 });
    expect(new Set(lines.map((line) => line[0]))).to.have.all.keys('0', '1');
    expect(new Set(lines).size).to.be.above(50);
    expect(play(program, { seed: 1 }).lines).to.deep.equal(lines);
    expect(play(program, { seed: 2 }).lines).not.to.deep.equal(lines);
  });

  it('does the same however often the wires look, which is how its shortcuts are taken', async () => {
    const program = await programOf(
      sketchOf({
        globals: 'volatile long edges;',
        setup: 'attachInterrupt(8, [] { edges += micros(); }, FALLING);',
        loop: 'digitalWrite(2, millis() / 7 % 2 || digitalRead(9)); if (!digitalRead(8)) { say(edges); delay(3); }',
      }),
    );
    const run = (everyUs) => {
      const { events, drives, sent } = play(program, {
        presses: [[8, 50_007, 90_001]],
        everyUs,
        untilUs: 2e5,
      });
      return { events, drives, sent };
    };
    expect(run(Infinity).sent).to.have.length.above(10);
    expect(run(1)).to.deep.equal(run(Infinity));
  });

  it('reports each place that delays once, and none that is never reached', async () => {
    const loop = 'if (millis() % 2) delay(3);\nelse delay(3);\nif (!millis()) delay(4);';
    const delays = (await playParts({ loop })).of('delay');
    expect(delays.map(({ file, line, ms }) => `${file}:${line} ${ms}`)).to.have.members([
      'sample.ino:4 3',
      'sample.ino:5 3',
    ]);
  });

  it('reports its longest passes by what held them up, and one that never ends', async () => {
    const { of } = await playParts(
      {
        globals: 'int pass;',
        loop: `switch (pass++) {
          case 0: delay(30); break;
          case 1: delay(20); break;
          case 2: delayMicroseconds(5000); break;
          case 3: say("a line that is 23 bytes"); break;
          case 4: for (;;) millis(); }`,
      },
      { untilUs: 1.5e6 },
    );
    const passes = of('long-pass').map(
      ({ by, durationUs }) => `${by} ${Math.round(durationUs / 1000)}`,
    );
    expect(passes).to.deep.equal(['delay 30', 'delayMicroseconds 5', 'print 2', 'spin 1433']);
  });

  it('finds no host on USB, and reports what it prints there and a wait for it', async () => {
    const parts = { setup: 'Serial.begin(9600); Serial.println("READY");\nwhile (!Serial);' };
    const { of, sent } = await playParts(parts, { untilUs: 2e6 });
    expect(sent).to.deep.equal([]);
    expect(of('serial-begin')[1]).to.include({ port: 'Serial', baud: 9600 });
    expect(of('unheard')[0]).to.include({ port: 'Serial', text: 'READY\r\n' });
    expect(of('port-wait')).to.have.length(1);
    expect(of('port-wait')[0]).to.include({ port: 'Serial', line: 4 });
    expect(of('setup-done')).to.deep.equal([]);
  });

  it('is not waiting for a port that it tests once in each pass', async () => {
    const { of } = await playParts({ loop: 'if (Serial) say(1);' }, { untilUs: 3e6 });
    expect(of('port-wait')).to.deep.equal([]);
  });

  it('runs on past the end of an array, and tells a write from a read', async () => {
    const { of } = await playParts({
      globals: 'struct { byte steps[4], spare[4]; } game; volatile int n = 4;',
      setup: 'game.steps[n] = 1;',
      loop: 'if (game.steps[n + 1] == 1) say(1);',
    });
    const [write, read, ...more] = of('overrun');
    expect(write).to.include({
      line: 3,
      write: true,
      detail: 'index 4 is outside game.steps, which has room for 4',
    });
    expect(read).to.include({ file: 'sample.ino', line: 4, write: false });
    expect([...more, ...of('halt')]).to.deep.equal([]);
  });
});

describe('a sketch that runs away', () => {
  const RUNAWAYS = {
    'an endless loop': ['hang', { loop: 'while (true);' }],
    'a loop that only writes pins': [
      'hang',
      { loop: 'while (true) digitalWrite(2, random(2) > 2);' },
    ],
    'an endless loop beside an interrupt': [
      'hang',
      { setup: 'attachInterrupt(8, [] {}, FALLING);', loop: 'for (;;);' },
    ],
    'endless work with no loop': [
      'hang',
      {
        globals: 'int f(int n) { return n < 2 ? n : f(n - 1) ^ f(n - 2) * f(n - 3); }',
        loop: 'say(f(90));',
      },
      2,
    ],
    'endless filling of memory': [
      'hang',
      {
        globals: 'char big[200000];',
        loop: 'for (;;) { memset(big, 1, sizeof big); asm("" ::: "memory"); }',
      },
    ],
    'deep recursion': ['stack', { loop: 'loop(); say(1);' }],
    'a local array bigger than the stack': [
      'stack',
      { loop: 'volatile char big[100000]; big[0] = 1; say(big[1]);' },
    ],
    'a leak': ['memory', { globals: 'int *volatile kept;', loop: 'kept = new int[10];' }],
    'exit()': ['exit', { loop: 'exit(0);' }],
    'a wild pointer': ['trap', { loop: '*(volatile int *)0x70000000 = 1;' }],
    'a call through a null pointer': [
      'trap',
      { globals: 'void (*volatile restart)();', loop: 'restart();' },
    ],
    'a failed assert()': ['crash', { loop: 'assert(millis() == 0);' }],
    'opening a file': [
      'unsupported',
      { loop: `if (fopen("${import.meta.filename}", "r")) say("opened");` },
    ],
  };

  for (const [name, [reason, parts, line = 4]] of Object.entries(RUNAWAYS)) {
    it(`is halted for ${name}, with its line`, async () => {
      const { events, lines } = await playParts(parts, { untilUs: 30e6 });
      expect(events.at(-1)).to.include({ type: 'halt', reason, file: 'sample.ino', line });
      expect(lines).to.deep.equal([]);
    });
  }

  it('cannot stop the clock by writing over all its memory', async () => {
    const setup =
      'for (volatile long *word = (long *)65536; word < (long *)66000; word++) *word = -1;';
    const { events } = await playParts({ setup, loop: 'millis();' });
    const times = events.filter(({ type }) => type !== 'long-pass').map(({ us }) => us);
    expect(times).to.deep.equal(times.toSorted((a, b) => a - b));
    expect(times.at(-1)).to.be.at.most(1e6 + CALL_US);
  });
});
