import { expect } from 'chai';
import { counted, quoted } from '../rig/common/text.ts';
import { expectLine } from '../rig/game/checks/lines.ts';
import {
  doubtDarkLeds,
  expectOffTime,
  expectOnTime,
  flashes,
  flashesOf,
  litRounds,
  named,
  playbacks,
  turnDueUs,
  turnStarts,
  wholePlaybacks,
} from '../rig/game/checks/playbacks.ts';
import { spelt } from '../rig/game/checks/words.ts';
import { game } from '../rig/game/evidence/evidence.ts';
import { atRound } from '../rig/game/profile/profile.ts';
import { around, dependsOn, measure } from '../rig/index.ts';
import { about, at, conclude, onlyIf } from '../rig/lab/checks.ts';

describe('playback', () => {
  const { lines, byLines, timing, tolerance } = game();
  const { flashOn, flashOff } = spelt();

  it('flashes: each colour of the sequence has its own flash', () => {
    if (!byLines) dependsOn('rounds.grows');
    const rounds = playbacks();
    for (const round of rounds) {
      const { name, length, start, turnUs } = round;
      about({ round });
      at(start, turnUs);
      const shown = `${name} showed ${counted(round.flashes.length, 'flash', 'flashes')}; it must show ${length}.`;
      if (round.flashes.length < length) doubtDarkLeds(shown);
      expect(round.flashes.length, shown).to.equal(length);
    }
    conclude(`Each of ${counted(rounds.length, 'round')} showed all of its flashes.`);
  });

  it(`on-time: each flash stays on for ${flashOn}`, () => {
    for (const flash of flashes()) if (!flash.isShortened) expectOnTime(flash);
  });

  it(`off-time: the LEDs stay dark for ${flashOff} between two flashes`, () => {
    onlyIf(atRound(game(), 2).timing.flashOffUs === timing.flashOffUs);
    for (const flash of flashes()) if (!flash.isGapShortened) expectOffTime(flash);
  });

  it("schedule: the flashes keep their times from the round's line", () => {
    onlyIf(byLines);
    dependsOn('playback.speed-up');
    // A line with a tolerance of its own is too poor a clock for more than the first edge.
    const everyEdge = tolerance.lineUs === undefined;
    for (const { label, lane, on, off, round, index, dueUs, onUs } of flashes()) {
      const { play } = round;
      if (!play || (index > 0 && !everyEdge)) continue;
      const since = `${label}, counted from ${quoted(play.text)},`;
      measure(`${since} came on at`, play, on, around(dueUs, { line: true }), lane);
      if (off && everyEdge) measure(`${since} went off at`, play, off, around(dueUs + onUs), lane);
    }
  });

  it('one-led: only one LED is lit at a time, and none is left on from before', () => {
    dependsOn('startup.leds-off');
    for (const { name, leftOn, start } of litRounds()) {
      const [stale] = leftOn.map(named);
      at(start, stale?.off, stale?.lane);
      const sentence = `${name} began with the ${stale?.name} LED still on; all must be dark by then.`;
      expect(stale, sentence).to.equal(undefined);
    }
    for (const { label, lane, on, litBeside } of flashesOf(litRounds())) {
      if (!litBeside) continue;
      at(on, litBeside.off, lane);
      expect.fail(`${label} came on while ${litBeside.name} was still lit.`);
    }
    conclude('No two LEDs were lit together.');
  });

  it(`turn-line: the player's turn is announced once, by ${lines.turn}`, () => {
    onlyIf(lines.turn);
    const rounds = turnStarts();
    for (const round of rounds) {
      const where = `After the playback of ${round.name.toLowerCase()}`;
      expectLine(round.turnLine, { kind: 'turn', where, us: round.turnUs, onlyIn: round });
    }
    conclude(`Each of ${counted(rounds.length, 'turn')} had its line.`);
  });

  it(`turn-time: the player's turn begins right after the last flash's gap`, () => {
    onlyIf(byLines && lines.turn);
    dependsOn('playback.speed-up');
    for (const round of wholePlaybacks()) {
      const { name, play, turnLine } = round;
      if (!play || !turnLine) continue;
      const label = `${name}: ${quoted(turnLine.text)} followed ${quoted(play.text)} after`;
      measure(label, play, turnLine, around(turnDueUs(round), { line: true }));
    }
  });
});
