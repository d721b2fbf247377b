import { counted, listed, quoted } from '../rig/common/text.ts';
import { expectEnding, expectNoLine, expectNumber } from '../rig/game/checks/lines.ts';
import { expectScores } from '../rig/game/checks/scores.ts';
import {
  answerLimitUs,
  answers,
  doubtDeadButtons,
  expectAsDue,
  mistakesTried,
  needsFullPlan,
  turnsDue,
  turnsOn,
} from '../rig/game/checks/turns.ts';
import { spelt } from '../rig/game/checks/words.ts';
import { evidence, game } from '../rig/game/evidence/evidence.ts';
import { atMost, dependsOn, measure } from '../rig/index.ts';
import { atLeastOne, conclude, figure, onlyIf, stop } from '../rig/lab/checks.ts';

describe('answers', () => {
  const { lines, byLines, winLength, colours } = game();

  it('right: repeating the sequence wins the round', () => {
    dependsOn('playback.flashes', 'playback.one-led', 'rounds.keeps-colours');
    // With no line for the turn, the player can go only by the playback's times.
    if (!lines.turn) dependsOn('playback');
    doubtDeadButtons();
    const turns = turnsOn('right');
    expectAsDue(turns, 'right answer');
    atLeastOne(
      turns.filter(({ sequence }) => sequence.length > 1),
      'right answer of two colours or more',
    );
    conclude(`Each of ${counted(turns.length, 'right answer')} won its round.`);
  });

  it('wrong: a wrong colour ends the game', () => {
    expectAsDue(turnsOn('wrong'), 'wrong answer');
    conclude(`Each of ${counted(turnsOn('wrong').length, 'wrong answer')} ended the game.`);
  });

  it('every-mistake: every wrong colour ends the game, at any position', () => {
    dependsOn('answers.wrong');
    needsFullPlan('every wrong colour and position');
    const { pairs, positions } = mistakesTried();
    const tried = `${counted(pairs, 'wrong pair')}, at the ${listed(positions)} position`;
    const allPairs = evidence().draws.colours.size * (colours.length - 1);
    if (pairs < allPairs || positions.length < Math.min(3, winLength ?? 3))
      stop('unreached', `The sequences gave the chance to try only ${tried}.`);
    figure(`The game ended on ${tried}.`);
  });

  it(`round-line: a won round is announced once, by ${lines.roundOk}`, () => {
    onlyIf(lines.roundOk);
    for (const { round } of turnsDue('lost')) expectNoLine(round, 'roundOk');
    const won = turnsDue('won').filter(
      ({ round, ending }) => round.index !== winLength && ending?.line?.kind !== 'win',
    );
    for (const { round } of atLeastOne(won, 'round that was won')) {
      const where = `When ${round.name.toLowerCase()} was won`;
      expectEnding(round, 'roundOk', where);
      expectNumber(round, round.ending?.line, round.index, `${where}, the sketch printed`);
    }
    conclude(`Each of ${counted(won.length, 'won round')} had its line.`);
  });

  it(`game-over-line: a mistake is announced once, by ${lines.gameOver}`, () => {
    onlyIf(lines.gameOver);
    for (const { round } of turnsDue('won')) expectNoLine(round, 'gameOver');
    const lost = atLeastOne(turnsDue('lost'), 'wrong answer that ended the game');
    for (const { round } of lost)
      expectEnding(round, 'gameOver', `After a wrong press in ${round.name.toLowerCase()}`);
    conclude(`Each of ${counted(lost.length, 'mistake')} had its line.`);
  });

  it('score: after a mistake, the score is the number of rounds completed', () => {
    onlyIf(lines.gameOver?.includes('{'));
    expectScores(turnsDue('lost'), 'a wrong press');
  });

  it(`at-once: the answer follows the last press within ${spelt().answer}`, () => {
    onlyIf(byLines);
    dependsOn('debounce');
    for (const { round, press, line } of answers()) {
      const label = `${round.name}: ${quoted(line.text)} followed the press after`;
      measure(label, press.at, line, atMost(answerLimitUs()));
    }
  });
});
