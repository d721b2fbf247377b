// Games with light shows, or with a line that opens each game.
import { expect } from 'chai';
import { inMs, quoted } from '../../rig/common/text.ts';
import { expectLine, gameEnds } from '../../rig/game/checks/lines.ts';
import { expectShows, firstWaits, laterWaits } from '../../rig/game/checks/starts.ts';
import { game } from '../../rig/game/evidence/evidence.ts';
import { ledName } from '../../rig/game/profile/profile.ts';
import { bestOf } from '../../rig/game/reader/segments.ts';
import { around, atMost, dependsOn, measure } from '../../rig/index.ts';
import { at, atLeastOne, conclude, onlyIf } from '../../rig/lab/checks.ts';

describe('startup', () => {
  const { shows, start } = game();

  it('idle-show: the LEDs keep up a show while the game waits', () => {
    onlyIf(shows.idle);
    dependsOn('startup.waits', 'restart.waits');
    for (const { boot, after, fromUs, starts } of start?.first ? firstWaits() : laterWaits()) {
      const toUs = starts.find(({ kind }) => kind === 'start')?.start.us;
      if (toUs === undefined) continue;
      const halfUs = (fromUs + toUs) / 2;
      const lights = boot.lights.between(halfUs, toUs).filter(({ on }) => on.us > halfUs);
      at(halfUs, toUs, ledName(0));
      const sentence = `After ${after}, no LED came on in the last ${inMs(toUs - halfUs, 0)} before the start; a light show is due.`;
      expect(lights, sentence).to.have.length.above(0);
    }
    conclude('They did.');
  });
});

describe('restart', () => {
  const { shows, start, oneGame, lines, byLines, timing } = game();

  it(`start-line: every new game is announced by ${lines.start}, and its shows are not too long`, () => {
    onlyIf(!oneGame && lines.start);
    dependsOn('startup.first-line', 'restart.new-game');
    const limits = atMost(around(timing.showUs ?? Infinity, { line: true }).maxUs);
    const ends = byLines
      ? gameEnds()
      : laterWaits().map(({ turn }) => ({ ...turn, line: undefined }));
    for (const { round, line: last } of atLeastOne(
      ends.filter(({ round }) => round?.next),
      'new game',
    )) {
      if (!round) continue;
      const [line] = bestOf(round.lines, 'start');
      const where = `After ${last ? quoted(last.text) : `game ${round.game}`}`;
      expectLine(line, { kind: 'start', where, us: round.endUs });
      if (!last || timing.showUs === undefined || start) continue;
      measure(`The show after ${quoted(last.text)} lasted`, last, line, limits);
      measure(`The show after ${quoted(line.text)} lasted`, line, round.next?.start, limits);
    }
    conclude('Each new game had its line.');
  });

  it('loss-show: a lost game ends with its light show', () => {
    onlyIf(shows.loss);
    if (!byLines) dependsOn('answers.wrong');
    expectShows('lost', shows.loss, 'a wrong press');
  });

  it('win-show: a won game ends with its light show', () => {
    onlyIf(shows.win);
    expectShows('won', shows.win, 'the win');
  });
});
