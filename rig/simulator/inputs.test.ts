import { expect } from 'chai';
import { play, playParts, printed } from './testing/play.ts';
import { programOf, sketchOf } from './testing/sketches.ts';

const typed = (text, startUs, { port = 'Serial1', baud = 115200 } = {}) => [
  0,
  (inputs) => inputs.receive(port, Buffer.from(text), startUs, baud),
];

describe('what holds a pin from outside', () => {
  it("is a button before a resistor, and a resistor before the pin's own pull", async () => {
    const { lines } = await playParts(
      {
        setup: 'pinMode(8, INPUT_PULLUP); pinMode(9, INPUT);',
        loop: 'say(String(digitalRead(8)) + digitalRead(9)); delay(100);',
      },
      {
        untilUs: 350e3,
        acts: [
          [0, (inputs) => inputs.pull(9, 'up')],
          [50e3, (inputs) => inputs.pull(8, 'down')],
          [150e3, (inputs) => (inputs.raise(8, true), inputs.ground(9, true))],
          [250e3, (inputs) => inputs.raise(8, false)],
        ],
      },
    );
    expect(lines).to.deep.equal(['11', '01', '10', '00']);
  });

  it('is a voltage, which reads as its share of the supply', async () => {
    const { lines } = await playParts(
      {
        loop: `analogReadResolution(10); String ten(analogRead(0)); analogReadResolution(12);
          say(ten + " " + analogRead(A0) + " " + digitalRead(A0)); delay(100);`,
      },
      {
        untilUs: 250e3,
        acts: [1.1, 2.2, 5].map((volts, n) => [n * 90e3, (inputs) => inputs.setVolts(14, volts)]),
      },
    );
    expect(lines).to.deep.equal(['341 1365 0', '682 2730 1', '1023 4095 1']);
  });
});

describe('typing into a port', () => {
  const ECHO = { loop: "if (Serial1.available()) { say(Serial1.readStringUntil('\\n')); }" };

  it('makes each byte readable when its last bit has come', async () => {
    const { lines } = await playParts(
      {
        setup: `Serial1.begin(9600); long at[2];
          for (long &us : at) { while (Serial1.read() < 0); us = micros(); }
          say(at[0]); say(at[1]);`,
      },
      { acts: [typed('ab', 50e3, { baud: 9600 })] },
    );
    expect(Number(lines[0])).to.be.within(51_042, 51_085);
    expect(Number(lines[1])).to.be.within(52_083, 52_125);
  });

  it('loses what comes before begin(), and gives junk at a wrong rate', async () => {
    const program = await programOf(sketchOf(ECHO));
    const heard = (...acts) => play(program, { acts, untilUs: 2e6 }).lines;
    expect(heard(typed('early\n', 1000), typed('late\n', 50e3))).to.deep.equal(['late']);
    const junk = heard(typed('late\n', 50e3, { baud: 9600 }));
    expect(junk).to.have.length(1);
    expect(junk[0]).not.to.match(/[a-z]{2}/);
  });

  it("overflows Serial1's buffer, while USB makes the host wait", async () => {
    const setup = `delay(200); say(Serial1.readString().length());
      say(Serial.available()); say(Serial.readString().length());`;
    const text = 'x'.repeat(300);
    const acts = [typed(text, 50e3), typed(text, 50e3, { port: 'Serial', baud: 0 })];
    const { lines } = await playParts({ setup }, { acts, untilUs: 3e6 });
    expect(lines).to.deep.equal(['256', '256', '300']);
  });

  it('is parsed as Stream does, with its timeout', async () => {
    const expected = {
      'Serial1.parseInt()': '-12',
      'char(Serial1.peek())': 'x',
      'Serial1.parseInt(SKIP_NONE)': '0',
      'Serial1.parseFloat()': '3.25',
      "Serial1.parseInt(SKIP_ALL, ',')": '1000',
      'Serial1.find("aab")': '1',
      'Serial1.findUntil("no", ";")': '0',
      '(Serial1.readBytes(text, 2), text)': 'cd',
      "Serial1.readBytesUntil('!', text, 8)": '3',
      'Serial1.readString()': 'rest',
      'millis() / 100': '3',
    };
    const parts = { globals: 'char text[9];', setup: 'Serial1.setTimeout(300);' };
    const acts = [typed('n=-12x 3.25 1,000 aaab n;cdefg!rest', 50e3)];
    expect(await printed(Object.keys(expected), parts, { acts })).to.deep.equal(expected);
  });

  it('calls serialEvent1() on an ESP32, and never on a Nano 33 BLE', async () => {
    const parts = { globals: 'void serialEvent1() { say(Serial1.read()); }' };
    const acts = [typed('A', 50e3)];
    expect((await playParts(parts, { acts, board: 'xiao-esp32c3' })).lines).to.deep.equal(['65']);
    expect((await playParts(parts, { acts })).lines).to.deep.equal([]);
  });
});

