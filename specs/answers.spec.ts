import { expect } from 'chai';
import {
  type Aim,
  at,
  atLeastOne,
  bestOf,
  buttonName,
  buttons,
  colourName,
  conclude,
  counted,
  endsWhileHeld,
  evidence,
  expectAsDue,
  expectLine,
  expectNoExtra,
  expectScores,
  inMs,
  ledName,
  listed,
  needsFullPlan,
  onlyIf,
  quoted,
  stop,
  type Turn,
  turn,
  turnsOn,
  wantedLine,
} from '../rig/game/index.ts';
import { measure } from '../rig/index.ts';

const turnsDue = (due: Turn['due']): Turn[] =>
  evidence().turns.filter((each) => each.outcome === 'as-due' && each.due === due);

/** The longest from a press to its line, with room for a console that delays lines. */
function answerLimitUs(): number {
  const { timing, tolerance } = evidence().profile;
  return timing.answerUs + (tolerance.lineUs ?? 0);
}

describe('answers', () => {
  it('right: repeating the sequence wins the round', () => {
    const { profile, deadWires, doubtfulTurns } = evidence();
    if (doubtfulTurns.length > 0 && turnsOn('right').every(({ outcome }) => outcome === 'as-due')) {
      const which = buttons(profile, deadWires.buttons);
      stop(
        'dead-wire',
        `No press of ${which} was ever answered. Either the sketch does not read the pin, or its wire is loose.`,
      );
    }
    expectAsDue(turnsOn('right'), 'right answer');
    atLeastOne(
      turnsOn('right').filter(({ sequence }) => sequence.length > 1),
      'right answer of two colours or more',
    );
    conclude(`Each of ${counted(turnsOn('right').length, 'right answer')} won its round.`);
  });

  const mistakes = turn('wrong', {
    wants: ({ profile: { winLength, firstLength }, isFull, colours: all, shown }) => {
      // A game that is played to its win leaves the quick plan no time for the last position.
      const last: Aim[] = [{ position: 'last' }];
      const first: Aim[] = [{}, { position: 'first' }, ...(winLength ? [] : last)];
      if (!isFull) return { first };
      const pairs = shown.flatMap((inPlaceOf) =>
        all.filter((colour) => colour !== inPlaceOf).map((colour) => ({ colour, inPlaceOf })),
      );
      const middle: Aim[] = winLength === 2 ? [] : [{ position: 'middle' }];
      return {
        first,
        ending: [
          ...pairs,
          ...(firstLength === 1 ? [{ position: 'only' } as const] : []),
          ...(winLength ? last : []),
          ...middle,
          { late: true },
        ],
      };
    },
    *attempts({ profile, hand, sequence }) {
      for (const [index, inPlaceOf] of [...sequence.entries()].reverse()) {
        const end = index === sequence.length - 1;
        const position = index === 0 ? (end ? 'only' : 'first') : end ? 'last' : 'middle';
        for (const colour of [...profile.colours.keys()].filter((other) => other !== inPlaceOf)) {
          const wrong = profile.debounce ? hand.longPress(colour) : hand.press(colour);
          const rest = hand.presses(profile.losesAtEnd ? sequence.slice(index + 1) : []);
          yield {
            title: `${colourName(profile, colour)} in place of ${colourName(profile, inPlaceOf)}`,
            gestures: [...hand.presses(sequence.slice(0, index)), wrong, ...rest],
            outcome: 'lost',
            aims: [{ colour, inPlaceOf, position }],
          };
        }
      }
    },
  });

  it('wrong: a wrong colour ends the game', () => {
    expectAsDue(mistakes.played(), 'wrong answer');
    conclude(`Each of ${counted(mistakes.played().length, 'wrong answer')} ended the game.`);
  });

  it('every-mistake: every wrong colour ends the game, at any position', () => {
    const { profile, draws } = evidence();
    needsFullPlan('every wrong colour and position');
    const lost = atLeastOne(turnsDue('lost'), 'wrong answer');
    const pairs = new Set(
      lost.map(
        ({ counted: presses, sequence }) =>
          `${presses.at(-1)?.colour} for ${sequence[presses.length - 1]}`,
      ),
    );
    const positions = new Set(
      lost.map(({ counted: { length }, sequence }) =>
        length === 1 ? 'first' : length === sequence.length ? 'last' : 'middle',
      ),
    );
    const wanted = draws.colours.size * (profile.colours.length - 1);
    const tried = `${counted(pairs.size, 'wrong pair')}, at the ${listed([...positions].sort())} position`;
    if (pairs.size < wanted || positions.size < Math.min(3, profile.winLength ?? 3)) {
      stop('unreached', `The sequences gave the chance to try only ${tried}.`);
    }
    expect(pairs.size).to.be.at.least(wanted);
    conclude(`The game ended on ${tried}.`);
  });

  it('round-line: a won round is announced once, with its number', () => {
    const { profile } = evidence();
    onlyIf(profile.lines.roundOk);
    for (const { round } of turnsDue('lost')) expectNoExtra(round, 'roundOk', undefined);
    const won = turnsDue('won').filter(
      ({ round }) => round.index !== profile.winLength && round.ending?.line?.kind !== 'win',
    );
    for (const { round, ending } of atLeastOne(won, 'round that was won')) {
      const where = `When ${round.name.toLowerCase()} was won`;
      expectLine(ending?.line, {
        kind: 'roundOk',
        number: round.index,
        where,
        us: ending?.us ?? round.endUs,
      });
      expectNoExtra(round, 'roundOk', ending?.line);
      if (!profile.lines.roundOk.includes('{')) continue;
      const wanted = quoted(wantedLine(profile, 'roundOk', round.index));
      expect(
        ending?.line?.number,
        `${where}, the sketch printed ${quoted(ending?.line?.text ?? '')}; it must be ${wanted}.`,
      ).to.be.oneOf([round.index, round.play?.number]);
    }
    conclude(`Each of ${counted(won.length, 'won round')} had its line.`);
  });

  it('game-over-line: a mistake is announced once, by its exact line', () => {
    onlyIf(evidence().profile.lines.gameOver);
    for (const { round } of turnsDue('won')) expectNoExtra(round, 'gameOver', undefined);
    for (const { round, ending } of atLeastOne(
      turnsDue('lost'),
      'wrong answer that ended the game',
    )) {
      const where = `After a wrong press in ${round.name.toLowerCase()}`;
      expectLine(ending?.line, {
        kind: 'gameOver',
        number: round.index - 1,
        where,
        us: ending?.us ?? round.endUs,
      });
      expectNoExtra(round, 'gameOver', ending?.line);
    }
    conclude(`Each of ${counted(turnsDue('lost').length, 'mistake')} had its line.`);
  });

  it('score: after a mistake, the score is the number of rounds completed', () => {
    expectScores(turnsDue('lost'), 'a wrong press');
  });

  it('at-once: the answer follows the last press at once', () => {
    const { byLines, losesAtEnd } = evidence().profile;
    onlyIf(byLines);
    for (const { round, ending, ...each } of [...turnsDue('won'), ...turnsDue('lost')]) {
      const last = (losesAtEnd ? each.presses : each.counted).at(-1);
      if (!last || !ending?.line || ending.line.kind === 'win') continue;
      const label = `${round.name}: ${quoted(ending.line.text)} followed the press after`;
      measure(label, last.at, ending.line, { maxUs: answerLimitUs() });
    }
  });

  it('press-lines: each press is announced once, with its number', () => {
    const { profile } = evidence();
    onlyIf(profile.lines.press);
    for (const { round, ...each } of atLeastOne(
      [...turnsDue('won'), ...turnsDue('lost')],
      'press',
    )) {
      const presses = profile.losesAtEnd ? each.presses : each.counted;
      const lines = bestOf(round.lines, 'press');
      for (const [position, { colour, at: down }] of presses.entries()) {
        const line = lines[position];
        const where = `For press ${position + 1} (${colourName(profile, colour)}) of ${round.name.toLowerCase()}`;
        expectLine(line, { kind: 'press', number: colour, where, us: down.us });
        const wanted = wantedLine(profile, 'press', colour);
        expect(
          line?.text,
          `${where}, the sketch printed ${quoted(line?.text ?? '')}; it must be ${quoted(wanted)}.`,
        ).to.equal(wanted);
        if (line)
          measure(`${where}, ${quoted(line.text)} came after`, down, line, {
            maxUs: answerLimitUs(),
          });
      }
      const announced = `${round.name} had ${counted(presses.length, 'press', 'presses')}, and ${counted(lines.length, 'line')} for them.`;
      expect(lines.length, announced).to.equal(presses.length);
    }
  });

  it('echo: an LED lights while its button is pressed', () => {
    const { profile } = evidence();
    onlyIf(profile.echo);
    const presses = atLeastOne(turnsDue('won'), 'round that was won').flatMap(
      ({ round, counted: all }) =>
        all.map((press) => {
          const lit = round.boot.lights.between(
            press.down.us,
            press.at.us + answerLimitUs() + press.down.errorUs,
          );
          return { ...press, echoed: lit.some(({ colour }) => colour === press.colour) };
        }),
    );
    // A press can land between a sketch's two reads of its pin, so a rare miss is no fault.
    for (const [colour, { name }] of profile.colours.entries()) {
      const all = presses.filter((press) => press.colour === colour);
      const [missed, ...more] = all.filter(({ echoed }) => !echoed);
      if (!missed || more.length < 2) continue;
      at(missed.start.us, missed.end.us, ledName(colour));
      const sentence = `The LED of ${name} stayed dark for ${inMs(answerLimitUs(), 0)} into ${more.length + 1} of its ${all.length} presses.`;
      expect(more.length + 1, sentence).to.be.below(all.length / 2);
    }
    const echoed = presses.filter((press) => press.echoed).length;
    expect(echoed + 1, `Only ${echoed} of ${presses.length} presses lit their LED.`).to.be.at.least(
      presses.length / 2,
    );
    atLeastOne(
      presses.filter((press) => press.echoed),
      'echo of a press',
    );
    conclude(`${echoed} of ${presses.length} presses lit their LED.`);
  });

  const releases = turn('right', {
    wants: ({ profile }) => (profile.onRelease ? { inPlay: [{}] } : {}),
    *attempts({ profile, hand, sequence }) {
      if (!profile.onRelease || sequence.length < 2) return;
      const gestures = sequence.map((colour, index) =>
        index === sequence.length - 1 ? hand.hold(colour) : hand.press(colour),
      );
      yield { title: 'a held last press', gestures, outcome: 'won' };
    },
  });

  it('on-release: a press counts only when its button is let go', () => {
    const { profile } = evidence();
    onlyIf(profile.onRelease);
    // From the last press to what shows that it counted: its line, or else the next light.
    const answers = releases.played().flatMap((each) => {
      const [press, sign] = [
        each.counted.at(-1),
        each.ending?.line ?? each.ending?.sign ?? each.round.next?.play,
      ];
      return press && sign && each.ending?.won
        ? { ...each, press, waitUs: sign.us - press.down.us }
        : [];
    });
    const [held, plain] = [true, false].map((is) =>
      answers.filter(({ press }) => (press.kind === 'hold') === is),
    );
    const usualUs = Math.min(
      ...atLeastOne(plain ?? [], 'round that was won').map(({ waitUs }) => waitUs),
    );
    for (const { round, press, waitUs } of atLeastOne(held ?? [], 'answer to a held button')) {
      at(press.start.us, press.down.us + Math.max(waitUs, press.low.us), buttonName(press.colour));
      const sentence = `${round.name}: ${colourName(profile, press.colour)} was held for ${inMs(press.low.us, 0)}, and the game went on after ${inMs(waitUs, 0)}, without waiting for its release.`;
      expect(waitUs, sentence).to.be.above(
        Math.max(press.low.us - answerLimitUs(), usualUs + press.low.us / 10),
      );
    }
    for (const { round, presses } of turnsDue('lost').filter(endsWhileHeld)) {
      at(
        presses.at(-1)?.start.us ?? 0,
        presses.at(-1)?.end.us ?? 0,
        buttonName(presses.at(-1)?.colour ?? 0),
      );
      expect.fail(`${round.name} was lost while the wrong button was still down.`);
    }
    conclude('A held button counted at its release.');
  });

  it('win: the game is won after its last round, and no sooner', () => {
    const { profile } = evidence();
    const { winLength } = profile;
    onlyIf(winLength);
    const won = turnsDue('won');
    for (const { round } of won.filter((each) => each.round.index < winLength)) {
      const early = round.lines.find(
        ({ kind, likeness }) => kind === 'win' && likeness !== 'loose',
      );
      if (early) at(early.us, early.us);
      expect(
        early,
        `The game was won after ${round.name.toLowerCase()}; it takes ${winLength} rounds.`,
      ).to.equal(undefined);
    }
    if (profile.lines.win === undefined) {
      for (const { round } of atLeastOne(
        won.filter((each) => each.round.index === winLength),
        `answer to round ${winLength}`,
      )) {
        at(round.turnUs, round.next?.turnUs ?? round.endUs);
        expect(
          round.next?.index ?? 1,
          `The game went on after round ${winLength}, which must win it.`,
        ).to.not.equal(winLength + 1);
      }
      return conclude(`The game ended after round ${winLength}.`);
    }
    const last = won.filter(
      ({ round }) =>
        round.index === winLength && (!round.isLast || bestOf(round.lines, 'win').length > 0),
    );
    for (const { round, ending } of atLeastOne(last, `answer to round ${winLength}`)) {
      const [line] = bestOf(round.lines, 'win');
      expectLine(line, {
        kind: 'win',
        where: `When round ${winLength} was won`,
        us: ending?.us ?? round.endUs,
      });
      expectNoExtra(round, 'win', line);
    }
    conclude(`The game was won after round ${winLength}.`);
  });
});
