import type { Bench, EventSink } from '../bench/bench.ts';
import type { BenchProfile } from '../doctor/examiner.ts';
import { openCheckedBench } from '../doctor/quick-check.ts';
import type { PlayOptions } from '../scenario/play-scenarios.ts';
import type { SketchSource } from '../simulator/sketch-source.ts';
import { usesBoardPort } from '../probe/wiring.ts';
import { flashBoard, isPluggedIn } from '../flash/flash-board.ts';
import { UploadWitness } from './upload-witness.ts';

export interface BoardOptions {
  serial: Omit<Parameters<typeof openCheckedBench>[0], 'profile'>;
  /** The flags that chose the bench, where a bench file took part. A port's name may not last. */
  benchFlags?: { bench: string; port?: string; console?: string };
  /** Upload the sketch to the board first. */
  flash?: { boardPort?: string };
}

/** Gets a physical board ready to play. Undefined if its sketch did not build. */
export async function openBoard(
  { profile, serial, flash, signal }: BoardOptions & PlayOptions<BenchProfile>,
  source: SketchSource | undefined,
  sink: EventSink,
): Promise<Bench | undefined> {
  let { console } = serial;
  if (flash && source) {
    const witness = await UploadWitness.start({ signal, ...serial, profile });
    try {
      const { event, boardPort } = await flashBoard({
        ...flash,
        probePort: serial.port,
        revive: () => witness.holdInBootloader(),
        source,
        profile,
        signal,
      });
      const isListed = (): Promise<boolean> => isPluggedIn(boardPort ?? '', profile.board, signal);
      const text = boardPort && (await witness.confirm(boardPort, isListed));
      // A soak takes this event for an upload that need not be made again.
      sink(event);
      if (text) sink({ type: 'note', text });
      if (event.status !== 'built') return undefined;
      if (usesBoardPort(profile)) console = boardPort ?? console;
    } finally {
      await witness.close();
    }
  }
  return openCheckedBench({ signal, ...serial, console, profile }, sink);
}
