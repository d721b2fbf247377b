import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { examplePath, fixturesOf } from '../../../scripts/fixtures.ts';
import { runCommand } from '../../../testing/command.ts';
import { runLab } from '../../../testing/labs.ts';
import { scratch } from '../../../testing/scratch.ts';
import { unoProgramAt } from '../../../testing/uno.ts';
import { idsWith, runVirtual, sketchWith } from '../../../testing/verdicts.ts';
import { loadProfile } from '../../cli/labs.ts';
import { packagePath } from '../../common/package.ts';
import { setupScript } from '../../grade/gradescope/scripts.ts';
import { hexOf } from './binary/hex.ts';
import { findToolchain } from './build/toolchain.ts';

const METRONOME = examplePath('metronome');

describe('a lab on the Uno', () => {
  const profile = loadProfile(METRONOME);

  it('has every part and every scenario call', async () => {
    const { result } = await runVirtual({
      profile: loadProfile(packagePath('fixtures', 'uno', 'parts', 'parts.yaml')),
    });
    expect(
      result.checks.filter(({ status }) => status !== 'pass').map(({ message }) => message),
    ).to.deep.equal([]);
    expect(result.checks).to.have.length.above(10);
  });

  it("passes the metronome's reference, and fails each faulty sketch for its mistake alone", async () => {
    expect((await runVirtual({ profile })).result.verdict).to.equal('pass');
    for (const { path, fault } of fixturesOf('metronome'))
      expect(idsWith((await runVirtual({ profile, sketch: path })).result, 'fail')).to.deep.equal(
        fault.fails,
      );
  });

  it('works round a wrong baud rate and a missing pinMode, and names their lines', async () => {
    const sketch = sketchWith(profile.sketch, ['9600', '115200'], ['DDRB |= LEDS;', '']);
    const { causes } = (await runVirtual({ profile, sketch })).result;
    expect(causes.map(({ id }) => id)).to.have.members(['wrong-baud', 'leds-not-outputs']);
    expect(causes.find(({ id }) => id === 'wrong-baud').source[0].line).to.equal(15);
  });

  it('listens at a wrong baud rate, and marks the rest', async () => {
    const sketch = sketchWith(profile.sketch, ['9600', '19200']);
    const { result } = await runVirtual({ profile, sketch });
    expect(idsWith(result, 'fail')).to.deep.equal(['wiring.console']);
  });

  const SMALL_LAB = `board: uno
sketch: lab.ino
signals: { lamp: { kind: output, pin: D13 }, knob: { kind: analog, pin: A0 } }
specs: [lab.spec.js]
`;
  const FOLLOWS = `describe('lab', () => {
    const r = scenario('s', async (board) => {
      await board.ready();
      for (const volts of [5, 0]) { await board.set('knob', volts); await board.wait('1.2 s'); await board.mark('v' + volts); }
    });
    it('on: lit', () => expect(r.value('lamp', 'v5')).to.equal(1));
    it('off: dark', () => expect(r.value('lamp', 'v0')).to.equal(0));
  });`;
  const playSmall = async (sketch, yaml = '') =>
    (await runLab(FOLLOWS, { sketch, files: { 'lab.yaml': SMALL_LAB + yaml } })).result;
  const following = (pin) => `digitalWrite(13, analogRead(${pin}) > 512);`;

  it('passes a sketch that does all of its work in setup()', async () => {
    const sketch = `void setup() { pinMode(13, OUTPUT); while (true) ${following('A0')} }\nvoid loop() {}`;
    expect((await playSmall(sketch)).verdict).to.equal('pass');
  });

  it('cannot time the passes of a sketch with a main() of its own', async () => {
    const sketch = `int main() { init(); pinMode(13, OUTPUT); while (true) ${following('A0')} }`;
    const result = await playSmall(sketch, 'nonblocking: { longestPass: 20 ms }');
    expect(idsWith(result, 'inconclusive')).to.deep.equal(['nonblocking.short-passes']);
  });

  it('works round a wrong analog pin', async () => {
    const sketch = `void setup() { pinMode(13, OUTPUT); }\nvoid loop() { ${following('A2')} }`;
    const { causes } = await playSmall(sketch);
    expect(causes.map(({ id }) => id)).to.deep.equal(['wrong-pins']);
  });

  it("takes no chip select, nor the console's pin, for a lamp", async () => {
    const blinking = (pin) => `digitalWrite(${pin}, analogRead(A0) > 512);`;
    for (const sketch of [
      `#include <SPI.h>\nvoid setup() { pinMode(10, OUTPUT); SPI.begin(); }\nvoid loop() { ${blinking(10)} SPI.transfer(1); }`,
      `void setup() { pinMode(1, OUTPUT); }\nvoid loop() { ${blinking(1)} }`,
    ]) {
      const { causes } = await playSmall(sketch, 'console: { port: Serial, baud: 9600 }');
      expect(causes.map(({ id }) => id)).not.to.include('wrong-pins');
    }
  });

  it("repairs a timer's period, and marks it as a wrong time", async () => {
    const sketch = sketchWith(profile.sketch, ['62500 / 4', '62500 / 2']);
    const { result } = await runVirtual({ profile, sketch, repair: { isShown: true } });
    expect(idsWith(result, 'inconclusive')).to.deep.equal([]);
    expect(result.causes.map(({ repair }) => repair?.edits[0].line)).to.deep.equal([6]);
    expect(result.mark.mark).to.equal(85);
  });

  it('does not take a .hex for a source that calls no delay()', async () => {
    const folder = scratch({
      'lab.yaml': JSON.stringify({
        format: 2,
        extends: METRONOME,
        nonblocking: {},
        points: { nonblocking: 5 },
      }),
      'lab.hex': hexOf((await unoProgramAt(profile.sketch)).flash),
    });
    const { result } = await runVirtual({
      profile: loadProfile(join(folder, 'lab.yaml')),
      sketch: join(folder, 'lab.hex'),
    });
    expect(idsWith(result, 'pass'))
      .to.include('timer.busy')
      .and.not.include('nonblocking.no-delay');
    expect(idsWith(result, 'fail')).to.deep.equal([]);
  });

  it('grades only source, and keeps a class to one compiler', async () => {
    const cwd = scratch({
      'in/ada/ada.ino': readFileSync(profile.sketch),
      'in/ben/ben.hex': ':00000001FF\n',
    });
    const grade = () =>
      runCommand(['grade', 'in', '--out', 'marks', '--jobs', '1', '--profile', METRONOME], { cwd });
    expect((await grade()).exitCode).to.equal(0);
    expect(readFileSync(join(cwd, 'marks', 'grades.csv'), 'utf8')).to.match(
      /ada,pass,100,[^]*ben,inconclusive,,/,
    );
    const file = join(cwd, 'marks', 'class.json');
    const record = JSON.parse(readFileSync(file, 'utf8'));
    expect(record.compiler).to.equal(findToolchain().version);
    writeFileSync(file, JSON.stringify({ ...record, compiler: 'avr-gcc 4.9.2' }));
    const again = await grade();
    expect(again.exitCode).to.equal(2);
    expect(again.output).to.include('built with avr-gcc 4.9.2');
  });

  it("has its toolchain installed by Gradescope's setup.sh, which no other board has", () => {
    execFileSync('bash', ['-n'], { input: setupScript(profile.board) });
    expect(setupScript(profile.board)).to.match(
      /apt-get install .*gcc-avr avr-libc arduino-core-avr/,
    );
    expect(setupScript(loadProfile().board)).to.not.include('avr');
  });
});
