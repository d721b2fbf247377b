import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { examplePath } from '../../scripts/fixtures.ts';
import { runCommand } from '../../testing/command.ts';
import { labWith, sketchWith } from '../../testing/labs.ts';
import { scratch } from '../../testing/scratch.ts';
import { loadProfile } from '../cli/labs.ts';
import { rejudge } from '../run/rejudge.ts';
import { run } from '../run/run.ts';

const STAIRS = examplePath('starter');
const stairsWith = (yaml) =>
  loadProfile(join(scratch({ 'lab.yaml': `format: 2\nextends: ${STAIRS}\n${yaml}` }), 'lab.yaml'));
const textOf = (profile, ...changes) =>
  changes.reduce(
    (text, [right, wrong]) => text.replace(right, wrong),
    readFileSync(profile.sketch, 'utf8'),
  );

async function repaired(profile, text, options) {
  const sketch = join(scratch({ 'work.ino': text }), 'work.ino');
  const repair = { isShown: true };
  return (await run({ profile, plan: 'full', seed: 1, sketch, repair, ...options })).result;
}

function withRepairs(text, { causes }) {
  const lines = text.split('\n');
  for (const { line, before, after } of causes.flatMap(({ repair }) => repair?.edits ?? [])) {
    expect(lines[line - 1]).to.equal(before);
    lines[line - 1] = after;
  }
  return lines.join('\n');
}

describe('a tested repair', () => {
  const stairs = loadProfile(STAIRS);
  const SHORT = ['= 2000', '= 1500'];

  it('mends one mistake after another, and the sketch passes with all of them made', async () => {
    const text = textOf(stairs, SHORT, ['"READY"', '"Ready"']);
    const result = await repaired(stairs, text);
    expect(result.causes.map(({ source }) => source[0].line)).to.have.members([5, 14]);
    for (const { repair, source } of result.causes) expect(repair.edits[0]).to.include(source[0]);
    expect((await repaired(stairs, withRepairs(text, result))).verdict).to.equal('pass');
  });

  it('drops a first edit that only made up for what the second mends', async () => {
    const spec = `const r = scenario('s', async (board) => { await board.wait('4 s'); });
      describe('lamp', () => {
        it('first: it is lit for 500 ms', () => { const [one] = r.pulses('lamp'); measure('It was lit for', one?.on, one?.off, around('500 ms')); });
        it('says: it prints the steps', () => expect(r.lines(/^35$/)).to.have.lengthOf(1));
      });`;
    const text = `int steps = 5 + 7;
      void setup() { Serial1.begin(115200); pinMode(2, OUTPUT); Serial1.println(steps); }
      void loop() { digitalWrite(2, millis() > 100 && millis() - 100 < (steps == 35 ? 500 : 600)); }`;
    const { causes } = await repaired(loadProfile(labWith(spec, { sketch: text })), text);
    expect(causes.map(({ repair }) => repair.edits.map(({ line }) => line))).to.deep.equal([[1]]);
  });

  it('lets a sketch time an echo by itself', async () => {
    const spec = `const r = scenario('s', async (board) => { await board.set('range', 40); await board.wait('1 s'); });
      describe('lab', () => it('says: it prints the distance', () => expect(r.lines(/^(39|40)$/).length).to.be.above(5)));`;
    const text = `void setup() { Serial1.begin(9600); pinMode(6, OUTPUT); pinMode(7, INPUT); }
      void loop() {
        digitalWrite(6, HIGH); delayMicroseconds(10); digitalWrite(6, LOW);
        while (!digitalRead(7));
        unsigned long from = micros(), us = 0;
        while (digitalRead(7)) us = micros() - from;
        Serial1.println(us / 29);
        delay(100);
      }`;
    const yaml = `{ board: nano33ble, console: { port: Serial1, baud: 9600 }, specs: [lab.spec.js],
      signals: { range: { kind: sonar, pins: { trigger: D6, echo: D7 } } } }`;
    const { causes } = await repaired(
      loadProfile(labWith(spec, { files: { 'lab.yaml': yaml } })),
      text,
    );
    expect(causes.map(({ repair }) => repair.edits[0].after)).to.match(/us \/ (58|29 \/ 2)\)/);
  });

  it("names a slip in a game, at its line, in a student's words", async () => {
    const simon = loadProfile();
    const text = textOf(simon, [/(\n +)break;/, '$1']);
    const [cause, ...others] = (await repaired(simon, text)).causes;
    expect([cause.title, others]).to.deep.equal(['A case has no break', []]);
    expect(cause.advice).to.match(/^With line \d+ changed, .* pass.*, and none fails\./);
  });

  it('charges a mistake by its cap, and not by the points of all that it fails', async () => {
    const text = textOf(stairs, SHORT);
    expect((await repaired(stairs, text)).mark.mark).to.equal(85);
    expect(
      (await repaired(stairsWith('caps: { repair/constant: null }'), text)).mark.mark,
    ).to.equal(70);
    expect((await repaired(stairsWith('caps: { timer.length: 75 }'), text)).mark.mark).to.equal(75);
  });

  it('gives back no points for a line of the assignment that it had to write', async () => {
    const profile = stairsWith('points: { start: 60, timer: 20 }');
    const text = textOf(stairs, ['Serial1.println("READY");', '']);
    const { causes, mark } = await repaired(profile, text);
    expect(causes[0].tested).to.include({ kind: 'missing-line', isLast: true });
    expect(mark.mark).to.equal((await repaired(profile, text, { repair: undefined })).mark.mark);
  });

  it('never lowers a mark', async () => {
    const lenient = stairsWith('points: { timer.length: 1 }');
    const text = textOf(stairs, SHORT);
    const { mark } = await repaired(lenient, text, { repair: undefined });
    expect((await repaired(lenient, text)).mark.mark)
      .to.equal(mark.mark)
      .and.be.above(85);
  });

  it('gives a sketch that no input reaches no more than it shows', async () => {
    const { causes, mark } = await repaired(stairs, textOf(stairs, ['lit = true', 'lit == true']));
    expect(causes[0].tested).to.include({ kind: 'test-as-assignment', wasDeaf: true });
    expect(mark.mark).to.be.within(25, 45);
  });

  it('is in the trace, so that judging it again gives the same result', async () => {
    const outDir = scratch();
    const result = await repaired(stairs, textOf(stairs, SHORT), { outDir });
    expect((await rejudge(join(outDir, 'trace.jsonl'), { profile: stairs })).result).to.deep.equal(
      result,
    );
  });

  it('shows only its line, in any file, where the profile says so', async () => {
    const outDir = scratch();
    const { causes, mark } = await repaired(
      stairsWith('showRepair: false'),
      textOf(stairs, SHORT),
      { outDir },
    );
    expect([causes[0].repair, causes[0].source[0].line, mark.mark]).to.deep.equal([
      undefined,
      5,
      85,
    ]);
    for (const file of ['trace.jsonl', 'result.json', 'report.html', 'junit.xml'])
      expect(readFileSync(join(outDir, file), 'utf8')).to.not.include('LIT_MS = 2000');
  });

  it('is not looked for where the profile says not to', async () => {
    const { causes } = await repaired(stairsWith('repair: false'), textOf(stairs, SHORT));
    expect(causes.filter(({ tested }) => tested)).to.deep.equal([]);
  });

  it("gives way to the compiler's warning, in plain words, where there is none", async () => {
    const text = textOf(stairs, ['lit = true', 'lit == true']);
    const line = text.split('\n').findIndex((each) => each.includes('lit == true')) + 1;
    const { notes } = await repaired(stairsWith('repair: false'), text);
    expect(notes.join()).to.contain(
      `suspects work.ino:${line}. A statement has == where it needs =`,
    );
    expect((await repaired(stairs, text)).notes.join()).to.not.contain('suspects');
  });

  it("is the rig's error if it is cut short, since the mark may hang on it", async () => {
    const stop = new AbortController();
    const repair = { isShown: true, onVerdict: () => stop.abort(new Error('Stopped.')) };
    const { verdict } = await repaired(stairs, textOf(stairs, SHORT), {
      repair,
      signal: stop.signal,
    });
    expect(verdict).to.equal('error');
  });

  it("tells a grader the mark that the compiler's own fix would have given", async () => {
    const text = textOf(stairs, SHORT, ['litSince = millis();', 'litSince = milis()']);
    const [download, out] = [scratch({ 'ada/work.ino': text }), scratch()];
    const { output } = await runCommand(['grade', download, '--out', out, '--profile', STAIRS]);
    expect(output).to.match(
      /A zero, to be confirmed.*work\.ino:20, it builds, and would have had 70 of 100/s,
    );
  });
});

