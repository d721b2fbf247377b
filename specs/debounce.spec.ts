import { expect } from 'chai';
import { counted, inMs, quoted } from '../rig/common/text.ts';
import { draws } from '../rig/game/checks/playbacks.ts';
import {
  atTheLimit,
  expectThreshold,
  longPresses,
  needsFineEdges,
  triedOn,
} from '../rig/game/checks/presses.ts';
import { expectAsDue, needsFullPlan, turnsOn } from '../rig/game/checks/turns.ts';
import { buttons, spelt } from '../rig/game/checks/words.ts';
import { game } from '../rig/game/evidence/evidence.ts';
import { buttonName, colourName } from '../rig/game/profile/profile.ts';
import { between, dependsOn } from '../rig/index.ts';
import { at, atLeastOne, conclude, figure, onlyIf, showWindow, stop } from '../rig/lab/checks.ts';

describe('debounce', () => {
  const { debounce, timing, byLines, onRelease } = game();
  const { time, ignore, accept, bounce } = spelt();

  it(`glitch: a LOW of ${ignore} never counts`, () => {
    onlyIf(debounce);
    needsFineEdges();
    expectAsDue(atTheLimit('glitch', debounce.ignoreUs), `LOW of ${ignore} or less`);
    conclude(`No LOW of up to ${ignore} counted, on ${buttons(triedOn('glitch'))}.`);
  });

  it(`short: a LOW of ${accept} always counts`, () => {
    onlyIf(debounce);
    needsFineEdges();
    expectAsDue(atTheLimit('short', debounce.acceptUs), `press of ${accept}`);
    conclude(`Every press of ${accept} counted, on ${buttons(triedOn('short'))}.`);
  });

  it(`threshold: a press counts after about ${time} of steady LOW`, () => {
    onlyIf(byLines && debounce);
    needsFineEdges();
    expectThreshold('A press counts after a steady LOW of', between(ignore, accept));
  });

  it(`bounce: a press that bounces for ${bounce}, on the way down and up, counts once`, () => {
    onlyIf(debounce);
    needsFineEdges();
    expectAsDue(turnsOn('bounce'), 'bouncing press');
    conclude(`Each bouncing press counted once, on ${buttons(triedOn('bounce'))}.`);
  });

  it('hold: a held button counts once', () => {
    onlyIf(debounce);
    expectAsDue(turnsOn('hold'), 'held button');
    conclude(`Each hold counted once, on ${buttons(triedOn('hold'))}.`);
  });

  it('once: a clean press counts once, however soon the next one comes', () => {
    onlyIf(debounce);
    dependsOn('debounce.short', 'debounce.hold');
    needsFineEdges();
    const turns = [...turnsOn('pace'), ...turnsOn(timing.deafUs === undefined ? 'rapid' : 'hold')];
    expectAsDue(turns, 'presses in quick succession');
    conclude('Each counted once.');
  });

  it('while-held: a press counts while the button is still down', () => {
    onlyIf(byLines && !onRelease && debounce);
    const long = longPresses(4 * debounce.acceptUs);
    for (const { round, press, line, soonestUs } of long) {
      at(press.start, Math.max(line.us, press.end.us), buttonName(press.colour));
      const maxUs = press.up.us - press.start.us;
      showWindow(press.start.us, { maxUs }, 'an answer was due while it was held', 'console');
      const held = `${colourName(game(), press.colour)} was held for ${inMs(press.low.us, 0)}`;
      const sentence = `${round.name}: ${held}, and ${quoted(line.text)} came only after its release.`;
      expect(soonestUs, sentence).to.be.below(press.up.us);
    }
    conclude(
      `Each of ${counted(long.length, 'long press', 'long presses')} was answered before its release.`,
    );
  });

  it('every-button: the debounce holds on every button', () => {
    onlyIf(debounce);
    dependsOn('debounce');
    needsFullPlan('every test on every button');
    const shown = [...draws().colours];
    for (const kind of ['glitch', 'short', 'bounce', 'hold'] as const) {
      const tried = atLeastOne(triedOn(kind), `${kind} that the game took rightly`);
      const missed = shown.filter((colour) => !tried.includes(colour));
      if (missed.length > 0)
        stop('unreached', `The sequences gave no chance to try a ${kind} on ${buttons(missed)}.`);
    }
    figure(`Glitches, short presses, bounce and holds were tried on ${buttons(shown)}.`);
  });
});
