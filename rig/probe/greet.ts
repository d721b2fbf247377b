import { RigError } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { openPort, thisComputer } from './host.ts';
import { FIRMWARE } from './image.ts';
import { FIRMATA_BAUD, GREETING, ProbeLink } from './link.ts';

/** A board with USB of its own is not reset by the opening, and answers at once. */
const [TRIES, ANSWER_US] = [4, 250_000];

/** One that the opening resets is in its bootloader, which must hear nothing. */
const BOOT_US = 1.6e6;

/** `unknown`: the port cannot be opened, as while another run has it. */
export type Answer = 'probe' | 'other' | 'unknown';

/** Asks what runs on a port, where two boards look alike. A sketch that is no probe gets a few bytes. */
export async function greet(path: string, host = thisComputer, restarts = false): Promise<Answer> {
  let link: ProbeLink | undefined;
  try {
    const { io } = (link = new ProbeLink(
      host,
      path,
      await openPort(host, 'probe', path, FIRMATA_BAUD),
    ));
    const isProbe = (): boolean => io.firmware.name?.startsWith(FIRMWARE.name) === true;
    if (restarts && (await link.waitFor(isProbe, BOOT_US))) return 'probe';
    for (let tries = 0; tries < TRIES; tries++) {
      link.write(GREETING);
      if (await link.waitFor(isProbe, ANSWER_US)) return 'probe';
    }
    return 'other';
  } catch (error) {
    if (!(error instanceof RigError)) throw error;
    logError(`asking whether ${path} is a probe`, error);
    return 'unknown';
  } finally {
    await link?.close();
  }
}
