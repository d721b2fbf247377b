import { expect } from 'chai';
import { counted, quoted } from '../rig/common/text.ts';
import { expectNumber, expectSequel, gameEnds, newGames } from '../rig/game/checks/lines.ts';
import { flashesOf } from '../rig/game/checks/playbacks.ts';
import { laterScores, wrongScore } from '../rig/game/checks/scores.ts';
import { spelt } from '../rig/game/checks/words.ts';
import { game } from '../rig/game/evidence/evidence.ts';
import { around, atMost, dependsOn, measure } from '../rig/index.ts';
import { about, at, conclude, onlyIf } from '../rig/lab/checks.ts';

describe('restart', () => {
  const { lines, timing, byLines, start, oneGame, firstLength } = game();
  const { restartUs, roundGapUs = 0, showUs = 0 } = timing;
  const when =
    restartUs === undefined ? 'once the shows are over' : `${spelt().restart} after the last one`;

  if (byLines && !start?.later)
    it(`new-game: a new game starts ${when}`, () => {
      onlyIf(!oneGame);
      // Its first round, which is all that shows, has the gap of any round before it.
      const dueUs = restartUs === undefined ? 2 * showUs : restartUs + roundGapUs;
      const limits = around(dueUs, { line: true });
      for (const cue of gameEnds()) {
        const { line, next } = cue;
        expectSequel(cue, limits, 'new game');
        if (!next?.play) continue;
        const label = `${quoted(next.play.text)} followed ${quoted(line.text)} after`;
        measure(label, line, next.play, restartUs === undefined ? atMost(limits.maxUs) : limits);
      }
    });

  const length = firstLength === 1 ? 'one' : firstLength;

  it(`afresh: a new game starts with round 1 and ${length} ${firstLength === 1 ? 'colour' : 'colours'}`, () => {
    onlyIf(!oneGame);
    const games = newGames();
    for (const round of games) {
      at(round.start, round.turnUs);
      expectNumber(round, round.play, 1, `Game ${round.game} began with`);
      // LEDs that light together are no sequence.
      if (flashesOf([round]).some(({ litBeside }) => litBeside)) continue;
      const sentence = `Game ${round.game} began with ${counted(round.flashes.length, 'colour')}; it must begin with ${length}.`;
      about({ round });
      expect(round.flashes.length, sentence).to.be.at.most(firstLength);
    }
    conclude(`Each of ${counted(games.length, 'new game')} did.`);
  });

  it('score: a new game starts with no score', () => {
    onlyIf(!oneGame && lines.gameOver?.includes('{'));
    dependsOn('restart.afresh');
    const scores = laterScores();
    for (const score of scores) {
      at(score.line);
      expect(score.isCarried, wrongScore(score, 'an earlier game, and a loss')).to.equal(false);
    }
    conclude(`No score was carried into any of ${counted(scores.length, 'later game')}.`);
  });
});
