import { emitKeypressEvents, type Key } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench, EventSink } from '../bench/bench.ts';
import type { BenchProfile } from '../doctor/examiner.ts';
import { Keys, type KeyRequest } from './keys.ts';
import { MonitorScreen, type Terminal } from './screen.ts';

const STEP_US = 20_000;
const START_US = 100_000;
/** A terminal does not report a key's release, so every press is of one length. */
const SHORTEST_PRESS_US = 100_000;

export interface MonitorOptions {
  profile: BenchProfile;
  open: (sink: EventSink) => Promise<Bench>;
  /** For a virtual bench, which would otherwise run hundreds of times faster than a person. */
  slowToRealTime: boolean;
  keyboard: NodeJS.ReadableStream & { setRawMode?: (raw: boolean) => unknown };
  terminal: Terminal;
  signal: AbortSignal;
}

/** Returns when the bench is free for the next request. */
async function perform(
  request: Exclude<KeyRequest, { do: 'reset' }>,
  bench: Bench,
  profile: BenchProfile,
): Promise<number> {
  const us = bench.earliestUs();
  if (request.do === 'type') return (await bench.type?.(request.text, us))?.us ?? us;
  if (request.do === 'set') {
    bench.set?.(request.signal, request.value, us);
    return 0;
  }
  const { shortestUs, deafUs } = profile.lab.pressTimes(profile);
  const pressUs = Math.max(SHORTEST_PRESS_US, 2 * shortestUs);
  bench.play(request.signal, [us, us + pressUs]);
  return us + 2 * pressUs + deafUs;
}

async function serve(
  bench: Bench,
  keys: Keys,
  screen: MonitorScreen,
  options: MonitorOptions,
): Promise<void> {
  const { profile, slowToRealTime, signal } = options;
  let nowUs = 0;
  let freeUs = 0;
  let dueMs = 0;
  while (!keys.quit && !signal.aborted) {
    const request = nowUs >= freeUs ? keys.requests.shift() : undefined;
    if (request?.do === 'reset') {
      await bench.reset();
      nowUs = await bench.advance(bench.earliestUs());
      // The sketch would miss what is done while its bootloader waits.
      freeUs = nowUs + profile.board.bootloaderMs * 1000 + START_US;
    } else if (request) freeUs = await perform(request, bench, profile);
    const untilUs = nowUs + STEP_US;
    while (nowUs < untilUs) nowUs = await bench.advance(untilUs);
    screen.passTo(nowUs);
    if (slowToRealTime) {
      // After a stall the sketch goes on from where it was, rather than race to catch up.
      dueMs = Math.max(dueMs + STEP_US / 1000, performance.now());
      await sleep(dueMs - performance.now());
    }
  }
}

/** Shows a bench live and plays the keys on it, until the person quits or a signal comes. */
export async function monitor(options: MonitorOptions): Promise<void> {
  const { profile, keyboard, terminal } = options;
  const screen = new MonitorScreen(profile, terminal);
  const bench = await options.open(screen.show);
  const note = (text: string): void => screen.show({ type: 'note', text });
  const keys = new Keys(profile, {
    can: (ability) => bench.can.includes(ability),
    note,
    showTyping: (text) => screen.showTyping(text),
  });
  const onKey = (_text: string, key: Key): void => keys.take(key);
  emitKeypressEvents(keyboard);
  keyboard.setRawMode?.(true);
  keyboard.on('keypress', onKey);
  note(keys.help);
  try {
    await serve(bench, keys, screen, options);
  } finally {
    keyboard.off('keypress', onKey);
    keyboard.setRawMode?.(false);
    keyboard.pause();
    await bench.close();
    screen.close();
  }
}
