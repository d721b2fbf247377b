// An Uno gets the very binary that the virtual bench runs.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deviceOf } from '../claim/ports.ts';
import { RigError } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { engineOf } from '../simulator/engine.ts';
import { hexOf } from '../simulator/uno/binary/hex.ts';
import { writeByAvrdude } from './avrdude.ts';
import { NotInstalled } from './flash-tool.ts';
import { type Flashed, type FlashOptions, uploadTo } from './upload.ts';

/** By avrdude, or where that is missing by arduino-cli, which has one of its own. */
async function write(file: string, port: string, { profile, signal }: FlashOptions): Promise<void> {
  try {
    await writeByAvrdude(file, port, signal);
  } catch (error) {
    if (!(error instanceof NotInstalled)) throw error;
    logError('uploading', error);
    await uploadTo(port, ['--fqbn', profile.board.fqbn, '--input-file', file], signal).catch(
      (other: unknown) => {
        throw other instanceof NotInstalled ? error : other;
      },
    );
  }
}

/** `folder` is for the file that is uploaded. */
export async function flashUno(options: FlashOptions, folder: string): Promise<Flashed> {
  const { source, profile, boardPort, probePort = '' } = options;
  const { event, program } = await engineOf(profile.board).build(source);
  if (!program || !('flash' in program)) return { event };
  if (boardPort === undefined) {
    throw new RigError(
      `Cannot tell which port is the ${profile.board.name}'s. Plug in its USB cable, and name it under board in a bench file.`,
    );
  }
  if (deviceOf(boardPort) === deviceOf(probePort))
    throw new RigError(`${boardPort} cannot be both the probe and the board.`);
  // An exported file may hold a bootloader too, which the board has already.
  const room = program.flash.subarray(0, profile.board.flashBytes);
  const file = join(folder, 'sketch.hex');
  await writeFile(file, hexOf(room.subarray(0, room.findLastIndex((byte) => byte !== 0xff) + 1)));
  await write(file, boardPort, options);
  return { event, boardPort };
}
