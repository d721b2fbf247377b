import { inMs, printable } from '../common/text.ts';
import { eventsOf } from '../trace/trace.ts';
import type { JudgedRun } from './reading.ts';

/** A pass of loop() can be this long without anything in it that waits. */
const LONGEST_PLAIN_PASS_US = 10e3;

function waits({ profile, reading: { events } }: JudgedRun): string[] {
  const passes = eventsOf(events, 'long-pass');
  const longestUs = (by: string): number =>
    Math.max(0, ...passes.flatMap((pass) => (pass.by === by ? pass.durationUs : [])));
  // A hang is told as one.
  if (!profile.nonblocking || eventsOf(events, 'halt').length > 0) return [];
  return [
    {
      us: longestUs('spin'),
      leastUs: LONGEST_PLAIN_PASS_US,
      how: 'by spinning on the clock or a pin',
    },
    { us: longestUs('delayMicroseconds'), leastUs: 1, how: 'in delayMicroseconds()' },
  ]
    .filter(({ us, leastUs }) => us >= leastUs)
    .map(({ us, how }) => `The sketch waits ${how}: one pass of loop() took ${inMs(us)}.`);
}

/** What a person should know, and that changes no verdict. */
export function notesOn(run: JudgedRun): string[] {
  const fromBench = eventsOf(run.reading.events, 'note').map(({ text }) => printable(text));
  return [...new Set([...fromBench, ...run.reading.notes, ...waits(run)])];
}
