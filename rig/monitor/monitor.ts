import { emitKeypressEvents, type Key } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench, EventSink } from '../bench/bench.ts';
import type { BenchProfile } from '../doctor/game-doctor.ts';
import { signalsOf } from '../profile/signal.ts';
import { Screen, type Terminal } from './screen.ts';

const STEP_US = 20_000;
/** A terminal does not report a key's release, so every press is of one length. */
const SHORTEST_PRESS_US = 100_000;
/** A key that is held down repeats faster than presses can be played. */
const MOST_QUEUED = 20;

export interface MonitorOptions {
  profile: BenchProfile;
  open: (sink: EventSink) => Promise<Bench>;
  /** For a virtual bench, which would otherwise run hundreds of times faster than a person. */
  slowToRealTime: boolean;
  keyboard: NodeJS.ReadableStream & { setRawMode?: (raw: boolean) => unknown };
  terminal: Terminal;
  signal: AbortSignal;
}

/** What a person has asked for and not yet had. */
class Wishes {
  readonly presses: number[] = [];
  reset = true;
  quit = false;

  take({ name, ctrl }: Key, buttonCount: number): void {
    const button = Number(name) - 1;
    if (ctrl ? name === 'c' || name === 'd' : name === 'q') this.quit = true;
    else if (name === 'r') this.reset = true;
    else if (button >= 0 && button < buttonCount && this.presses.length < MOST_QUEUED) {
      this.presses.push(button);
    }
  }
}

async function serve(bench: Bench, wishes: Wishes, options: MonitorOptions): Promise<void> {
  const { profile, slowToRealTime, signal } = options;
  const pressUs = Math.max(SHORTEST_PRESS_US, 2 * (profile.game?.pressTimes.shortestUs ?? 0));
  let nowUs = 0;
  let freeUs = 0;
  let dueMs = 0;
  while (!wishes.quit && !signal.aborted) {
    if (wishes.reset && nowUs >= freeUs) {
      wishes.reset = false;
      await bench.reset();
      nowUs = await bench.advance(bench.earliestUs());
      freeUs = 0;
    }
    const button = nowUs >= freeUs ? wishes.presses.shift() : undefined;
    if (button !== undefined) {
      const startUs = bench.earliestUs();
      bench.play(signalsOf(profile, 'button')[button]?.name ?? '', [startUs, startUs + pressUs]);
      freeUs = startUs + 2 * pressUs + (profile.game?.pressTimes.deafUs ?? 0);
    }
    const untilUs = nowUs + STEP_US;
    while (nowUs < untilUs) nowUs = await bench.advance(untilUs);
    if (slowToRealTime) {
      // After a stall the game goes on from where it was, rather than race to catch up.
      dueMs = Math.max(dueMs + STEP_US / 1000, performance.now());
      await sleep(dueMs - performance.now());
    }
  }
}

/** Shows a bench live and plays the keys on it, until the person quits or a signal comes. */
export async function monitor(options: MonitorOptions): Promise<void> {
  const { profile, keyboard, terminal } = options;
  const screen = new Screen(profile, terminal);
  const bench = await options.open(screen.show);
  const wishes = new Wishes();
  const onKey = (_text: string, key: Key): void =>
    wishes.take(key, signalsOf(profile, 'button').length);
  emitKeypressEvents(keyboard);
  keyboard.setRawMode?.(true);
  keyboard.on('keypress', onKey);
  screen.show({
    type: 'note',
    text: `keys 1 to ${signalsOf(profile, 'button').length} press a button, r resets, q quits`,
  });
  try {
    await serve(bench, wishes, options);
  } finally {
    keyboard.off('keypress', onKey);
    keyboard.setRawMode?.(false);
    keyboard.pause();
    await bench.close();
    screen.close();
  }
}
