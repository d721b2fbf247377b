import { counted, inMs, printable, quoted } from '../common/text.ts';
import { eventsOf } from '../trace/trace.ts';
import type { Evidence } from './evidence.ts';

/** A pass of loop() can be this long without anything in it that waits. */
const LONGEST_PLAIN_PASS_US = 10e3;

function otherLines({ startups, events }: Evidence): string[] {
  const lines = startups
    .flatMap(({ boot, line }) => boot.otherLines.filter(({ us }) => us > (line?.us ?? 0)))
    .filter(({ text }) => text.trim() !== '');
  const count = eventsOf(events, 'chatter').reduce(
    (sum, chatter) => sum + chatter.lines,
    lines.length,
  );
  const [first] = lines;
  if (!first) return [];
  return [
    `The console had ${counted(count, 'line')} outside the game's, such as ${quoted(first.text.trim())}. They do no harm.`,
  ];
}

function waits({ profile, events }: Evidence): string[] {
  const passes = eventsOf(events, 'long-pass');
  const longestUs = (by: string): number =>
    passes.findLast((pass) => pass.by === by)?.durationUs ?? 0;
  if (!profile.nonblocking) return [];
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
export function notesOn(evidence: Evidence): string[] {
  const fromBench = eventsOf(evidence.events, 'note').map(({ text }) => printable(text));
  return [...new Set([...fromBench, ...otherLines(evidence), ...waits(evidence)])];
}
