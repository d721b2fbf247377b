import { InputError } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import { PROBE_IMAGE } from '../probe/image.ts';
import { defaultWiring, type Wiring } from '../probe/wiring.ts';
import type { Profile } from '../profile/profile.ts';
import { buildSketch } from '../simulator/build.ts';
import type { Program } from '../simulator/program.ts';
import { readSketch } from '../simulator/sketch-source.ts';
import type { Setup } from './emulation.ts';
import { parseFault } from './faults.ts';
import { readImage } from './uno/image.ts';

/** The worst that a real bench brings: a clone's resonator, and an FTDI adapter's latency timer. */
export const DEFAULT_CLOCK_SKEW = 0.005;
const DEFAULT_USB_BATCH_US = 16_000;

export interface EmulatorOptions {
  profile: Profile;
  /** Absent: the profile's reference sketch. */
  sketch?: string;
  /** Hex files. Absent: the rig's own firmware, and a pause in place of a bootloader. */
  firmware?: string;
  bootloader?: string;
  wiring?: Wiring;
  /** As `--fault` takes them. */
  faults?: string[];
  /** How much too fast the probe's clock runs, as a fraction. */
  clockSkew?: number;
  usbBatchUs?: number;
  seed?: number;
}

/** A sketch that does not build is bad input here. */
export async function buildProgram({
  profile,
  sketch = profile.sketch,
}: EmulatorOptions): Promise<Program> {
  if (sketch === undefined)
    throw new InputError('The profile names no reference sketch: give --sketch');
  const { event, program } = await buildSketch(
    await readSketch(sketch, profile.libraries),
    profile.board,
  );
  if (program) return program;
  const error = event.diagnostics.find(({ severity }) => severity === 'error');
  const place = [error?.file, error?.line].filter((part) => part !== undefined).join(':');
  const reason = event.missing?.length
    ? `needs ${event.missing.join(', ')}, which the simulator lacks`
    : `does not build: ${place ? `${place}: ` : ''}${error?.message}`;
  throw new InputError(printable(`The sketch ${reason}${event.hint ? `. ${event.hint}` : ''}`));
}

/** Reads and builds all that an emulated bench needs. */
export async function prepare(options: EmulatorOptions): Promise<Setup> {
  const { profile, wiring = defaultWiring(profile), faults = [] } = options;
  return {
    profile,
    wiring,
    faults: faults.map((text) => parseFault(text, wiring)),
    image: readImage(options.firmware ?? PROBE_IMAGE, options.bootloader),
    program: await buildProgram(options),
    clockSkew: options.clockSkew ?? DEFAULT_CLOCK_SKEW,
    usbBatchUs: options.usbBatchUs ?? DEFAULT_USB_BATCH_US,
    seed: options.seed ?? 1,
  };
}
