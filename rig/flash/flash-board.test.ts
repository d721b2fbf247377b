import { rejects } from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { openSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { loadProfile } from '../cli/labs.ts';
import { flashBoard } from './flash-board.ts';
import { flashProbeSketch } from './flash-probe.ts';
import { NANO, standInArduinoCli } from './testing/arduino-cli.ts';

const XIAO = { address: '/dev/ttyACM2', vid: '0x303a', pid: '0x1001', serialNumber: 'X1' };
const UNO = { address: '/dev/ttyACM0', vid: '0x2341', pid: '0x0043', serialNumber: 'U1' };
const source = {
  name: 'my game',
  sha256: '',
  main: 'my game (2).ino',
  files: { 'my game (2).ino': 'main', 'src/pins.h': 'pins' },
};

describe('uploading a sketch with arduino-cli', () => {
  let cli;
  const flash = (script, options = {}) => {
    cli = standInArduinoCli(script);
    return flashBoard({ source, profile: loadProfile('simon'), ...options });
  };
  const refusal = (message) => ({ name: 'RigError', message });
  afterEach(() => cli.remove());

  for (const version of ['0.35', '1.5']) {
    it(`finds the board beside the probe, and uploads every file, with version ${version}`, async () => {
      const { event, boardPort } = await flash({ version, ports: [UNO, NANO] });
      expect(event).to.include({ status: 'built', by: 'arduino-cli' });
      expect(boardPort).to.equal(NANO.address);
      expect(cli.uploaded()).to.deep.equal({
        port: NANO.address,
        fqbn: 'arduino:mbed_nano:nano33ble',
        files: { 'sketch_under_test.ino': 'main', 'src/pins.h': 'pins' },
      });
    });
  }

  it('spells includes so that they are found wherever the virtual build finds them', async () => {
    const files = {
      'game.ino': '#include <arduino.h>\n#include "PINS.h"\n#include <Bounce2.h>',
      'include/Pins.H': '#include "src\\tones.h"',
      'src/tones.h': '#include <pins.h> // again',
    };
    await flash({}, { source: { ...source, main: 'game.ino', files } });
    expect(cli.uploaded().files).to.deep.equal({
      'sketch_under_test.ino':
        '#include <Arduino.h>\n#include "include/Pins.h"\n#include <Bounce2.h>',
      'include/Pins.h': '#include "../src/tones.h"',
      'src/tones.h': '#include "../include/Pins.h" // again',
    });
  });

  it('gives a lone main.cpp the empty tab that arduino-cli asks for', async () => {
    await flash({}, { source: { ...source, main: 'main.cpp', files: { 'main.cpp': 'main' } } });
    expect(cli.uploaded().files).to.deep.equal({ 'sketch_under_test.ino': '', 'main.cpp': 'main' });
  });

  it('gives arduino-cli the libraries that the sketch includes', async () => {
    const pad = { folder: 'Pad', name: 'Pad', architectures: ['*'], files: { 'src/Pad.h': 'pad' } };
    const files = { [source.main]: '#include <Pad.h>' };
    await flash({}, { source: { ...source, files, libraries: [pad] } });
    expect(cli.uploaded().files).to.include({
      'libraries/Pad/src/Pad.h': 'pad',
      'libraries/Pad/library.properties': 'name=Pad\n',
    });
  });

  it("fails the build at the student's own file and line, and uploads nothing", async () => {
    const compilerErrors = [
      "SKETCH/sketch_under_test.ino: In function 'void setup()':",
      "SKETCH/sketch_under_test.ino:12:11: error: 'class arduino::UART' has no member named 'printf'",
      "SKETCH/src/pins.h:3: undefined reference to `beep()'",
      'collect2: error: ld returned 1 exit status',
    ].join('\r\n');
    const { event } = await flash({ compilerErrors });
    expect(event.status).to.equal('failed');
    expect(event.diagnostics.map(({ file, line, message }) => [file, line, message])).to.deep.equal(
      [
        ['my game (2).ino', 12, "'class arduino::UART' has no member named 'printf'"],
        ['src/pins.h', 3, "undefined reference to `beep()'"],
      ],
    );
    expect(cli.uploaded()).to.equal(undefined);
  });

  it('fails the build of a sketch that does not fit', async () => {
    const { event } = await flash({
      compilerErrors: "/opt/ld: region `RAM' overflowed by 9000 bytes",
    });
    expect(event.status).to.equal('failed');
  });

  it('does not blame the student for a library that is not installed', async () => {
    const compilerErrors =
      'SKETCH/sketch_under_test.ino:1:10: fatal error: Bounce2.h: No such file or directory';
    const { event } = await flash({ compilerErrors });
    expect(event).to.deep.include({ status: 'unsupported', missing: ['Bounce2.h'] });
  });

  it('takes a core that is not installed for a fault of the rig', () =>
    rejects(flash({ noCore: true }), refusal(/core install arduino:mbed_nano/)));

  it('takes a failed upload for a fault of the rig', () =>
    rejects(
      flash({ uploadError: 'No device found on ttyACM1' }),
      refusal(/ttyACM1 failed: No device found/),
    ));

  for (const [header, outcome] of [
    ['pitches.h', { status: 'failed', missingOwn: ['pitches.h'] }],
    ['avr/io.h', { status: 'failed' }],
  ]) {
    it(`does not call ${header} a library`, async () => {
      const files = { [source.main]: `#include "${header}"` };
      const compilerErrors = `SKETCH/sketch_under_test.ino:1:10: fatal error: ${header}: No such file or directory`;
      const { event } = await flash({ compilerErrors }, { source: { ...source, files } });
      expect(event).to.deep.include(outcome).and.not.have.property('missingLibraries');
    });
  }

  it('uploads to the port that a link stands for, to the probe as to the board', async () => {
    const folder = scratch({ ttyACM9: '' });
    const [device, link] = [join(folder, 'ttyACM9'), join(folder, 'by-id')];
    symlinkSync(device, link);
    await flash({ ports: [] }, { boardPort: link });
    expect(cli.uploaded().port).to.equal(device);
    await flashProbeSketch('rp2040:rp2040:rpipico', link);
    expect(cli.uploaded()).to.include({ port: device, fqbn: 'rp2040:rp2040:rpipico' });
  });

  for (const [uploadOutput, message] of [
    ['Scanning for RP2040 devices\nNo drive to deploy.', /No drive to deploy/],
    ['A fatal error occurred: [Errno 16] Device or resource busy', /Errno 16.*\n.*serial monitor/],
    ['A fatal error occurred: [Errno 13] Permission denied', /Errno 13.*\n.*dialout/],
  ]) {
    it(`passes on an uploader's standard output: ${uploadOutput.slice(-18)}`, () =>
      rejects(flash({ uploadOutput }), refusal(message)));
  }

  it('names the program that holds the port, of which arduino-cli says nothing', async () => {
    const boardPort = join(scratch({ port: '' }), 'port');
    const holder = spawn('sleep', ['60'], { stdio: [openSync(boardPort, 'r')] });
    await rejects(
      flash({ uploadError: 'No device found' }, { boardPort }),
      refusal(/is open in sleep \(process/),
    ).finally(() => holder.kill());
  });

  it('says so when no board is plugged in', () =>
    rejects(flash({ ports: [UNO] }), refusal(/Found no Arduino Nano 33 BLE/)));

  const twoBoards = { ports: [NANO, { ...NANO, address: '/dev/ttyACM5' }] };

  it('does not guess between two boards', () =>
    rejects(flash(twoBoards), refusal(/ttyACM1 and .*ttyACM5/)));

  it('never uploads to a probe that looks like the board', async () => {
    await flash(twoBoards, { probePort: NANO.address });
    expect(cli.uploaded().port).to.equal('/dev/ttyACM5');
    cli.remove();
    await rejects(flash({}, { probePort: NANO.address }), refusal(/Found no Arduino Nano 33 BLE/));
  });

  it('uploads to the board that is named', async () => {
    await flash(twoBoards, { boardPort: '/dev/ttyACM5' });
    expect(cli.uploaded().port).to.equal('/dev/ttyACM5');
  });

  it('reports the port to which the bootloader moved the board', async () => {
    expect((await flash({ updatedPort: '/dev/ttyACM3' })).boardPort).to.equal('/dev/ttyACM3');
  });

  it('waits for a USB console to come back, under whatever name', async () => {
    const portsAfterUpload = [
      [],
      [
        { ...XIAO, serialNumber: 'X2' },
        { ...XIAO, address: '/dev/ttyACM7' },
      ],
    ];
    const { boardPort } = await flash(
      { ports: [XIAO], portsAfterUpload },
      { profile: loadProfile('five-pair') },
    );
    expect(boardPort).to.equal('/dev/ttyACM7');
  });

  it('says where to get arduino-cli', () => {
    cli = standInArduinoCli();
    process.env.PATH = '';
    return rejects(
      flashBoard({ source, profile: loadProfile('simon') }),
      refusal(/not installed.*installation/),
    );
  });
});
