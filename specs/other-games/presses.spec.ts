// Games that announce a press, echo it, or count it at its release.
import { expect } from 'chai';
import { counted, inMs, quoted } from '../../rig/common/text.ts';
import { expectLine, expectNumber } from '../../rig/game/checks/lines.ts';
import { answerLimitUs, turnsDue, turnsOn } from '../../rig/game/checks/turns.ts';
import { endsWhileHeld } from '../../rig/game/evidence/by-lights.ts';
import { game } from '../../rig/game/evidence/evidence.ts';
import { buttonName, ledName } from '../../rig/game/profile/profile.ts';
import { bestOf } from '../../rig/game/reader/segments.ts';
import { atMost, dependsOn, measure } from '../../rig/index.ts';
import { at, atLeastOne, conclude, onlyIf } from '../../rig/lab/checks.ts';

describe('answers', () => {
  const { lines, echo, onRelease, losesAtEnd, colours } = game();

  it(`press-lines: each press is announced once, by ${lines.press}`, () => {
    onlyIf(lines.press);
    dependsOn('answers.right');
    for (const { round, ...turn } of atLeastOne(
      [...turnsDue('won'), ...turnsDue('lost')],
      'press',
    )) {
      const [presses, printed] = [
        losesAtEnd ? turn.presses : turn.counted,
        bestOf(round.lines, 'press'),
      ];
      for (const [position, { colour, at: down }] of presses.entries()) {
        const line = printed[position];
        const where = `For press ${position + 1} (${colours[colour]?.name}) of ${round.name.toLowerCase()}`;
        expectLine(line, { kind: 'press', number: colour, where, us: down.us });
        expectNumber(round, line, colour, `${where}, the sketch printed`);
        measure(`${where}, ${quoted(line.text)} came after`, down, line, atMost(answerLimitUs()));
      }
      const sentence = `${round.name} had ${counted(presses.length, 'press', 'presses')}, and ${counted(printed.length, 'line')} for them.`;
      expect(printed, sentence).to.have.lengthOf(presses.length);
    }
  });

  it('echo: an LED lights while its button is pressed', () => {
    onlyIf(echo);
    dependsOn('answers.right');
    const presses = atLeastOne(turnsDue('won'), 'round that was won').flatMap(
      ({ round, counted }) =>
        counted.map((press) => {
          const { down, at, colour } = press;
          const lit = round.boot.lights.between(down.us, at.us + answerLimitUs() + down.errorUs);
          return { ...press, isEchoed: lit.some((light) => light.colour === colour) };
        }),
    );
    // A press can land between a sketch's two reads of its pin, so a rare miss is no fault.
    for (const [colour, { name }] of colours.entries()) {
      const all = presses.filter((press) => press.colour === colour);
      const missed = all.filter(({ isEchoed }) => !isEchoed);
      if (missed.length < 3) continue;
      at(missed[0]?.start, missed[0]?.end, ledName(colour));
      const sentence = `The LED of ${name} stayed dark for ${inMs(answerLimitUs(), 0)} into ${missed.length} of its ${all.length} presses.`;
      expect(missed.length, sentence).to.be.below(all.length / 2);
    }
    const echoed = presses.filter(({ isEchoed }) => isEchoed);
    const share = `${echoed.length} of ${presses.length} presses lit their LED.`;
    expect(echoed.length + 1, `Only ${share}`).to.be.at.least(presses.length / 2);
    atLeastOne(echoed, 'echo of a press');
    conclude(share);
  });

  it('on-release: a press counts only when its button is let go', () => {
    onlyIf(onRelease);
    // From the last press to what shows that it counted: its line, or else the next light.
    const won = turnsOn('right').flatMap(({ counted, ending, round }) => {
      const [press, sign] = [counted.at(-1), ending?.line ?? ending?.sign ?? round.next?.play];
      return press && sign && ending?.won ? { round, press, waitUs: sign.us - press.down.us } : [];
    });
    const held = won.filter(({ press }) => press.kind === 'hold');
    const plain = atLeastOne(
      won.filter((each) => !held.includes(each)),
      'round that was won',
    );
    const usualUs = Math.min(...plain.map(({ waitUs }) => waitUs));
    for (const { round, press, waitUs } of atLeastOne(held, 'answer to a held button')) {
      const { start, down, low, colour } = press;
      at(start, down.us + Math.max(waitUs, low.us), buttonName(colour));
      const sentence = `${round.name}: ${colours[colour]?.name} was held for ${inMs(low.us, 0)}, and the game went on after ${inMs(waitUs, 0)}, without waiting for its release.`;
      expect(waitUs, sentence).to.be.above(
        Math.max(low.us - answerLimitUs(), usualUs + low.us / 10),
      );
    }
    for (const { round, presses } of turnsDue('lost').filter(endsWhileHeld)) {
      const last = presses.at(-1);
      at(last?.start, last?.end, buttonName(last?.colour ?? 0));
      expect.fail(`${round.name} was lost while the wrong button was still down.`);
    }
    conclude('A held button counted at its release.');
  });
});
