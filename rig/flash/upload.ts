import { access, constants } from 'node:fs/promises';
import { listedName } from '../claim/ports.ts';
import { messageOf, RigError } from '../common/errors.ts';
import { listed, printable } from '../common/text.ts';
import { adviceOn } from '../probe/host.ts';
import { otherReaders } from '../probe/other-readers.ts';
import type { Profile } from '../profile/profile.ts';
import type { SketchSource } from '../simulator/sketch-source.ts';
import type { EventOf } from '../trace/events.ts';
import { arduinoCli, type CliReply } from './flash-cli.ts';

export interface FlashOptions {
  source: SketchSource;
  profile: Profile;
  /** Absent: the one board of the profile's kind that is plugged in. */
  boardPort?: string;
  /** The probe may be a board of the same kind, and must never get the sketch. */
  probePort?: string;
  /** Puts the board into its bootloader, as after a sketch that killed its USB. False if it cannot. */
  revive?: () => Promise<boolean>;
  signal?: AbortSignal;
}

export interface Flashed {
  /** Unless its status is `built`, nothing was uploaded. */
  event: EventOf<'build'>;
  /** Where the board is after the upload, which may have renamed its port. */
  boardPort?: string;
}

/** Words of an uploader's that are about its port. */
const ABOUT_PORT = /busy|access is denied|permission denied/i;

/**
 * What to do about a port that an upload could not use, or nothing. arduino-cli keeps quiet when it
 * cannot open the port to restart the board, so the port itself is looked at too.
 */
export async function portAdvice(port: string, said: string): Promise<string> {
  const readers = await otherReaders(port);
  if (readers.length > 0)
    return `\nThe port ${printable(port)} is open in ${listed(readers)}. Close that, and try again.`;
  const refusal =
    process.platform === 'win32'
      ? ''
      : await access(port, constants.R_OK | constants.W_OK).then(() => '', messageOf);
  const advice = adviceOn(ABOUT_PORT.exec(said)?.[0] ?? refusal);
  return advice ? `\nThe port ${printable(port)} ${advice}` : '';
}

/** arduino-cli restarts a board into its bootloader only on a port that the system lists by that name. */
export async function uploadTo(
  port: string,
  args: string[],
  signal?: AbortSignal,
): Promise<CliReply> {
  const reply = await arduinoCli('upload', ['--port', listedName(port), ...args], signal);
  if (!reply.failure) return reply;
  const advice = await portAdvice(port, reply.failure);
  throw new RigError(`The upload to ${port} failed: ${reply.failure}${advice}`);
}
