// The playbacks and their flashes, as the checks read them.
import { expect } from 'chai';
import { listed } from '../../common/text.ts';
import { allow, around, at, atLeastOne, measure, type Moment, stop } from '../../lab/checks.ts';
import { type Draws, fixedTail, type FixedTail, lastRound } from '../draws.ts';
import { evidence, game } from '../evidence/evidence.ts';
import type { GameRound } from '../evidence/played.ts';
import { OVERDUE_US } from '../evidence/rounds.ts';
import { atRound, colourName, ledName } from '../profile/profile.ts';
import type { Lighting } from '../reader/lights.ts';
import { flashDueUs } from '../reader/playback.ts';

type NamedLight = Omit<Lighting, 'relit'> & { name: string; lane: string };

export interface Flash extends NamedLight {
  round: GameRound;
  index: number;
  /** `Round 3, flash 2 (green)`. */
  label: string;
  /** The end of the flash before it. */
  darkFrom?: Moment;
  /** An earlier flash that had not ended. */
  litBeside?: NamedLight;
  /** When it should begin after the round's line, how long it should last, and the gap before it. */
  dueUs: number;
  onUs: number;
  gapUs: number;
  /** Whether a speed-up has changed those two times. */
  isShortened: boolean;
  isGapShortened: boolean;
}

export function named({ colour, on, off }: Lighting): NamedLight {
  return { colour, on, off, name: colourName(game(), colour), lane: ledName(colour) };
}

const shown = (what: string, test: (round: GameRound) => unknown): GameRound[] =>
  atLeastOne(
    evidence().rounds.filter((round) => round.wasShown && test(round)),
    what,
  );

/** Flashes that the game took for its whole answer were its whole sequence, however many. */
export const playbacks = (): GameRound[] =>
  shown(
    'playback',
    (round) => round.sequence ?? evidence().turns.every((turn) => turn.round !== round),
  );

/** A flash of the sequence is in its place only where none is missing. */
export const wholePlaybacks = (): GameRound[] =>
  shown('playback with all of its flashes', ({ sequence }) => sequence);

export const litRounds = (): GameRound[] => shown('flash', (round) => round.flashes.length > 0);

export const shownRounds = (): GameRound[] => shown('round', () => true);

/** The rounds that were watched until the line for their turn was overdue. */
export const turnStarts = (): GameRound[] =>
  shown(
    'end of a playback',
    ({ turnLine, endUs, turnUs, isLast }) => turnLine ?? (!isLast || endUs > turnUs + OVERDUE_US),
  );

export const turnDueUs = ({ index, length }: GameRound): number =>
  flashDueUs(atRound(game(), index), length);

function readFlashes(round: GameRound): Flash[] {
  const [first, { maxUs: overlapUs }] = [game().timing, around(0)];
  const own = atRound(game(), round.index);
  const { flashOnUs: onUs, flashOffUs: gapUs } = own.timing;
  const lights = round.flashes.map(named);
  return lights.map(({ colour, on, off, name, lane }, index) => ({
    colour,
    on,
    off,
    name,
    lane,
    round,
    index,
    label: `${round.name}, flash ${index + 1} (${name})`,
    darkFrom: lights[index - 1]?.off,
    litBeside: lights
      .slice(0, index)
      .find(({ off: end }) => !end || end.us - end.errorUs > on.us + on.errorUs + overlapUs),
    dueUs: flashDueUs(own, index),
    onUs,
    gapUs,
    isShortened: onUs !== first.flashOnUs,
    isGapShortened: gapUs !== first.flashOffUs,
  }));
}

export const flashesOf = (rounds: GameRound[]): Flash[] => rounds.flatMap(readFlashes);

export const flashes = (): Flash[] => flashesOf(wholePlaybacks());

export function expectOnTime({ label, lane, on, off, round, onUs }: Flash): void {
  if (off) return measure(`${label} stayed on`, on, off, around(onUs), lane);
  at(on, round.endUs, lane);
  allow(on.us, around(onUs), 'its end was due');
  if (round.endUs > on.us + onUs + OVERDUE_US) expect.fail(`${label} never went off.`);
}

export function expectOffTime({ label, lane, on, darkFrom, gapUs }: Flash): void {
  if (darkFrom) measure(`${label} came after a gap of`, darkFrom, on, around(gapUs), lane);
}

/** Ends a check that missed a flash, if an LED's wire showed no life. */
export function doubtDarkLeds(seen: string): void {
  const dark = evidence().deadWires.leds.map((colour) => colourName(game(), colour));
  if (dark.length === 0) return;
  const either = 'either the sketch does not drive the pin, or its wire is loose';
  stop('dead-wire', `${seen} The rig never saw ${listed(dark)} lit: ${either}.`);
}

/** The colours that stayed the same from game to game, where chance cannot account for that. */
export function fixedColours(): FixedTail | undefined {
  const { rounds, profile, can } = evidence();
  const sequences = rounds.flatMap(({ sequence }) => (sequence ? [sequence] : []));
  const long = rounds.filter(({ index, sequence }) => index === lastRound(profile) && sequence);
  const [first = []] = long.map(({ sequence }) => sequence);
  // Only the virtual bench gives random() another stream at each boot. Seeding is the sketch's own affair.
  const agree =
    can('see-source') &&
    sequences.every((each) => each.every((colour, index) => colour === first[index]));
  const games = agree ? [...new Map(long.map((round) => [round.boot, round])).values()] : long;
  const tail = fixedTail(
    games.map(({ sequence = [] }) => sequence),
    agree,
    profile,
  );
  return tail.isSure ? tail : undefined;
}

/** The colours that the sketch drew, if it showed any. */
export function draws(): Draws {
  wholePlaybacks();
  return evidence().draws;
}