describe('a pin that switches by itself', () => {
  const waves = ({ drives }) =>
    drives.map(({ pin, drive, periodUs, highUs }) =>
      periodUs ? `${pin} ${Math.round(highUs)}/${periodUs}` : `${pin} ${drive}`,
    );

  it("is told once for each change of duty, at its core's frequency", async () => {
    const setup = 'for (int duty : {51, 51, 255, 0, 128}) analogWrite(3, duty);';
    const nano = await playParts({
      setup: `${setup} analogWriteResolution(10); analogWrite(3, 255);`,
    });
    expect(waves(nano).join()).to.equal('3 400/2000,3 high,3 low,3 1004/2000,3 499/2000');
    const xiao = await playParts({ setup }, { board: 'xiao-esp32c3' });
    expect(waves(xiao).join()).to.equal('3 199/1000,3 high,3 low,3 500/1000');
  });

  it('plays one tone at a time, until its time is up or noTone()', async () => {
    const played = await playParts({
      setup: 'tone(5, 500, 30); delay(100); tone(5, 250); tone(6, 1000); noTone(6);',
    });
    expect(waves(played).join()).to.equal('5 1000/2000,5 low,5 2000/4000,5 low,6 500/1000,6 low');
    expect(played.drives[1].us - played.drives[0].us).to.equal(30_000);
  });
});

describe('a salt for random()', () => {
  it('changes the stream of every seed, and one seed still gives one stream', async () => {
    const draw = 'say(random(1000000));';
    const setup = `${draw} randomSeed(7); ${draw} randomSeed(7); ${draw} srand(3); say(rand());`;
    const program = await programOf(sketchOf({ setup }));
    const runs = [0, 1, 2].map((randomSalt) => play(program, { randomSalt }).lines);
    for (const lines of runs) expect(lines[1]).to.equal(lines[2]);
    expect(new Set(runs.flat()).size).to.equal(9);
  });
});

describe('memory that was never set', () => {
  it('is not zero, and its use as text is reported with the line', async () => {
    const { lines, of } = await playParts({
      setup: `int local[2], *volatile fresh = new int[9]; say(local[millis() % 2] && fresh[8]);
        char line[16]; strcat(line, "GO"); say(line);
        char open[8]; open[0] = 'A'; say(open);`,
    });
    expect(lines[0]).to.equal('1');
    const [never, unended, ...more] = of('unset-read');
    expect(never).to.include({ file: 'sample.ino', line: 4 });
    expect(never.detail).to.include('before anything was put in it');
    expect(unended).to.include({ line: 5 });
    expect(more).to.deep.equal([]);
  });

  it('does not stop the sketch where text is added past its end', async () => {
    const loop = 'char line[16]; strcat(line, "a longer piece of text"); say(line); delay(100);';
    const { lines, of } = await playParts({ loop });
    expect(of('halt')).to.deep.equal([]);
    expect(lines.length).to.be.above(5);
    expect(lines[0]).to.match(/[^ -~]a longer piece of text$/);
  });

  it('is not confused with text that the sketch filled with that byte', async () => {
    const setup = 'char bar[9] = ""; for (int i = 0; i < 5; i++) strcat(bar, "\\xFF"); say(bar);';
    const { lines, of } = await playParts({ setup });
    expect(lines[0]).to.have.length(5);
    expect(of('unset-read')).to.deep.equal([]);
  });
});
