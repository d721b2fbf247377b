// Games whose lines do not say where a round begins. Their times run from a press to a light.
import { expect } from 'chai';
import { haltIn } from '../../rig/game/checks/boots.ts';
import {
  afterPress,
  doubtNoPlayback,
  firstWaits,
  laterWaits,
} from '../../rig/game/checks/starts.ts';
import { turnsDue } from '../../rig/game/checks/turns.ts';
import { spelt } from '../../rig/game/checks/words.ts';
import { game } from '../../rig/game/evidence/evidence.ts';
import { OVERDUE_US } from '../../rig/game/evidence/rounds.ts';
import { ledName, longestPauseUs } from '../../rig/game/profile/profile.ts';
import { dependsOn, measure } from '../../rig/index.ts';
import { allow, at, conclude, onlyIf } from '../../rig/lab/checks.ts';

describe('startup', () => {
  const { byLines, start, timing } = game();

  if (!start?.first)
    it('begins: the first game begins by itself', () => {
      onlyIf(!byLines);
      doubtNoPlayback();
      for (const { boot, first } of firstWaits()) {
        const isDue = boot.watchedUs > boot.reset.us + timing.bootUs + longestPauseUs(game());
        if (!first && !isDue) continue;
        at(boot.reset, first?.turnUs ?? boot.watchedUs, ledName(0));
        expect(first, `After the reset, the LEDs showed no playback.${haltIn(boot)}`).to.not.equal(
          undefined,
        );
      }
      conclude('It did.');
    });
});

describe('rounds', () => {
  const { byLines, timing } = game();

  if (!byLines)
    it(`gap: each round starts ${spelt().roundGap} after the press that won the last`, () => {
      onlyIf(timing.roundGapUs);
      for (const { round, counted } of turnsDue('won')) {
        const [press, { next }] = [counted.at(-1), round];
        if (!press || next?.index !== round.index + 1) continue;
        const label = `${next.name} followed the winning press after`;
        measure(label, press.at, next.start, afterPress(press, timing.roundGapUs), ledName(0));
      }
    });
});

describe('restart', () => {
  const { byLines, start, oneGame, timing } = game();

  if (!byLines && !start?.later)
    it('new-game: a new game starts on time after the last one', () => {
      onlyIf(!oneGame);
      dependsOn('answers.wrong');
      for (const { turn, first, boot, fromUs, after } of laterWaits()) {
        const press = turn.presses.at(-1);
        if (turn.outcome !== 'as-due' || !press) continue;
        const limits =
          timing.restartUs === undefined || turn.ending?.won
            ? { maxUs: longestPauseUs(game()) }
            : afterPress(press, timing.restartUs);
        at(fromUs, boot.watchedUs, ledName(0));
        allow(press.at.us, limits, 'a new game was due');
        const label = `${first?.name} followed the last press of ${after} after`;
        if (first) measure(label, press.at, first.start, limits, ledName(0));
        else if (boot.watchedUs > press.at.us + limits.maxUs + OVERDUE_US / 4)
          expect.fail(`No new game followed ${after}.`);
      }
    });
});
