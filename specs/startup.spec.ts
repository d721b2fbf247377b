import { expect } from 'chai';
import { listed, quoted } from '../rig/common/text.ts';
import {
  awaitedUntil,
  bareButtons,
  bootLimitUs,
  buttonsWithPullUps,
  firstLines,
  haltIn,
  lightsAtReady,
  readyLinesOfGames,
} from '../rig/game/checks/boots.ts';
import { expectLine } from '../rig/game/checks/lines.ts';
import { spelt } from '../rig/game/checks/words.ts';
import { evidence, game } from '../rig/game/evidence/evidence.ts';
import { bootLineKind, isUnsure } from '../rig/game/reader/boot-line.ts';
import { atMost, measure } from '../rig/index.ts';
import { about, at, atLeastOne, conclude, momentOf, onlyIf } from '../rig/lab/checks.ts';

describe('startup', () => {
  const { lines, console, start } = game();
  const kind = bootLineKind(game());
  const wanted = quoted(lines[kind] ?? '');
  const port = console?.port === 'Serial1' ? `Serial1 at ${console.baud} baud` : console?.port;

  it(`first-line: ${lines[kind]} comes on ${port}, within ${spelt().boot}`, () => {
    onlyIf(lines[kind] && console);
    // A game that waits for its start announces itself only then.
    const isTimed = kind === 'ready' || !start?.first;
    for (const { boot, line, untilUs } of firstLines(wanted)) {
      at(boot.reset, untilUs);
      if (isTimed && !line) awaitedUntil(boot, untilUs, wanted);
      about({ kind, line });
      expect(line, `${wanted} never came on ${port}.${haltIn(boot)}`).to.not.equal(undefined);
      expectLine(line, { kind, where: 'At start-up', us: untilUs });
      if (isTimed && !isUnsure(boot.reset))
        measure(
          `From the reset, ${wanted} came after`,
          momentOf(boot.reset),
          line,
          atMost(bootLimitUs()),
        );
    }
  });

  it(`once: ${lines.ready} comes only once`, () => {
    onlyIf(lines.ready);
    for (const [, again] of readyLinesOfGames()) {
      at(again);
      about({ kind: 'ready', line: again, isExtra: true });
      expect(again, `${wanted} was printed again; print it once, in setup().`).to.equal(undefined);
    }
    conclude(`${wanted} came once.`);
  });

  it(`leds-off: the LEDs are off at ${lines.ready}`, () => {
    onlyIf(lines.ready);
    for (const { line, lit } of lightsAtReady()) {
      at(lit?.on, line, lit?.lane);
      const led = `The ${lit?.name} LED (${game().colours[lit?.colour ?? 0]?.led})`;
      expect(lit, `${led} was on at ${quoted(line.text)}; all must be off.`).to.equal(undefined);
    }
    atLeastOne(
      evidence().rounds.flatMap((round) => round.flashes),
      'flash, so the LEDs may never light at all',
    );
    conclude('Every LED was off.');
  });

  it('pull-ups: every button has its pull-up', () => {
    const own = buttonsWithPullUps(game());
    onlyIf(own.length > 0);
    const bare = bareButtons(own);
    at(bare[0]?.test, undefined, bare[0]?.name);
    const which = listed(bare.map(({ pin, label }) => `${pin} (${label.replace(/ button$/, '')})`));
    const way = (bare[0] ?? own[0])?.active === 'high' ? 'down' : 'up';
    const sentence = `There is no pull-${way} on ${which}; a button's mode must be INPUT_PULL${way.toUpperCase()}.`;
    expect(bare, sentence).to.have.lengthOf(0);
    conclude(`Every button line ${way === 'up' ? 'rose' : 'fell'} at once when released.`);
  });
});
