import { expect } from 'chai';
import {
  afterPress,
  at,
  atLeastOne,
  bestOf,
  colours,
  conclude,
  counted,
  drawsToMissAColour,
  drawsToShowACycle,
  allow,
  evidence,
  expectLine,
  expectNoExtra,
  lastRound,
  ledName,
  listed,
  lossDuring,
  needsFullPlan,
  onlyIf,
  OVERDUE_US,
  quoted,
  stop,
  wantedLine,
} from '../rig/game/index.ts';
import { around, measure } from '../rig/index.ts';

/** With no line to count from, the gap lies between the winning press and the next flash. */
function expectGapsByLights(gapUs: number): void {
  for (const { outcome, counted: presses, round } of evidence().turns) {
    const [press, { next }] = [presses.at(-1), round];
    if (outcome !== 'as-due' || !press || !next || next.index !== round.index + 1) continue;
    measure(
      `${next.name} followed the winning press after`,
      press.at,
      next.start,
      afterPress(press, gapUs),
      ledName(0),
    );
  }
}

describe('rounds', () => {
  it('line: each round is announced once, by its exact line', () => {
    const { rounds, startups, profile } = evidence();
    const { roundGapUs = 0, showUs = 0 } = profile.timing;
    onlyIf(profile.lines.play);
    for (const { boot, line, firstRoundUs } of profile.byLines ? startups : []) {
      const waitedUs = (boot.halt?.us ?? boot.watchedUs) - (line?.us ?? Infinity);
      const isHeard = !lossDuring(boot, boot.reset.us, boot.watchedUs, 'console');
      if (
        line &&
        isHeard &&
        firstRoundUs === undefined &&
        waitedUs > roundGapUs + showUs + OVERDUE_US
      ) {
        expectLine(undefined, {
          kind: 'play',
          number: 1,
          where: `After ${quoted(line.text)}`,
          us: line.us,
        });
      }
    }
    for (const round of atLeastOne(
      rounds.filter(({ wasShown }) => wasShown),
      'round',
    )) {
      const where = `At the start of ${round.name.toLowerCase()}`;
      expectLine(round.play, { kind: 'play', number: round.index, where, us: round.start.us });
      expectNoExtra(round, 'play', round.play);
    }
    conclude(`Each of ${counted(rounds.length, 'round')} had its line.`);
  });

  it('counts-up: the rounds are numbered from 1, one by one', () => {
    const { rounds, profile } = evidence();
    onlyIf(profile.lines.play?.includes('{n}'));
    // The number that a later game starts with belongs to the restart.
    const numbered = rounds.filter(
      ({ play, index, game, previous }) =>
        play?.number !== undefined &&
        (index === 1 ? game === 1 : previous?.play?.number !== undefined),
    );
    for (const { name, play, index, previous, start } of numbered) {
      const due = index === 1 ? 1 : (previous?.play?.number ?? 0) + 1;
      at(start.us, start.us);
      const wanted = quoted(wantedLine(profile, 'play', due));
      expect(
        play?.number,
        `${name} was announced as ${quoted(play?.text ?? '')}; it must be ${wanted}.`,
      ).to.equal(due);
    }
    atLeastOne(
      numbered.filter(({ index }) => index > 1),
      'second round',
    );
    conclude(`They counted up to ${Math.max(...numbered.map(({ index }) => index))}.`);
  });

  it('gap: each round starts on time after the line before it', () => {
    const { rounds, startups, profile } = evidence();
    const { roundGapUs } = profile.timing;
    onlyIf(roundGapUs);
    if (!profile.byLines) return expectGapsByLights(roundGapUs);
    const limits = around(roundGapUs, { line: true });
    for (const { boot, line, firstRoundUs = 0 } of profile.lines.ready && !profile.start?.first
      ? startups
      : []) {
      if (lossDuring(boot, boot.reset.us, firstRoundUs, 'console')) continue;
      const first = rounds.find(({ start }) => start.us === firstRoundUs);
      if (line && first?.play)
        measure(`${first.name} followed ${quoted(line.text)} after`, line, first.play, limits);
    }
    for (const { ending, next, isLast, endUs, index, lines } of rounds) {
      if (ending?.line?.kind !== 'roundOk' || index >= lastRound(profile)) continue;
      // A game that goes on to end is for the checks of the line that ends it.
      if (bestOf(lines, 'gameOver', 'win')[0]?.likeness === 'exact') continue;
      const said = quoted(ending.line.text);
      if (next?.play)
        measure(`${next.name} followed ${said} after`, ending.line, next.play, limits);
      at(ending.us, endUs);
      allow(ending.us, limits, 'the next round was due');
      if (isLast && endUs > ending.us + roundGapUs + OVERDUE_US)
        expect.fail(`No round followed ${said}.`);
    }
  });

  it('grows: each round is one colour longer', () => {
    const { turns, profile } = evidence();
    // Only a won round shows that the flashes were the game's whole sequence.
    const won = turns.filter(({ ending, due }) => ending?.won && due === 'won');
    for (const { round, sequence } of won) {
      const before = won.find((turn) => turn.round === round.previous)?.sequence.length;
      const due =
        round.index > 1 ? before && before + 1 : round.game === 1 ? profile.firstLength : undefined;
      if (due === undefined) continue;
      at(round.start.us, round.turnUs);
      expect(
        sequence.length,
        `${round.name} had ${counted(sequence.length, 'colour')}; it must have ${due}.`,
      ).to.equal(due);
    }
    atLeastOne(
      won.filter(({ round }) => round.index > 1),
      'second round that was won',
    );
    conclude(
      `The sequence grew to ${Math.max(...won.map(({ sequence }) => sequence.length))} colours.`,
    );
  });

  it('keeps-colours: the earlier colours stay the same', () => {
    const { rounds, profile } = evidence();
    const later = rounds.filter(
      ({ index, sequence, previous }) => index > 1 && sequence && previous?.sequence,
    );
    for (const { name, sequence = [], previous, start, turnUs } of atLeastOne(
      later,
      'second round',
    )) {
      const earlier = (previous?.sequence ?? []).slice(0, sequence.length);
      at(start.us, turnUs);
      expect(
        sequence.slice(0, earlier.length),
        `${name} showed ${colours(profile, sequence)}; it must begin with ${colours(profile, earlier)}, as the round before did.`,
      ).to.deep.equal(earlier);
    }
    conclude(`They did in ${counted(later.length, 'round')}.`);
  });

  it('every-colour: every colour turns up', () => {
    const { draws, profile, rounds } = evidence();
    atLeastOne(
      rounds.filter(({ sequence }) => sequence),
      'sequence',
    );
    const missing = profile.colours
      .filter((_, colour) => !draws.colours.has(colour))
      .map(({ name }) => name);
    const drawn = counted(draws.freshCount, 'fresh draw');
    const needed = drawsToMissAColour(profile);
    if (missing.length > 0 && draws.freshCount < needed) {
      stop(
        'unreached',
        `No ${listed(missing, 'or')} came in ${drawn}, which may be chance: it takes ${needed} to tell.`,
      );
    }
    expect(missing, `No ${listed(missing, 'or')} came in ${drawn}.`).to.deep.equal([]);
    conclude(`Every colour came within ${drawn}.`);
  });

  it('no-cycle: the colours do not come in a short cycle', () => {
    const { draws, profile, rounds } = evidence();
    atLeastOne(
      rounds.filter(({ sequence }) => sequence),
      'sequence',
    );
    const needed = drawsToShowACycle(profile);
    const drawn = counted(draws.freshCount, 'fresh draw');
    if (draws.freshCount < needed)
      stop('unreached', `The run had ${drawn}; it takes ${needed} to tell a cycle from chance.`);
    const cycle = draws.cycle(needed);
    const round =
      cycle && rounds.find(({ sequence }) => sequence?.join() === cycle.sequence.join());
    if (round) at(round.start.us, round.turnUs);
    const shown = colours(profile, cycle?.sequence ?? []);
    expect(cycle, `The colours repeat themselves, so they are not random: ${shown}.`).to.equal(
      undefined,
    );
    conclude(`There was no cycle in ${drawn}.`);
  });

  it('long-game: one game goes on to its last round', () => {
    const { rounds, profile } = evidence();
    onlyIf(profile.winLength === undefined);
    needsFullPlan(`a game of ${lastRound(profile)} rounds`);
    const last = atLeastOne(
      rounds.filter(({ index, sequence }) => index >= lastRound(profile) && sequence),
      `round ${lastRound(profile)}`,
    );
    expect(last).to.have.length.above(0);
    conclude(`One game reached round ${lastRound(profile)}.`);
  });
});