describe('vet', () => {
  const spec = `const held = scenario('a press', async (board) => { await board.wait('1 s'); await board.press('key'); await board.wait('1 s'); });
    describe('lamp', () => it('lights: it lights', () => expect(held.pulses('lamp')).to.have.lengthOf(1)));`;
  const vet = async (loop) => {
    const [profile, out] = [labWith(spec, { sketch: sketchWith(loop) }), scratch()];
    const ended = await runCommand(['vet', '--profile', profile, '--out', out]);
    return { ...ended, profile, ...JSON.parse(readFileSync(join(out, 'vet.json'), 'utf8')) };
  };

  it('shows the wrong sketches that pass, and how each differs', async () => {
    const { exitCode, survivors } = await vet('\n digitalWrite(2, digitalRead(8) == LOW);\n');
    expect(exitCode).to.equal(0);
    const silent = survivors.find(
      ({ after }) => !after.includes('println') && after.includes('setup'),
    );
    expect(silent.difference).to.match(
      /^In "a press", it prints no more, where the solution prints "HI"/,
    );
    expect(survivors.filter(({ line }) => line === 4).map(({ after }) => after)).to.not.include('');
  });

  it('exits with 1 for a lab that fails its own solution, and gradescope warns of it', async () => {
    const { exitCode, profile } = await vet('');
    expect(exitCode).to.equal(1);
    const { output } = await runCommand(['gradescope', '--profile', profile, '--out', scratch()]);
    expect(output).to.include("the lab's own solution does not pass it");
  });
});
