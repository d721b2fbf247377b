import { inMs, printable, quoted } from '../common/text.ts';
import { partOf } from '../parts/parts.ts';
import { eventsOf } from '../trace/trace.ts';
import { isLeftOut } from './hidden.ts';
import { firstLack } from './lacks.ts';
import { inSource } from './phrases.ts';
import type { JudgedRun } from './reading.ts';

/** A pass of loop() can be this long without anything in it that waits. */
const LONGEST_PLAIN_PASS_US = 10e3;
const HEEDED_US = 100e3;

function waits({ profile, reading: { events } }: JudgedRun): string[] {
  const passes = eventsOf(events, 'long-pass');
  const longestUs = (by: string): number =>
    Math.max(0, ...passes.flatMap((pass) => (pass.by === by ? pass.durationUs : [])));
  // A rule that is left out may be a hidden one, which a note would give away.
  const rules = ['nonblocking.no-delay', 'nonblocking.short-passes'];
  if (rules.some((id) => isLeftOut({ id }, profile))) return [];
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

function libraryDelays({ profile, reading: { events } }: JudgedRun): string[] {
  if (!profile.nonblocking || isLeftOut({ id: 'nonblocking.no-delay' }, profile)) return [];
  return eventsOf(events, 'delay').flatMap((call) =>
    call.library === undefined
      ? []
      : printable(
          `In the sketch${inSource(call)}, delay(${call.ms}) in the library ${call.library} is not counted against the sketch.`,
        ),
  );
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

/** What a scenario did before the sketch could heed it. A setup() that waits for it ends soon after. */
function earlyActs({ takes, profile }: JudgedRun): string[] {
  const turned = profile.signals
    .filter((signal) => partOf(signal).input?.contacts)
    .map(({ name }) => name);
  return [...takes.values()].flatMap(({ id, events }) => {
    const [[start], [done]] = [eventsOf(events, 'mark'), eventsOf(events, 'setup-done')];
    if (!start || !done) return [];
    const early = events.filter((event) => 'us' in event && event.us + HEEDED_US <= done.us);
    // A button that is still held when setup() returns is there for loop() to see.
    const presses = eventsOf(early, 'button');
    const acts = {
      'pressed a button': presses.at(-1)?.pressed ? undefined : presses[0],
      typed: eventsOf(early, 'typed')[0],
      'turned a knob': eventsOf(early, 'set').find(
        ({ signal, value }) => turned.includes(signal) && value !== 0,
      ),
    };
    // A scenario's title may give a hidden check away.
    const who = profile.hidden ? 'The rig' : `In ${quoted(id)}, the rig`;
    return Object.entries(acts).flatMap(([deed, act]) =>
      act
        ? `${who} ${deed} after ${inMs(act.us - start.us, 0)}, during setup(), which returned after ${inMs(done.us - start.us, 0)}. A scenario can wait for that with board.ready().`
        : [],
    );
  });
}

/** What a person should know, and that changes no verdict. */
export function notesOn(run: JudgedRun): string[] {
  const fromBench = eventsOf(run.reading.events, 'note').map(({ text }) => printable(text));
  const lack = firstLack(run.trace.events, run.profile)?.text ?? [];
  const ofSketch = [
    lack,
    waits(run),
    libraryDelays(run),
    usbWait(run),
    earlyActs(run).slice(0, 1),
  ].flat();
  return [...new Set([...fromBench, ...run.reading.notes, ...ofSketch])];
}
