import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, messageOf } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import { readSketch } from '../simulator/sketch-source.ts';

/** Reading the sketch again is cheap, and sees every way in which an editor may save it. */
const POLL_MS = 100;

/** Calls `judge` now, and again whenever the sketch's content has changed, until stopped. */
export async function watchSketch(
  path: string,
  signal: AbortSignal,
  judge: () => Promise<void>,
): Promise<void> {
  let judged = (await readSketch(path)).sha256;
  const read = (): Promise<string> =>
    readSketch(path).then(
      ({ sha256 }) => sha256,
      () => judged,
    );
  await judge();
  while (!signal.aborted) {
    console.log(`\nWatching ${printable(path)}. Save to judge it again; Ctrl-C stops.`);
    let current = judged;
    while (current === judged && !signal.aborted) current = await sleep(POLL_MS).then(read);
    if (signal.aborted) return;
    judged = current;
    await judge().catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      console.error(printable(messageOf(error)));
    });
  }
}
