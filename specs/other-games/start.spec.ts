// Games that wait for a start button, or that are played only once.
import { expect } from 'chai';
import {
  doubtNoPlayback,
  expectAsked,
  expectStarted,
  firstWaits,
  laterWaits,
} from '../../rig/game/checks/starts.ts';
import { game } from '../../rig/game/evidence/evidence.ts';
import { ledName, longestPauseUs } from '../../rig/game/profile/profile.ts';
import { dependsOn } from '../../rig/index.ts';
import { at, conclude, onlyIf } from '../../rig/lab/checks.ts';

describe('startup', () => {
  const { start } = game();

  if (start?.first)
    it('begins: the first game begins at one press of its start button', () => {
      dependsOn('startup.waits');
      doubtNoPlayback();
      for (const wait of firstWaits()) expectStarted(wait);
      conclude('It did.');
    });

  it('waits: no game begins before the start button is pressed', () => {
    onlyIf(start?.first);
    for (const wait of firstWaits()) expectAsked(wait);
    conclude('The game waited.');
  });
});

describe('restart', () => {
  const { start, oneGame, byLines } = game();

  if (start?.later)
    it('new-game: a new game starts at one press of the start button', () => {
      dependsOn('restart.waits');
      if (!byLines) dependsOn('answers.wrong');
      for (const wait of laterWaits()) expectStarted(wait);
    });

  it('waits: no new game begins unasked', () => {
    onlyIf(start?.later === true || oneGame);
    if (!byLines) dependsOn('answers.wrong');
    for (const wait of laterWaits()) {
      const { first, boot, fromUs, after } = wait;
      if (!oneGame) expectAsked(wait);
      else if (first ?? boot.watchedUs > fromUs + longestPauseUs(game())) {
        at(fromUs, first?.turnUs ?? boot.watchedUs, ledName(0));
        expect(first, `After ${after}, another began; only a reset may start one.`).to.equal(
          undefined,
        );
      }
    }
    conclude('None did.');
  });
});
