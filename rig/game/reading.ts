import { counted, quoted } from '../common/text.ts';
import { cannot, eventsOf, isAmong, type Reading, type Run } from '../lab/checks.ts';
import { type Evidence, evidenceOf } from './evidence/evidence.ts';
import { couldBeBench } from './evidence/could-be-bench.ts';
import { canPress } from './profile/profile.ts';

/** What these checks see does not pass over the console or the LED wires. */
const OFF_THE_WIRES = ['build', 'nonblocking', 'startup.pull-ups'];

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

/** Whether the one game of the boot that holds this time was lost or won. */
function isOnlyGameOver({ profile, turns }: Evidence, us: number): boolean {
  return (
    !!profile.oneGame &&
    turns.some(
      ({ due, round: { boot, index } }) =>
        boot.reset.us <= us &&
        us <= boot.watchedUs &&
        (due === 'lost' || (due === 'won' && index === profile.winLength)),
    )
  );
}

/** What the judge must know of a run of the game. */
export function readingOf(run: Run): Reading & Evidence {
  const evidence = evidenceOf(run);
  const { events, startups, rounds, turns } = evidence;
  // The player plays a missed press again, but what the rig did not see is gone.
  const loss = startups.flatMap(({ boot }) => boot.losses).find(({ what }) => what !== 'buttons');
  const why = canPress(evidence.profile, run.can) ? '' : ` ${cannot('press-high')}`;
  return {
    ...evidence,
    turns: turns.filter(({ hasControl }) => hasControl),
    events: [...events, ...[...run.takes.values()].flatMap((take) => take.events)],
    playedUs: startups.reduce((sum, { boot }) => sum + boot.watchedUs - boot.reset.us, 0),
    hasStarted: eventsOf(events, 'setup-done').length > 0 || startups.some(({ line }) => line),
    hasWorked: rounds.some(({ flashes }) => flashes.length > 0) && turns.length > 0,
    unplayed: rounds.length === 0 ? `No game was played.${why}` : undefined,
    ranOutOfTime:
      run.end?.outOfTime === true &&
      startups.every(({ boot }) => boot.losses.length === 0) &&
      turns.some(({ ending }) => ending?.won),
    couldBeBench: (id) => couldBeBench(evidence, id),
    mayRest: (us) => isOnlyGameOver(evidence, us),
    notes: otherLines(evidence),
    lossFor: (check) => (check && isAmong(check, OFF_THE_WIRES) ? undefined : loss),
  };
}
