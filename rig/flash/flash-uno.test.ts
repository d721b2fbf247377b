import { rejects } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { unoProgramAt } from '../../testing/uno.ts';
import { loadProfile } from '../cli/labs.ts';
import { readImage } from '../emulator/image.ts';
import { binarySource } from '../simulator/sketch-source.ts';
import { hexOf } from '../simulator/uno/binary/hex.ts';
import { flashBoard } from './flash-board.ts';
import { standIn } from './testing/arduino-cli.ts';

describe('flashing an Uno', () => {
  const profile = loadProfile('simon-uno');
  let [flash, options, tool] = [];
  before(async () => {
    ({ flash } = await unoProgramAt(profile.sketch));
    const source = binarySource('game.hex', Buffer.from(hexOf(flash)));
    options = { profile, source, boardPort: '/dev/ttyUSB8', probePort: '/dev/ttyUSB9' };
  });
  afterEach(() => (tool = void tool?.remove()));

  it('gives avrdude the binary that the virtual bench runs', async () => {
    tool = standIn(
      'avrdude',
      'echo "$*" >"$0.log"; for last; do :; done; last=${last#-Uflash:w:}; cp "${last%:i}" "$0.hex"',
    );
    expect(await flashBoard(options)).to.include({ boardPort: '/dev/ttyUSB8' });
    expect(readFileSync(join(tool.folder, 'avrdude.log'), 'utf8')).to.include('-P/dev/ttyUSB8');
    expect(readImage(join(tool.folder, 'avrdude.hex')).flash).to.deep.equal(flash);
  });

  it('goes through arduino-cli where there is no avrdude', async () => {
    const { PATH } = process.env;
    tool = standIn('arduino-cli', 'echo "$*" >"$0.log"');
    process.env.PATH = tool.folder;
    await flashBoard(options).finally(() => (process.env.PATH = PATH));
    expect(readFileSync(join(tool.folder, 'arduino-cli.log'), 'utf8')).to.match(
      /^upload --port \/dev\/ttyUSB8 --fqbn arduino:avr:uno --input-file .*\.hex/,
    );
  });

  it('never uploads to the probe, nor to a port that it would have to guess', async () => {
    await rejects(
      flashBoard({ ...options, boardPort: options.probePort }),
      /both the probe and the board/,
    );
    await rejects(flashBoard({ ...options, boardPort: undefined }), /bench file/);
  });
});
