import { expect } from 'chai';
import {
  about,
  at,
  atLeastOne,
  atRound,
  colourName,
  conclude,
  counted,
  allow,
  evidence,
  expectLine,
  expectNoExtra,
  flashDueUs,
  type GameProfile,
  ledName,
  type Light,
  listed,
  onlyIf,
  OVERDUE_US,
  quoted,
  type Round,
  stop,
} from '../rig/game/index.ts';
import { around, measure } from '../rig/index.ts';

const shownRounds = (): Round[] =>
  atLeastOne(
    evidence().rounds.filter(({ wasShown }) => wasShown),
    'playback',
  );

/** A flash of the sequence is in its place only where none is missing. */
const wholeRounds = (): Round[] =>
  atLeastOne(
    shownRounds().filter(({ sequence }) => sequence),
    'playback with all of its flashes',
  );

type Flash = Pick<Light, 'on' | 'off'> & {
  round: Round;
  index: number;
  label: string;
  lane: string;
};

function flashesOf(rounds: Round[]): Flash[] {
  return rounds.flatMap((round) =>
    round.flashes.map(({ colour, on, off }, index) => ({
      on,
      off,
      round,
      index,
      label: `${round.name}, flash ${index + 1} (${colourName(evidence().profile, colour)})`,
      lane: ledName(colour),
    })),
  );
}

const gameAt = ({ index }: Round): GameProfile => atRound(evidence().profile, index);

const isShortened = ({ round }: Flash, time: 'flashOnUs' | 'flashOffUs'): boolean =>
  gameAt(round).timing[time] !== evidence().profile.timing[time];

function expectOnTime({ label, lane, on, off, round }: Flash): void {
  const { flashOnUs } = gameAt(round).timing;
  if (off) measure(`${label} stayed on`, on, off, around(flashOnUs), lane);
  at(on.us, round.endUs, lane);
  allow(on.us, around(flashOnUs), 'its end was due');
  if (!off && round.endUs > on.us + flashOnUs + OVERDUE_US) expect.fail(`${label} never went off.`);
}

function expectOffTime({ label, lane, on, round, index }: Flash): void {
  const off = round.flashes[index - 1]?.off;
  if (off)
    measure(`${label} came after a gap of`, off, on, around(gameAt(round).timing.flashOffUs), lane);
}

