import { expect } from 'chai';
import { expectLine } from '../../rig/game/checks/lines.ts';
import { turnsDue } from '../../rig/game/checks/turns.ts';
import { game } from '../../rig/game/evidence/evidence.ts';
import type { GameRound } from '../../rig/game/evidence/played.ts';
import { bestOf } from '../../rig/game/reader/segments.ts';
import { dependsOn } from '../../rig/index.ts';
import { at, atLeastOne, conclude, onlyIf } from '../../rig/lab/checks.ts';

describe('answers', () => {
  const { winLength, lines, byLines } = game();

  it(`win: the game is won after round ${winLength}, and no sooner`, () => {
    onlyIf(winLength);
    // By its LEDs alone, a game that is won too soon or too late looks like one that misjudges an answer.
    if (!byLines) dependsOn('answers.right');
    const won = turnsDue('won').map(({ round }) => round);
    for (const round of won.filter(({ index }) => index < winLength)) {
      const early = round.lines.find(
        ({ kind, likeness }) => kind === 'win' && likeness !== 'loose',
      );
      at(early);
      const sentence = `The game was won after ${round.name.toLowerCase()}; it takes ${winLength} rounds.`;
      expect(early, sentence).to.equal(undefined);
    }
    const isSeen = (round: GameRound): boolean =>
      !lines.win || !round.isLast || bestOf(round.lines, 'win').length > 0;
    const last = won.filter((round) => round.index === winLength && isSeen(round));
    for (const round of atLeastOne(last, `answer to round ${winLength}`)) {
      const { next, turnUs, endUs, ending } = round;
      const [where, us] = [`When round ${winLength} was won`, ending?.us ?? endUs];
      if (lines.win)
        expectLine(bestOf(round.lines, 'win')[0], { kind: 'win', where, us, onlyIn: round });
      else {
        at(turnUs, next?.turnUs ?? endUs);
        const sentence = `The game went on after round ${winLength}, which must win it.`;
        expect(next?.index, sentence).to.not.equal(winLength + 1);
      }
    }
    conclude(`The game ${lines.win ? 'was won' : 'ended'} after round ${winLength}.`);
  });
});
