import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { RIG, runCommand } from '../../../testing/command.ts';
import { serveEmulator } from '../../../testing/emulated-bench.ts';
import { labWith, sketchWith } from '../../../testing/labs.ts';
import { scratch } from '../../../testing/scratch.ts';
import { NANO, standInArduinoCli } from '../../flash/testing/arduino-cli.ts';
import { readGrades } from '../../grade/testing/grades.ts';
import { openTerminal } from '../../grade/testing/terminal.ts';

// The one check needs no press, so no load on the machine can change its verdict.
const SPEC = `const boot = scenario('boot', (board) => board.line('HI'));
  describe('start', () => it('line: it says HI', () => expect(boot.lines('HI')).to.have.lengthOf(1)));`;
const NEEDS_LIBRARY = `#include <Adafruit_NeoPixel.h>\n${sketchWith()}`;

const json = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const verdicts = (out) =>
  Object.fromEntries(readGrades(out).map(({ id, verdict }) => [id, verdict]));
const classOf = (sketches) =>
  scratch(
    Object.fromEntries(
      Object.entries(sketches).map(([id, text]) => [`${id}/lab.ino`, `${text} // ${id}`]),
    ),
  );

describe('graders and CI on a board', () => {
  let profile, served, cli;
  const uploader = () => cli.uploaded()?.files['sketch_under_test.ino'].split('// ').at(-1);

  before(async () => {
    profile = labWith(SPEC);
    served = await serveEmulator(['--profile', profile]);
  });
  afterEach(() => (cli = cli?.remove()));
  after(() => served.stop());

  const grade = (download, out, ...more) =>
    runCommand(['grade', download, '--out', out, '--profile', profile, ...more]);
  const onBoard = () => ['--port', served.port, '--flash'];

  it('flashes each upload, gets past one that kills USB, and does not play them again', async () => {
    const bootloader = { ...NANO, address: '/dev/ttyACM7', pid: '0x005a' };
    cli = standInArduinoCli({
      portsAfterUpload: [[NANO], [NANO], [], [], [bootloader]],
      wiredTo: served.truthFile,
    });
    const [download, out] = [classOf({ ada: sketchWith(), bob: sketchWith() }), scratch()];
    const { exitCode, output } = await grade(download, out, ...onBoard());
    expect(exitCode, output).to.equal(0);
    expect(verdicts(out)).to.deep.equal({ ada: 'pass', bob: 'pass' });
    expect(json(out, 'bob', 'result.json').bench.kind).to.equal('serial');
    expect([uploader(), cli.uploaded().port]).to.deep.equal(['bob', bootloader.address]);
    expect(served.truth().filter(({ state }) => state === 'stranded')).to.have.length(1);

    cli.remove();
    cli = standInArduinoCli();
    expect((await grade(download, out, ...onBoard())).exitCode).to.equal(0);
    expect(uploader()).to.equal(undefined);
  });

  it('takes only those who need a person', async () => {
    const [download, out] = [classOf({ ada: NEEDS_LIBRARY, bob: sketchWith() }), scratch()];
    await grade(download, out);
    expect(verdicts(out).ada).to.equal('inconclusive');
    cli = standInArduinoCli({ wiredTo: served.truthFile });
    const { exitCode, output } = await grade(download, out, ...onBoard(), '--undecided');
    expect(exitCode, output).to.equal(0);
    expect(uploader()).to.equal('ada');
    const { checks } = json(out, 'ada', 'result.json');
    const passed = checks.filter(({ status }) => status === 'pass').map(({ id }) => id);
    expect(passed).to.include.members(['build.compiles', 'start.line']);
    expect(readGrades(out).find(({ id }) => id === 'ada').mark).to.not.equal('');
    expect(json(out, 'bob', 'result.json').bench.kind).to.equal('virtual');
  });

  it('marks nobody on a wired board that is not the one which was flashed', async () => {
    cli = standInArduinoCli();
    const out = scratch();
    const { exitCode } = await grade(classOf({ ada: sketchWith() }), out, ...onBoard());
    expect([exitCode, verdicts(out)]).to.deep.equal([3, { ada: 'error' }]);
    expect(json(out, 'ada', 'result.json').summary).to.include("not the one on the probe's wires");
  });

  it('stops grading when the bench fails on upload after upload', async () => {
    cli = standInArduinoCli({ noCore: true });
    const download = classOf(
      Object.fromEntries(['a', 'b', 'c', 'd'].map((id) => [id, sketchWith()])),
    );
    const { exitCode, output } = await grade(download, scratch(), ...onBoard());
    expect(exitCode).to.equal(3);
    expect(output).to.match(/failed on 3 uploads in a row.*core install.*goes on from here/s);
  });

  it('stops a soak after a failed flash, and keeps --bench in the command that repeats it', async () => {
    cli = standInArduinoCli({ compilerErrors: 'SKETCH/sketch_under_test.ino:1:1: error: no' });
    const cwd = scratch({
      'bench.yaml': `probe: { port: ${JSON.stringify(served.port)} }`,
      'a.ino': sketchWith(),
    });
    const args = ['--bench', 'bench.yaml', '--profile', profile, '--sketch', 'a.ino', '--flash'];
    const { exitCode } = await runCommand([...args, '--repeat', '5', '--out', 'out'], { cwd });
    expect(exitCode).to.equal(1);
    expect(json(cwd, 'out', 'soak.json')).to.include({ runs: 1, endedBy: 'flash' });
    expect(json(cwd, 'out', 'result.json').command)
      .to.include('--bench bench.yaml')
      .and.not.include('--port');
  });

  it("counts the build in a check-off that has the student's source", async () => {
    const lab = scratch({ 'roster.csv': 'id,name\n7,Ada Sample\n' });
    const sources = classOf({ 'Sample Ada': sketchWith() });
    const args = [
      '--port',
      served.port,
      '--roster',
      'roster.csv',
      '--sources',
      sources,
      '--profile',
      profile,
    ];
    const { see, type, close } = openTerminal([...RIG, 'checkoff', ...args, '--out', 'out'], lab);
    try {
      await see(/Next student.*Finish/s);
      type('ada\r');
      await see(/Connect the board/);
      type('\r');
      await see(/Recorded for/);
    } finally {
      close();
    }
    const { checks } = json(lab, 'out', 'Ada-Sample_7', 'result.json');
    expect(checks.map(({ status }) => status)).to.not.include('skipped');
    expect(checks.find(({ id }) => id === 'build.compiles').status).to.equal('pass');
  });
});
