import { InputError, RigError } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import { PROBE_IMAGE, PROBE_SKETCH } from '../probe/image.ts';
import type { ProbeId } from '../probe/ids.ts';
import { probeModel } from '../probe/model.ts';
import { loopbackWiring, type Rewiring, wiringOf } from '../probe/wiring.ts';
import { loadBoard } from '../profile/board.ts';
import type { Profile } from '../profile/profile.ts';
import { buildSketch } from '../simulator/build.ts';
import { engineOf } from '../simulator/engine.ts';
import type { Program, WasmProgram } from '../simulator/program.ts';
import { readSketch } from '../simulator/sketch-source.ts';
import type { Setup } from './emulation.ts';
import { parseFault } from './faults.ts';
import { readImage } from './image.ts';

/** The worst that a real bench brings: a clone's resonator. */
export const DEFAULT_CLOCK_SKEW = 0.005;

type Settings = Pick<Setup, 'selfTest' | 'clockSkew' | 'bridge' | 'usbBatchUs' | 'seed'>;

export interface EmulatorOptions extends Partial<Settings> {
  profile: Profile;
  /** Absent: the profile's reference sketch. */
  sketch?: string;
  /** Hex files. Absent: the rig's own firmware, and a pause in place of a bootloader. */
  firmware?: string;
  bootloader?: string;
  probe?: ProbeId;
  rewiring?: Rewiring;
  /** As `--fault` takes them. */
  faults?: string[];
}

/** A sketch that does not build is bad input here. */
export async function buildProgram({
  profile,
  sketch = profile.sketch,
}: EmulatorOptions): Promise<Program> {
  if (sketch === undefined)
    throw new InputError('The profile names no reference sketch: give --sketch');
  const { event, program } = await engineOf(profile.board).build(
    await readSketch(sketch, profile.libraries),
  );
  if (program) return program;
  const error = event.diagnostics.find(({ severity }) => severity === 'error');
  const place = [error?.file, error?.line].filter((part) => part !== undefined).join(':');
  const reason = event.missing?.length
    ? `needs ${event.missing.join(', ')}, which the simulator lacks`
    : `does not build: ${place ? `${place}: ` : ''}${error?.message}`;
  throw new InputError(printable(`The sketch ${reason}${event.hint ? `. ${event.hint}` : ''}`));
}

/** The one register that the probe writes. The virtual board has none. */
const NRF_HEADER = `
__attribute__((import_module("board"), import_name("startCrystal"))) void __startCrystal();
struct __Clock {
  struct { void operator=(int start) { if (start) __startCrystal(); } } TASKS_HFCLKSTART;
  __Clock *operator->() { return this; }
};
#define NRF_CLOCK __Clock()
`;

const probePrograms = new Map<ProbeId, WasmProgram>();

/** The portable sketch, for the virtual board of this name. */
export async function buildProbe(id: ProbeId): Promise<WasmProgram> {
  const known = probePrograms.get(id);
  if (known) return known;
  const source = await readSketch(PROBE_SKETCH);
  const files = { ...source.files, 'nrf.h': NRF_HEADER };
  const { event, program } = await buildSketch({ ...source, files }, loadBoard(id));
  if (!program)
    throw new RigError(`The probe's sketch does not build: ${JSON.stringify(event.diagnostics)}`);
  probePrograms.set(id, program);
  return program;
}

/** Reads and builds all that an emulated bench needs. */
export async function prepare(options: EmulatorOptions): Promise<Setup> {
  const { profile, faults = [] } = options;
  const probe = probeModel(options.probe);
  const { selfTest, rewiring } = options;
  const wiring = selfTest ? loopbackWiring(probe) : wiringOf(profile, probe, rewiring);
  return {
    profile,
    wiring,
    faults: faults.map((text) => parseFault(text, wiring)),
    selfTest,
    firmware: probe.sketch
      ? await buildProbe(probe.id)
      : readImage(options.firmware ?? PROBE_IMAGE, options.bootloader),
    program: await buildProgram(options),
    clockSkew: options.clockSkew ?? DEFAULT_CLOCK_SKEW,
    bridge: options.bridge ?? 'ftdi',
    usbBatchUs: options.usbBatchUs,
    seed: options.seed ?? 1,
  };
}
