// What the game's own spec files, in specs/, may import.
import { evidence, game } from './evidence/evidence.ts';
import { type Draws, fixedTail, type FixedTail, lastRound } from './draws.ts';
import { buttonsText, coloursText } from './evidence/phrases.ts';
import { wholePlaybacks } from './checks/playbacks.ts';

export { counted, inMs, listed, quoted } from '../common/text.ts';
export {
  about,
  allow,
  at,
  atLeastOne,
  conclude,
  figure,
  momentOf,
  onlyIf,
  showWindow,
  stop,
} from '../lab/checks.ts';
export * from './checks/boots.ts';
export * from './checks/lines.ts';
export * from './checks/playbacks.ts';
export * from './checks/presses.ts';
export * from './checks/scores.ts';
export * from './checks/silences.ts';
export * from './checks/starts.ts';
export * from './checks/turns.ts';
export { drawsToMissAColour, drawsToShowACycle, lastRound } from './draws.ts';
export { endsWhileHeld } from './evidence/by-lights.ts';
export type { GameRound } from './evidence/played.ts';
export { OVERDUE_US } from './evidence/rounds.ts';
export {
  atRound,
  buttonName,
  colourName,
  ledName,
  longestPauseUs,
  takesHolds,
} from './profile/profile.ts';
export { bootLineKind, isUnsure } from './reader/boot-line.ts';
export { bestOf } from './reader/segments.ts';
export { evidence, game };

export const buttons = (pressed: number[]): string => buttonsText(game(), pressed);
export const colours = (sequence: number[]): string => coloursText(game(), sequence);

/** The colours that the sketch drew, if it showed any. */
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

export function draws(): Draws {
  wholePlaybacks();
  return evidence().draws;
}

const TIMES = ['boot', 'roundGap', 'flashOn', 'flashOff', 'timeout', 'restart', 'answer'] as const;
const DEBOUNCE_TIMES = ['time', 'ignore', 'accept', 'bounce'] as const;

type Figures = Record<(typeof TIMES | typeof DEBOUNCE_TIMES)[number], string>;

/** The game's times as its profile spells them, such as `400 ms` and `3 s`. */
export function spelt(): Figures {
  const { timing, debounce, document } = game();
  const timesUs: Record<string, number | undefined> = { ...timing, ...debounce };
  const written: Partial<Figures> = Object.assign({}, document.timing, document.debounce);
  const spell = (name: keyof Figures): string =>
    written[name] ?? `${(timesUs[`${name}Us`] ?? 0) / 1000} ms`;
  return Object.fromEntries(
    [...TIMES, ...DEBOUNCE_TIMES].map((name) => [name, spell(name)]),
  ) as Figures;
}
