import type { SerialBench } from '../bench/serial-bench.ts';
import type { Profile } from '../profile/profile.ts';
import {
  type SensedEdge,
  FRAME_US,
  type Level,
  levelOf,
  type Signature,
  signatureOf,
} from './signature.ts';
import { isActiveLow, type Jumper } from './wires.ts';

/** Longer than any bootloader waits, since a second reset in that time strands a board there. */
export const SETTLE_US = 1e6;
const BOOT_MARGIN_US = 100_000;
const HOLD_US = FRAME_US + 100_000;
/** Holds two whole pulses wherever in a frame it starts. */
const WATCH_US = 2.5 * FRAME_US;

/** What one wire was seen to carry. */
export interface Sighting {
  wire: Jumper;
  signature?: Signature;
  level: Level;
  /** It rose while the reset wire was held low. */
  roseInReset: boolean;
  /** It was at the level that means on as the reset ended. */
  onInReset: boolean;
}

/** Resets the board where it can, and watches every wire, taking none to be where it should. */
export async function survey(
  { probe, wiring }: SerialBench,
  wires: Jumper[],
  profile: Profile,
): Promise<Sighting[]> {
  const wait = async (us: number): Promise<number> => {
    await probe.until(probe.earliestUs() + us);
    return probe.seenUs;
  };
  const edges = new Map(wires.map(({ pin }) => [pin, [] as SensedEdge[]]));
  await probe.watch([]);
  const unsubscribe = probe.subscribe((event) => {
    if (event.type === 'edge') edges.get(event.pin)?.push(event);
  });
  const hearsConsole = wires.some(({ role }) => role === 'console');
  if (hearsConsole) await probe.listen(undefined, profile.console?.baud ?? 115200);
  await probe.watch([...edges.keys()]);

  let [heldUs, releasedUs] = [0, 0];
  if (wiring.reset !== undefined) {
    await wait(SETTLE_US);
    await probe.hold(wiring.reset, true);
    heldUs = await wait(0);
    releasedUs = await wait(HOLD_US);
    await probe.hold(wiring.reset, false);
  }
  const fromUs = await wait(profile.board.bootloaderMs * 1000 + BOOT_MARGIN_US);
  const toUs = await wait(WATCH_US);
  unsubscribe();

  await probe.watch(wiring.outputs);
  if (hearsConsole) await probe.listen(wiring.console, profile.console?.baud ?? 115200);
  await wait(HOLD_US);

  const counts = { output: wiring.outputs.length, button: wiring.buttons.length };
  const sightings = wires.map(async (wire): Promise<Sighting> => {
    const own = edges.get(wire.pin) ?? [];
    const signature = signatureOf(
      own.filter(({ us }) => us > releasedUs),
      counts,
    );
    // A loose wire may rest high, or pick up noise. It does not come back up once pulled low.
    const isLoose =
      !signature && wire.role === 'button' && (await probe.testRise(wire.pin)) === 'absent';
    const level = isLoose ? 'low' : levelOf(own, fromUs, toUs);
    const roseInReset = own.some(({ us, high }) => high && us > heldUs && us < releasedUs);
    const wasHigh = own.findLast(({ us }) => us < releasedUs)?.high ?? false;
    const onInReset = releasedUs > 0 && wasHigh !== isActiveLow(wire);
    return { wire, signature, level, roseInReset, onInReset };
  });
  return Promise.all(sightings);
}

/** Whether the wiring test is on the board: one wire of several might be a sketch's light show. */
export function showsWiringTest(sightings: Sighting[]): boolean {
  const signatures = sightings.flatMap(({ signature }) => (signature ? [signature] : []));
  const needed = sightings.filter(({ wire }) => wire.signal).length === 1 ? 1 : 2;
  return new Set(signatures.map(({ role, index }) => role + index)).size >= needed;
}
