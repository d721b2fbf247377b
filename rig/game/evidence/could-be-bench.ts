// The probe feels every wire but an LED's. One of those that comes off can only take light away.
import { median } from '../../common/lists.ts';
import { eventsOf } from '../../lab/checks.ts';
import { atRound } from '../profile/profile.ts';
import { flashDueUs } from '../reader/playback.ts';
import type { Evidence } from './evidence.ts';
import type { GameRound } from './played.ts';

/** They read lights outside a playback, or are what a reset looks like. */
const ALWAYS = [
  'answers.echo',
  'startup.idle-show',
  'restart.loss-show',
  'restart.win-show',
  'startup.once',
];
/** A flash that is this much shorter than the others was cut. */
const CUT_US = 3000;
const FEWEST_TO_COMPARE = 3;

/** A sketch whose flashes are all short has a wrong constant, and lacks no light. */
function lacksLight({ rounds, profile }: Evidence): boolean {
  const shown = rounds.filter(({ wasShown }) => wasShown);
  const shortfallsUs = shown
    .flatMap(({ flashes, index }) =>
      flashes.map(
        ({ on, off }) => atRound(profile, index).timing.flashOnUs - ((off?.us ?? NaN) - on.us),
      ),
    )
    .filter((us) => !Number.isNaN(us));
  const usualUs = shortfallsUs.length < FEWEST_TO_COMPARE ? 0 : (median(shortfallsUs) ?? 0);
  // A sketch that miscounts its rounds may give just the number of flashes that were seen.
  const hasRoom = ({ flashes, index, start, turnUs }: GameRound): boolean =>
    flashes.length < index &&
    turnUs - start.us > flashDueUs(atRound(profile, index), flashes.length + 0.5);
  return (
    shown.some((round) => round.flashes.length < round.length || hasRoom(round)) ||
    shortfallsUs.some((us) => us > usualUs + CUT_US)
  );
}

/** A board that restarts lets go of TX, which reads as a byte with no stop bit. */
function wasInterrupted({ startups }: Evidence): boolean {
  return startups.some(({ boot: { events, lines } }) =>
    eventsOf(events, 'framing').some(({ us }) => us > (lines[0]?.us ?? Infinity)),
  );
}

/** Whether an LED's wire, or a reset too short to feel, could account for this check's failure. */
export function couldBeBench(evidence: Evidence, id: string): boolean {
  if (ALWAYS.includes(id) || !evidence.profile.byLines) return true;
  return lacksLight(evidence) || wasInterrupted(evidence);
}
