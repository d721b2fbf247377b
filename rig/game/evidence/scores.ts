import { expect } from 'chai';
import { counted, quoted } from '../../common/text.ts';
import type { GameLine } from '../reader/console-log.ts';
import type { Round } from './rounds.ts';
import { at, atLeastOne, conclude, onlyIf } from '../../spec/api.ts';
import { evidence } from './evidence.ts';
import type { Turn } from './turns.ts';

/** A lost game, with the score that the sketch printed for it. */
export interface Score {
  round: Round;
  line: GameLine;
  printed: number;
  /** The rounds completed. */
  due: number;
}

export function scoresIn(rounds: Round[]): Score[] {
  return rounds.flatMap((round) => {
    const line = round.ending?.line;
    if (line?.kind !== 'gameOver' || line.number === undefined) return [];
    // A sketch that miscounts its rounds is charged for that, and not again for the score.
    const byOwnCount = [round.play?.number, round.length].some(
      (count) => count === (line.number ?? 0) + 1,
    );
    return [{ round, line, printed: line.number, due: byOwnCount ? line.number : round.index - 1 }];
  });
}

/** What a score would be that is summed over the games, is left from the last one, or is the best. */
const CARRY_OVERS: ((due: number, before: number) => number)[] = [
  (due, before) => due + before,
  (due, before) => due || before,
  (due, before) => Math.max(due, before),
];

/** The wrong scores, if one way of carrying a score into the next game explains every score. */
export function carriedScores(rounds: Round[]): Score[] {
  const scores = scoresIn(rounds);
  const explains = (carry: (typeof CARRY_OVERS)[number]): boolean =>
    scores.every(({ round, printed }, at) => {
      const before = scores[at - 1];
      return (
        printed === carry(round.index - 1, before?.round.boot === round.boot ? before.printed : 0)
      );
    });
  return CARRY_OVERS.some(explains) ? scores.filter(({ printed, due }) => printed !== due) : [];
}

export function expectScore({ round, line, printed, due }: Score, after: string): void {
  at(line.us, line.us);
  const sentence = `After ${after} in ${round.name.toLowerCase()}, the sketch printed ${quoted(line.text)}; with ${counted(due, 'round')} completed, the score must be ${due}.`;
  expect(printed, sentence).to.equal(due);
}

/** The games that these turns lost have the right score. One carried over belongs to the restart. */
export function expectScores(turns: Turn[], after: string): void {
  const { profile, rounds } = evidence();
  onlyIf(profile.lines.gameOver?.includes('{'));
  const carried = carriedScores(rounds).map(({ round }) => round);
  const scores = scoresIn(turns.map(({ round }) => round)).filter(
    ({ round }) => !carried.includes(round),
  );
  for (const score of atLeastOne(scores, `score after ${after}`)) expectScore(score, after);
  conclude(`Each of ${counted(scores.length, 'score')} was right.`);
}
