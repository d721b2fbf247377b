import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { runCommand } from '../../../testing/command.ts';
import { optiboot } from '../../../testing/emulated-avr.ts';
import { BLINK, serveEmulator } from '../../../testing/emulated-bench.ts';
import { linesLeftLow } from '../../../testing/emulated-run.ts';
import { scratch } from '../../../testing/scratch.ts';
import { standInArduinoCli } from '../../flash/testing/arduino-cli.ts';

describe('flash --probe', () => {
  it("builds the portable sketch for that board's core, and uploads it", async () => {
    const cli = standInArduinoCli();
    const port = join(scratch(), 'pico');
    const { exitCode, output } = await runCommand([
      'flash',
      '--probe',
      'pico',
      '--port',
      port,
    ]).finally(cli.remove);
    expect(exitCode, output).to.equal(0);
    expect(cli.uploaded()).to.include({ port, fqbn: 'rp2040:rp2040:rpipico' });
    expect(cli.uploaded().files).to.include.keys('portable.ino', 'boards.h');
  });
});

describe('flash, and then --port, against emulate in real time', () => {
  let served;
  afterEach(() => served.stop());

  it('puts the firmware on a new Uno through its bootloader, and plays the reference sketch with it', async function () {
    // avrdude gives up on a bootloader that the machine holds back for a quarter of a second.
    this.retries(3);
    served = await serveEmulator(['--firmware', BLINK, '--bootloader', optiboot()]);
    const flashed = await runCommand(['flash', '--port', served.port]);
    expect(flashed.output).to.match(/Optiboot, and verified/);
    expect(flashed.exitCode).to.equal(0);

    this.retries(0);
    const out = join(served.folder, 'out');
    const { exitCode, output } = await runCommand(['--port', served.port, '--out', out]);
    const { bench, checks } = JSON.parse(readFileSync(join(out, 'result.json'), 'utf8'));
    // On a busy machine a run may be inconclusive. In lockstep it is held to a pass.
    expect(exitCode, output).to.be.oneOf([0, 4]);
    expect(bench.kind).to.equal('serial');
    expect(checks.filter(({ status }) => status === 'pass').length, output).to.be.above(10);
    expect(linesLeftLow(served.truth())).to.deep.equal([]);
  });
});
