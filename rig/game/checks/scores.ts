// The scores of lost games, as the checks read them.
import { expect } from 'chai';
import { counted, quoted } from '../../common/text.ts';
import { about, at, atLeastOne, conclude } from '../../lab/checks.ts';
import { evidence, game } from '../evidence/evidence.ts';
import type { GameRound, Turn } from '../evidence/played.ts';
import { lengthAt } from '../profile/profile.ts';
import type { GameLine } from '../reader/console-log.ts';

export interface PrintedScore {
  round: GameRound;
  line: GameLine;
  printed: number;
  /** The rounds completed. */
  due: number;
}

export function scoresIn(rounds: GameRound[], profile = game()): PrintedScore[] {
  return rounds.flatMap((round) => {
    const line = round.ending?.line;
    if (line?.kind !== 'gameOver' || line.number === undefined) return [];
    // Where round 1 has several colours, a game may as well count those.
    const byLength = lengthAt(profile, round.index) - 1;
    return {
      round,
      line,
      printed: line.number,
      due: line.number === byLength ? byLength : round.index - 1,
    };
  });
}

export const wrongScore = ({ round, line, due }: PrintedScore, after: string): string =>
  `After ${after} in ${round.name.toLowerCase()}, the sketch printed ${quoted(line.text)}; with ${counted(due, 'round')} completed, the score must be ${due}.`;

/** The games that these turns lost have the right score. */
export function expectScores(turns: Turn[], after: string): void {
  const scores = scoresIn(turns.map(({ round }) => round));
  for (const score of atLeastOne(scores, `score after ${after}`)) {
    at(score.line);
    about(score);
    expect(score.printed, wrongScore(score, after)).to.equal(score.due);
  }
  conclude(`Each of ${counted(scores.length, 'score')} was right.`);
}

/** What a score would be that is summed over the games, is left from the last one, or is the best. */
const CARRY_OVERS: ((due: number, before: number) => number)[] = [
  (due, before) => due + before,
  (due, before) => due || before,
  (due, before) => Math.max(due, before),
];

/** The scores that follow one which could be carried. It was, if one way of doing so gives them all. */
export function laterScores(): (PrintedScore & { isCarried: boolean })[] {
  const scores = scoresIn(evidence().rounds);
  const before = ({ round }: PrintedScore): PrintedScore[] =>
    scores.filter((other) => other.round.boot === round.boot && other.round.game < round.game);
  const carries = CARRY_OVERS.some((carry) =>
    scores.every((score) => score.printed === carry(score.due, before(score).at(-1)?.printed ?? 0)),
  );
  return atLeastOne(
    scores
      .filter((score) => before(score).some(({ due }) => due > 0))
      .map((score) => ({ ...score, isCarried: carries && score.printed !== score.due })),
    'score in a game that followed one with a score',
  );
}
