import { inMs, printable } from '../common/text.ts';
import { asId, isAmong } from '../spec/ids.ts';
import { eventsOf } from '../trace/trace.ts';
import { inSource } from './phrases.ts';
import type { JudgedRun } from './reading.ts';

/** A pass of loop() can be this long without anything in it that waits. */
const LONGEST_PLAIN_PASS_US = 10e3;

function waits({ profile, reading: { events } }: JudgedRun): string[] {
  const passes = eventsOf(events, 'long-pass');
  const longestUs = (by: string): number =>
    Math.max(0, ...passes.flatMap((pass) => (pass.by === by ? pass.durationUs : [])));
  // A rule that is left out may be a hidden one, which a note would give away.
  const isLeftOut = ['nonblocking.no-delay', 'nonblocking.short-passes'].some((id) =>
    isAmong({ id }, (profile.leaveOut ?? []).map(asId)),
  );
  // A hang is told as one.
  if (!profile.nonblocking || isLeftOut || eventsOf(events, 'halt').length > 0) return [];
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

function usbWait({ profile, trace: { events } }: JudgedRun): string[] {
  const source = eventsOf(events, 'source-run')[0]?.events ?? events;
  return eventsOf(profile.console ? [] : source, 'workaround')
    .filter(({ usbHost }) => usbHost)
    .map(
      (wait) =>
        `The sketch waits for a computer on Serial${printable(inSource(wait))}. This lab has no rule against that, but a board waits there until its USB port is opened.`,
    );
}

/** What a person should know, and that changes no verdict. */
export function notesOn(run: JudgedRun): string[] {
  const fromBench = eventsOf(run.reading.events, 'note').map(({ text }) => printable(text));
  return [...new Set([...fromBench, ...run.reading.notes, ...waits(run), ...usbWait(run)])];
}