describe('playback', () => {
  it('flashes: each colour of the sequence has its own flash', () => {
    const { turns, deadWires, profile } = evidence();
    // Where the game takes the flashes for its whole sequence, the sequence is at fault.
    const rounds = shownRounds().filter(
      (round) => round.sequence ?? !turns.some((turn) => turn.round === round),
    );
    for (const round of atLeastOne(rounds, 'playback')) {
      const { name, flashes, length, start, turnUs } = round;
      about({ is: 'round', round });
      at(start.us, turnUs);
      const shown = `${name} showed ${counted(flashes.length, 'flash', 'flashes')}; it must show ${length}.`;
      if (flashes.length < length && deadWires.leds.length > 0) {
        const dark = listed(deadWires.leds.map((colour) => colourName(profile, colour)));
        stop(
          'dead-wire',
          `${shown} The rig never saw ${dark} lit: either the sketch does not drive the pin, or its wire is loose.`,
        );
      }
      expect(flashes.length, shown).to.equal(length);
    }
    conclude(`Each of ${counted(rounds.length, 'round')} showed all of its flashes.`);
  });

  it('on-time: each flash stays on for its time', () => {
    for (const flash of flashesOf(wholeRounds()))
      if (!isShortened(flash, 'flashOnUs')) expectOnTime(flash);
  });

  it('off-time: the LEDs stay dark between two flashes for their time', () => {
    const { profile } = evidence();
    onlyIf(atRound(profile, 2).timing.flashOffUs === profile.timing.flashOffUs);
    for (const flash of flashesOf(wholeRounds()))
      if (!isShortened(flash, 'flashOffUs')) expectOffTime(flash);
  });

  it('speed-up: later rounds are played faster, each at its own times', () => {
    onlyIf(evidence().profile.speedUp);
    const flashes = flashesOf(wholeRounds());
    if (
      !flashes.some((flash) => isShortened(flash, 'flashOnUs') || isShortened(flash, 'flashOffUs'))
    )
      stop('unreached', 'No game got as far as its first faster round.');
    for (const flash of flashes) {
      if (isShortened(flash, 'flashOnUs')) expectOnTime(flash);
      if (isShortened(flash, 'flashOffUs')) expectOffTime(flash);
    }
  });

  it("schedule: the flashes keep their times from the round's line", () => {
    const { profile } = evidence();
    onlyIf(profile.byLines);
    // A line with a tolerance of its own is too poor a clock for more than the first edge.
    const everyEdge = profile.tolerance.lineUs === undefined;
    for (const { label, lane, on, off, round, index } of flashesOf(wholeRounds())) {
      if (!round.play || (index > 0 && !everyEdge)) continue;
      const dueUs = flashDueUs(gameAt(round), index);
      const since = `${label}, counted from ${quoted(round.play.text)},`;
      measure(`${since} came on at`, round.play, on, around(dueUs, { line: true }), lane);
      if (off && everyEdge)
        measure(
          `${since} went off at`,
          round.play,
          off,
          around(dueUs + gameAt(round).timing.flashOnUs),
          lane,
        );
    }
  });

  it('one-led: only one LED is lit at a time, and none is left on from before', () => {
    const { profile } = evidence();
    const { maxUs: overlapUs } = around(0);
    const rounds = atLeastOne(
      shownRounds().filter(({ flashes }) => flashes.length > 0),
      'flash',
    );
    for (const {
      name,
      leftOn: [stale],
      start,
    } of rounds) {
      at(start.us, stale?.off?.us ?? start.us, ledName(stale?.colour ?? 0));
      const which = colourName(profile, stale?.colour ?? 0);
      expect(
        stale,
        `${name} began with the ${which} LED still on; all must be dark by then.`,
      ).to.equal(undefined);
    }
    for (const { label, lane, on, round, index } of flashesOf(rounds)) {
      const other = round.flashes
        .slice(0, index)
        .find(({ off }) => !off || off.us - off.errorUs > on.us + on.errorUs + overlapUs);
      if (!other) continue;
      at(on.us, other.off?.us ?? on.us, lane);
      expect.fail(`${label} came on while ${colourName(profile, other.colour)} was still lit.`);
    }
    conclude('No two LEDs were lit together.');
  });

  it("turn-line: the player's turn is announced once, by its exact line", () => {
    onlyIf(evidence().profile.lines.turn);
    const rounds = shownRounds().filter(
      ({ turnLine, endUs, turnUs, isLast }) => turnLine ?? (!isLast || endUs > turnUs + OVERDUE_US),
    );
    for (const round of atLeastOne(rounds, 'end of a playback')) {
      expectLine(round.turnLine, {
        kind: 'turn',
        where: `After the playback of ${round.name.toLowerCase()}`,
        us: round.turnUs,
      });
      expectNoExtra(round, 'turn', round.turnLine);
    }
    conclude(`Each of ${counted(rounds.length, 'turn')} had its line.`);
  });

  it("turn-time: the player's turn begins right after the last flash's gap", () => {
    const { profile } = evidence();
    onlyIf(profile.byLines && profile.lines.turn);
    for (const round of wholeRounds()) {
      const { name, play, turnLine, length } = round;
      if (!play || !turnLine) continue;
      const label = `${name}: ${quoted(turnLine.text)} followed ${quoted(play.text)} after`;
      measure(label, play, turnLine, around(flashDueUs(gameAt(round), length), { line: true }));
    }
  });
});
