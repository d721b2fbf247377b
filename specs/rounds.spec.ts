import { expect } from 'chai';
import { counted, listed, quoted } from '../rig/common/text.ts';
import { startsWithNoRound } from '../rig/game/checks/boots.ts';
import {
  expectLine,
  expectNumber,
  expectSequel,
  numberedRounds,
  roundCues,
} from '../rig/game/checks/lines.ts';
import { draws, fixedColours, shownRounds, wholePlaybacks } from '../rig/game/checks/playbacks.ts';
import { needsFullPlan } from '../rig/game/checks/turns.ts';
import { colours, spelt } from '../rig/game/checks/words.ts';
import { drawsToMissAColour, drawsToShowACycle, lastRound } from '../rig/game/draws.ts';
import { game } from '../rig/game/evidence/evidence.ts';
import { around, dependsOn, measure, rounds } from '../rig/index.ts';
import { at, atLeastOne, conclude, figure, onlyIf, stop } from '../rig/lab/checks.ts';

describe('rounds', () => {
  const { lines, timing, byLines, winLength, firstLength } = game();

  it(`line: each round is announced once, by ${lines.play}`, () => {
    onlyIf(lines.play);
    for (const line of byLines ? startsWithNoRound() : [])
      expectLine(undefined, {
        kind: 'play',
        number: 1,
        where: `After ${quoted(line.text)}`,
        us: line.us,
      });
    for (const round of shownRounds()) {
      const [where, number] = [`At the start of ${round.name.toLowerCase()}`, round.index];
      expectLine(round.play, { kind: 'play', number, where, us: round.start.us, onlyIn: round });
    }
    conclude(`Each of ${counted(shownRounds().length, 'round')} had its line.`);
  });

  it('counts-up: the rounds are numbered from 1, one by one', () => {
    onlyIf(lines.play?.includes('{n}'));
    const numbered = numberedRounds();
    for (const { round, due } of numbered) {
      at(round.start);
      expectNumber(round, round.play, due, `${round.name} was announced as`);
    }
    const later = atLeastOne(
      numbered.filter(({ round }) => round.index > 1),
      'second round',
    );
    conclude(`They counted up to ${Math.max(...later.map(({ round }) => round.index))}.`);
  });

  if (byLines)
    it(`gap: each round starts ${spelt().roundGap} after the line before it`, () => {
      onlyIf(timing.roundGapUs);
      const limits = around(timing.roundGapUs, { line: true });
      for (const cue of roundCues()) {
        const { line, next } = cue;
        expectSequel(cue, limits, 'round');
        if (next?.play)
          measure(`${next.name} followed ${quoted(line.text)} after`, line, next.play, limits);
      }
    });

  it('grows: each round is one colour longer', () => {
    // Only a round that was won by these colours shows that they were the game's whole sequence.
    const won = rounds({ withLast: true }).filter(
      ({ won, sequence, presses }) =>
        won && sequence.every((colour, place) => presses[place]?.colour === colour),
    );
    for (const [position, { name, game, index, start, sequence, presses }] of won.entries()) {
      const before = won[position - 1];
      const follows = before?.game === game && before.index === index - 1;
      if (index > 1 ? !follows : game > 1) continue;
      const due = follows ? before.sequence.length + 1 : firstLength;
      at(start, presses[0]?.down);
      const sentence = `${name} had ${counted(sequence.length, 'colour')}; it must have ${due}.`;
      expect(sequence, sentence).to.have.lengthOf(due);
    }
    const later = atLeastOne(
      won.filter(({ index }) => index > 1),
      'second round that was won',
    );
    conclude(
      `The sequence grew to ${Math.max(...later.map(({ sequence }) => sequence.length))} colours.`,
    );
  });

  it('keeps-colours: the earlier colours stay the same', () => {
    dependsOn('playback.flashes', 'playback.one-led');
    const later = wholePlaybacks().filter(({ index, previous }) => index > 1 && previous?.sequence);
    for (const { name, sequence = [], previous, start, turnUs } of atLeastOne(
      later,
      'second round',
    )) {
      const earlier = (previous?.sequence ?? []).slice(0, sequence.length);
      at(start, turnUs);
      const sentence = `${name} showed ${colours(sequence)}; it must begin with ${colours(earlier)}, as the round before did.`;
      expect(sequence.slice(0, earlier.length), sentence).to.deep.equal(earlier);
    }
    conclude(`They did in ${counted(later.length, 'round')}.`);
  });

  it('every-colour: every colour turns up', () => {
    dependsOn('playback.flashes');
    const [{ colours: seen, freshCount }, needed] = [draws(), drawsToMissAColour(game())];
    const missing = game().colours.flatMap(({ name }, colour) => (seen.has(colour) ? [] : name));
    const drawn = counted(freshCount, 'fresh draw');
    const none = `No ${listed(missing, 'or')} came in ${drawn}`;
    if (missing.length > 0 && freshCount < needed)
      stop('unreached', `${none}, which may be chance: it takes ${needed} to tell.`);
    expect(missing, `${none}.`).to.have.lengthOf(0);
    conclude(`Every colour came within ${drawn}.`);
  });

  it('no-cycle: the colours are random in every round', () => {
    dependsOn('rounds.keeps-colours');
    const fixed = fixedColours();
    const same = `From round ${fixed?.round} on, the colours are not random: they are ${colours(fixed?.colours ?? [])} whatever chance does.`;
    if (!draws().cycle(drawsToShowACycle(game()))) expect(fixed, same).to.equal(undefined);
    const [drawn, needed] = [counted(draws().freshCount, 'fresh draw'), drawsToShowACycle(game())];
    if (draws().freshCount < needed)
      stop('unreached', `The run had ${drawn}; it takes ${needed} to tell a cycle from chance.`);
    const cycle = draws().cycle(needed) ?? [];
    const round = wholePlaybacks().find(({ sequence }) => sequence?.join() === cycle.join());
    at(round?.start, round?.turnUs);
    expect(
      cycle,
      `The colours repeat themselves, so they are not random: ${colours(cycle)}.`,
    ).to.have.lengthOf(0);
    const early = draws().fixedRound(game().colours.length);
    const first = wholePlaybacks().find(({ index }) => index === early?.round);
    at(first?.start, first?.turnUs);
    const always = `Round ${early?.round} added ${colours([early?.colour ?? 0])} in each of ${early?.games} different games, so its colour is not random.`;
    expect(early?.isSure ?? false, always).to.equal(false);
    conclude(`There was no cycle in ${drawn}.`);
  });

  const last = lastRound(game());

  it(`long-game: one game goes on to round ${last}`, () => {
    onlyIf(winLength === undefined);
    needsFullPlan(`a game of ${last} rounds`);
    atLeastOne(
      wholePlaybacks().filter(({ index }) => index >= last),
      `round ${last}`,
    );
    figure(`One game reached round ${last}.`);
  });
});
