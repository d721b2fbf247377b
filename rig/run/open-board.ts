import type { Bench, EventSink } from '../bench/bench.ts';
import { holdInBootloader } from '../bench/double-reset.ts';
import { openCheckedBench } from '../doctor/quick-check.ts';
import type { PlayOptions } from '../scenario/play-scenarios.ts';
import type { SketchSource } from '../simulator/sketch-source.ts';
import { usesBoardPort } from '../probe/wiring.ts';
import { flashBoard } from '../flash/flash-board.ts';

export interface BoardOptions {
  serial: Omit<Parameters<typeof openCheckedBench>[0], 'profile'>;
  /** The flags that chose the bench, where a bench file took part. A port's name may not last. */
  benchFlags?: { bench: string; port?: string; console?: string };
  /** Upload the sketch to the board first. */
  flash?: { boardPort?: string };
}

/** Gets a physical board ready to play. Undefined if its sketch did not build. */
export async function openBoard(
  { profile, serial, flash, signal }: BoardOptions & PlayOptions,
  source: SketchSource | undefined,
  sink: EventSink,
): Promise<Bench | undefined> {
  let { console } = serial;
  if (flash && source) {
    const revive = async (): Promise<boolean> =>
      profile.board.resetPin && holdInBootloader({ signal, ...serial, profile });
    const { event, boardPort } = await flashBoard({
      ...flash,
      probePort: serial.port,
      revive,
      source,
      profile,
      signal,
    });
    sink(event);
    if (event.status !== 'built') return undefined;
    if (usesBoardPort(profile)) console = boardPort ?? console;
  }
  return openCheckedBench({ signal, ...serial, console, profile }, sink);
}
