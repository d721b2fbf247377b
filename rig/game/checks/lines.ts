// The game's lines, as the checks read them.
import { expect } from 'chai';
import { quoted } from '../../common/text.ts';
import { about, allow, at, atLeastOne, type Limits, stop } from '../../lab/checks.ts';
import { lastRound } from '../draws.ts';
import { evidence, game } from '../evidence/evidence.ts';
import type { GameRound } from '../evidence/played.ts';
import { OVERDUE_US } from '../evidence/rounds.ts';
import type { GameLine } from '../reader/console-log.ts';
import { bestOf, lossDuring } from '../reader/segments.ts';
import { type LineKind, wantedLine } from '../reader/wording.ts';

interface DueLine {
  kind: LineKind;
  number?: number;
  /** The start of a sentence. */
  where: string;
  us: number;
  /** The round in which it must be the only one of its kind. */
  onlyIn?: GameRound;
}

/** A line that is due has come, spelt as the profile has it. */
export function expectLine(line: GameLine | undefined, due: DueLine): asserts line {
  const { kind, number, where, us, onlyIn } = due;
  const wanted = quoted(wantedLine(game(), kind, number));
  at(line ?? us);
  if (!line && evidence().deadWires.console) {
    const either = `Either the sketch does not print ${wanted}, or the console's wire is loose.`;
    stop('dead-wire', `The console was silent. ${either}`);
  }
  about({ kind, line });
  const found = line
    ? quoted(line.text) + (line.ended ? '' : ' with no line ending')
    : 'no such line';
  const sentence = `${where}, the sketch printed ${found}; the line must be exactly ${wanted}.`;
  expect(line?.likeness, sentence).to.equal('exact');
  if (onlyIn) expectNoLine(onlyIn, kind, line);
}

export function expectNoLine(round: GameRound, kind: LineKind, but?: GameLine): void {
  const line = bestOf(round.lines, kind).find((each) => each !== but && each.likeness === 'exact');
  if (!line) return;
  at(line);
  about({ kind, line, isExtra: true });
  expect.fail(
    `${round.name} printed ${quoted(line.text)} ${but ? 'again' : 'where it was not due'}.`,
  );
}

/** The round's turn ended with one line of this kind. */
export function expectEnding(round: GameRound, kind: 'roundOk' | 'gameOver', where: string): void {
  const { ending, index, endUs } = round;
  const number = kind === 'roundOk' ? index : index - 1;
  expectLine(ending?.line, { kind, number, where, us: ending?.us ?? endUs, onlyIn: round });
}

/** A line that holds a number holds this one. `lead` is what a sentence has before the line. */
export function expectNumber(
  round: GameRound,
  line: GameLine | undefined,
  due: number,
  lead: string,
): void {
  about({ round, kind: line?.kind, line });
  const sentence =
    line &&
    `${lead} ${quoted(line.text)}; it must be ${quoted(wantedLine(game(), line.kind, due))}.`;
  expect(line?.number ?? due, sentence).to.equal(due);
}

/** The rounds of the first game, and those whose number must follow from the one before. */
export function numberedRounds(): { round: GameRound; due: number }[] {
  return evidence().rounds.flatMap((round) => {
    const before =
      round.index > 1 ? round.previous?.play?.number : round.game === 1 ? 0 : undefined;
    return round.play?.number === undefined || before === undefined
      ? []
      : { round, due: before + 1 };
  });
}

/** The first rounds of the games that followed another. */
export function newGames(): GameRound[] {
  const { rounds } = evidence();
  const first = rounds.filter(
    ({ index, previous, wasShown }) => index === 1 && previous && wasShown,
  );
  return atLeastOne(first, 'new game');
}

/** A line after which a round is due. */
export interface Cue {
  line: GameLine;
  /** The round that it ended, and the one that followed. */
  round?: GameRound;
  next?: GameRound;
  /** Until when the rig watched, if nothing followed and nothing was lost. */
  silentUs?: number;
}

/** The lines that are ready for a game's first round, or that announce a won one. */
export function roundCues(): Cue[] {
  const { rounds, startups, profile } = evidence();
  const first = startups.flatMap(({ boot, line, firstRoundUs = 0 }) => {
    const isHeard = !lossDuring(boot, boot.reset.us, firstRoundUs, 'console');
    const next = rounds.find(({ start }) => start.us === firstRoundUs);
    return line && isHeard && profile.lines.ready && !profile.start?.first ? { line, next } : [];
  });
  const later = rounds.flatMap(({ ending: { line } = {}, next, isLast, endUs, index, lines }) => {
    const endsGame = bestOf(lines, 'gameOver', 'win')[0]?.likeness === 'exact';
    if (line?.kind !== 'roundOk' || index >= lastRound(profile) || endsGame) return [];
    return { line, next, silentUs: isLast ? endUs : undefined };
  });
  return [...first, ...later];
}

/** The lines that ended a game. Of one that the rig joined, it may have seen nothing else. */
export function gameEnds(): Cue[] {
  const { rounds, startups } = evidence();
  const silentUs = (line: GameLine, boot: GameRound['boot']): number | undefined =>
    lossDuring(boot, line.us, boot.watchedUs, 'console') ? undefined : boot.watchedUs;
  const joined = startups.flatMap(({ boot, firstRoundUs }) => {
    const line = boot.lines.at(-1);
    const isEnd = line?.likeness === 'exact' && ['gameOver', 'win'].includes(line.kind);
    const isAll = isEnd && !boot.sawStart && firstRoundUs === undefined;
    return isAll ? { line, silentUs: silentUs(line, boot) } : [];
  });
  const played = rounds.flatMap((round) => {
    const { lines, ending, next, isLast, boot } = round;
    const [line] = bestOf(lines, 'gameOver', 'win');
    if (!line || (line.likeness === 'loose' && line !== ending?.line)) return [];
    return { line, round, next, silentUs: isLast ? silentUs(line, boot) : undefined };
  });
  return [...joined, ...played];
}

/** Fails if the rig waited well past these limits, and no round followed the cue. */
export function expectSequel(
  { line, silentUs = 0 }: Cue,
  limits: Required<Limits>,
  what: string,
): void {
  if (silentUs <= line.us + (limits.minUs + limits.maxUs) / 2 + OVERDUE_US) return;
  at(line, silentUs);
  allow(line.us, limits, `a ${what} was due`);
  expect.fail(`No ${what} followed ${quoted(line.text)}.`);
}
