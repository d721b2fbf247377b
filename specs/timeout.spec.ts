import { counted } from '../rig/common/text.ts';
import { expectEnding } from '../rig/game/checks/lines.ts';
import { expectScores } from '../rig/game/checks/scores.ts';
import { expectTimeout, silences, timeouts } from '../rig/game/checks/silences.ts';
import { spelt } from '../rig/game/checks/words.ts';
import { game } from '../rig/game/evidence/evidence.ts';
import { takesHolds } from '../rig/game/profile/profile.ts';
import { dependsOn } from '../rig/index.ts';
import { atLeastOne, conclude, onlyIf } from '../rig/lab/checks.ts';

describe('timeout', () => {
  const { lines, timing } = game();
  const { timeout } = spelt();

  it(`idle: a turn with no press ends the game after ${timeout}`, () => {
    onlyIf(timing.timeoutUs);
    for (const silence of silences('nothing')) expectTimeout(silence, timeout);
  });

  it(`after-press: every press starts the ${timeout} again`, () => {
    onlyIf(timing.timeoutUs);
    for (const silence of silences('press')) expectTimeout(silence, timeout);
  });

  it(`release: letting go of a button does not start the ${timeout} again`, () => {
    onlyIf(timing.timeoutUs && takesHolds(game()));
    for (const silence of silences('hold')) expectTimeout(silence, timeout);
  });

  it(`line: a timeout is announced once, by ${lines.gameOver}`, () => {
    onlyIf(timing.timeoutUs && lines.gameOver);
    dependsOn('answers.game-over-line');
    const turns = atLeastOne(timeouts(), 'timeout');
    for (const { round } of turns)
      expectEnding(round, 'gameOver', `When ${round.name.toLowerCase()} timed out`);
    conclude(`Each of ${counted(turns.length, 'timeout')} had its line.`);
  });

  it('score: after a timeout, the score is the number of rounds completed', () => {
    onlyIf(timing.timeoutUs && lines.gameOver?.includes('{'));
    dependsOn('answers.score');
    expectScores(timeouts(), 'a timeout');
  });
});
