import { expect } from 'chai';
import { listed, quoted } from '../rig/common/text.ts';
import { bootLineKind, isUnsure } from '../rig/game/boot-line.ts';
import { momentOf } from '../rig/game/moment.ts';
import { wantedLine } from '../rig/game/wording.ts';
import { lossDuring } from '../rig/judge/boots.ts';
import type { Startup } from '../rig/judge/evidence.ts';
import { expectLine } from '../rig/judge/expectations.ts';
import { halted } from '../rig/judge/phrases.ts';
import {
  around,
  at,
  conclude,
  evidence,
  measure,
  onlyIf,
  seen,
  skip,
  stop,
} from '../rig/judge/spec-api.ts';
import { eventsOf } from '../rig/trace/trace.ts';

/** A real bootloader's wait is known only roughly. */
const BOOTLOADER_SLACK_US = 250e3;

function watchedStartups(): Startup[] {
  const startups = seen(evidence().startups, 'start of the board');
  const watched = startups.filter(({ boot }) => boot.sawStart);
  if (watched.length === 0) skip('The rig joined a running game, and did not see the board start.');
  return watched;
}

describe('startup', () => {
  it('first-line: the first line comes on the right port, in time', () => {
    const { profile, deadWires, startups, bench, rounds } = evidence();
    const { port, baud } = profile.console;
    const kind = bootLineKind(profile);
    onlyIf(profile.lines[kind]);
    const wanted = quoted(wantedLine(profile, kind));
    const bootloaderUs =
      profile.board.bootloaderMs * 1000 + (bench === 'serial' ? BOOTLOADER_SLACK_US : 0);
    const { maxUs } = around(profile.timing.bootUs, { line: true });
    const isOverdue = ({ boot }: Startup): boolean =>
      boot.watchedUs > boot.reset.us + bootloaderUs + maxUs;

    if (deadWires.console && startups.some(isOverdue)) {
      stop(
        'dead-wire',
        `The console was silent. Either the sketch prints nothing on ${port}, or the console's wire is loose.`,
      );
    }
    const isUnheard = ({ boot }: Startup): boolean =>
      !boot.sawStart && boot.lines.every(({ likeness }) => likeness !== 'exact');
    if (rounds.length === 0 && startups.filter(isUnheard).some(isOverdue)) {
      stop(
        'undecided',
        'The rig joined a running board, and heard no line of this game. Reset the board, and run again.',
      );
    }
    for (const startup of watchedStartups()) {
      const { boot, line, firstRoundUs } = startup;
      const untilUs = firstRoundUs ?? boot.watchedUs;
      if (line?.likeness !== 'exact') {
        const isCutShort = firstRoundUs === undefined && !isOverdue(startup);
        const wasLost = lossDuring(boot, boot.reset.us, untilUs, 'console');
        if (isCutShort || wasLost || boot.halt?.reason === 'unsupported')
          seen([], `${wanted} line`);
      }
      at(boot.reset.us, untilUs);
      const rate = port === 'Serial1' ? ` at ${baud} baud` : '';
      const stopped = boot.halt ? ` ${halted(boot.halt)}` : '';
      expect(line, `${wanted} never came on ${port}${rate}.${stopped}`).to.not.equal(undefined);
      expectLine(line, { kind, where: 'At start-up', us: untilUs });
      if (line && !isUnsure(boot.reset)) {
        measure(`From the reset, ${wanted} came after`, momentOf(boot.reset), line, {
          maxUs: bootloaderUs + maxUs,
        });
      }
    }
  });

  it('once: the ready line comes only once', () => {
    const { profile, rounds } = evidence();
    onlyIf(profile.lines.ready);
    const played = watchedStartups().filter(
      ({ boot, line }) => line && rounds.some((round) => round.boot === boot && round.ending),
    );
    for (const { boot } of seen(played, 'game after a ready line')) {
      const [, again] = boot.lines.filter(
        (line) => line.kind === 'ready' && line.likeness === 'exact' && !line.afterJunk,
      );
      if (again) at(again.us, again.us);
      expect(
        again,
        `${quoted(profile.lines.ready)} was printed again; print it once, in setup().`,
      ).to.equal(undefined);
    }
    conclude(`${quoted(profile.lines.ready)} came once.`);
  });

  it('leds-off: the LEDs are off at the ready line', () => {
    const { profile } = evidence();
    onlyIf(profile.lines.ready);
    const { maxUs: graceUs } = around(0, { line: true });
    const starts = watchedStartups().flatMap(({ boot, line }) =>
      line &&
      boot.watchedUs > line.us + 10 * graceUs &&
      !lossDuring(boot, boot.reset.us, line.us + graceUs, 'leds')
        ? [{ boot, line }]
        : [],
    );
    for (const { boot, line } of seen(starts, 'ready line')) {
      const lit = boot.lights
        .between(line.us, line.us)
        .find(
          ({ on, off }) =>
            on.us + on.errorUs < line.us - line.errorUs &&
            (!off || off.us - off.errorUs > line.us + line.errorUs + graceUs),
        );
      if (lit) at(lit.on.us, line.us, `led${lit.colour}`);
      const { name, led } = profile.colours[lit?.colour ?? 0] ?? {};
      expect(
        lit,
        `The ${name} LED (${led}) was on at ${quoted(line.text)}; all must be off.`,
      ).to.equal(undefined);
    }
    conclude('Every LED was off.');
  });

  it('pull-ups: every button has its pull-up', () => {
    const { profile, events, deadWires, startups, rounds, bench } = evidence();
    const tests = eventsOf(events, 'pull-up');
    // A sketch that never got as far as its game may not have reached its pinMode() calls either.
    seen(
      startups.filter(({ line }) => line ?? rounds.length > 0),
      'running sketch',
    );
    if (tests.length === 0 && bench === 'serial' && rounds.length > 0) {
      stop('undecided', "This probe cannot test for pull-ups. The rig's own firmware can.");
    }
    const results = profile.colours.map((colour, index) => ({
      ...colour,
      index,
      test: tests.findLast((test) => test.colour === index),
    }));
    const bare = results.filter(
      ({ test, index }) => test?.found === 'absent' && !deadWires.buttons.includes(index),
    );
    for (const { test, index } of bare.slice(0, 1))
      at(test?.us ?? 0, test?.us ?? 0, `button${index}`);
    const which = listed(bare.map(({ name, button }) => `${button} (${name})`));
    expect(
      bare,
      `There is no pull-up on ${which}; a button's mode must be INPUT_PULLUP.`,
    ).to.deep.equal([]);
    for (const { name, button, test } of results) {
      const which = `The ${name} button (${button})`;
      if (!test) seen([], `test of the ${name} button's pull-up`);
      if (test?.found === 'absent')
        stop(
          'dead-wire',
          `${which} never read HIGH, and no press of it was answered. Either it has no pull-up, or its wire is loose.`,
        );
      if (test?.found === 'slow')
        stop(
          'undecided',
          `${which} rose slowly when released, as with a capacitor, so its pull-up could not be confirmed.`,
        );
    }
    conclude('Every button line rose at once when released.');
  });
});
