import type { GameLine } from '../game/console-log.ts';
import type { Moment } from '../game/moment.ts';
import { startByLights } from '../game/playback.ts';
import type { Likeness, LineKind } from '../game/wording.ts';
import type { Profile } from '../profile/profile.ts';
import type { Boot } from './boots.ts';

/** The console from the start of one round to the start of the next. */
export interface Segment {
  start: Moment;
  /** Absent where the sketch printed none. */
  play?: GameLine;
  lines: GameLine[];
}

const LIKENESSES: Likeness[] = ['exact', 'close', 'loose'];
export const ENDINGS: LineKind[] = ['roundOk', 'gameOver', 'win'];

/**
 * The lines of these kinds that are most like the profile's. Beside an exact line, a near miss is
 * just another line, as a debugging aid would print.
 */
export function bestOf(lines: GameLine[], ...kinds: LineKind[]): GameLine[] {
  const candidates = lines.filter(({ kind }) => kinds.includes(kind));
  const best = LIKENESSES.find((likeness) => candidates.some((line) => line.likeness === likeness));
  return candidates.filter(({ likeness }) => likeness === best);
}

/** A sketch may print the round's line in two places, and get only one of them wrong. */
function standsForPlay(line: GameLine, lines: GameLine[]): boolean {
  if (line.kind !== 'play' || line.likeness !== 'close') return false;
  const exact = lines.filter((other) => other.likeness === 'exact');
  const before = exact.findLast(({ us }) => us < line.us);
  const after = exact.find(({ us }) => us > line.us);
  return (
    !!after && after.kind !== 'play' && !['play', 'turn', 'press'].includes(before?.kind ?? '')
  );
}

/** Cuts a boot's console into rounds. `before` holds the lines ahead of the first. */
export function readSegments(
  boot: Boot,
  profile: Profile,
): { before: GameLine[]; segments: Segment[] } {
  const plays = new Set(bestOf(boot.lines, 'play'));
  const before: GameLine[] = [];
  const segments: Segment[] = [];
  for (const line of boot.lines) {
    const current = segments.at(-1);
    const since = current?.lines ?? before;
    const ending = since.findLast(
      ({ kind, likeness }) => ENDINGS.includes(kind) && likeness !== 'loose',
    );
    const isRepeat =
      current?.play &&
      current.play.number === line.number &&
      since.every(({ kind }) => kind === 'play');
    const afterUs = ending?.us ?? before.at(-1)?.us ?? boot.reset.us;
    const isLoneTurn =
      line.kind === 'turn' && line.likeness === 'exact' && (current ? ending : boot.sawStart);
    const lit = isLoneTurn && startByLights(profile, boot.lights, afterUs, line.us);

    if ((plays.has(line) || standsForPlay(line, boot.lines)) && !isRepeat) {
      segments.push({ start: line, play: line, lines: [] });
    } else if (lit && lit.us + profile.timing.leadInUs < line.us) {
      segments.push({ start: lit, lines: [line] });
    } else {
      since.push(line);
    }
  }
  return { before, segments };
}
