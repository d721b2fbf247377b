import { expect } from 'chai';
import {
  about,
  at,
  atLeastOne,
  bootLineKind,
  BOOTLOADER_SLACK_US,
  buttonName,
  conclude,
  eventsOf,
  evidence,
  expectAsked,
  expectLine,
  expectStarted,
  halted,
  inMs,
  isUnsure,
  lastTurns,
  ledName,
  listed,
  longestPauseUs,
  lossDuring,
  momentOf,
  onlyIf,
  quoted,
  type Startup,
  stop,
  type Wait,
  waitAfter,
  waitFrom,
  wantedLine,
} from '../rig/game/index.ts';
import { around, measure, skip } from '../rig/index.ts';

function watchedStartups(): Startup[] {
  const startups = atLeastOne(evidence().startups, 'start of the board');
  const watched = startups.filter(({ boot }) => boot.sawStart);
  if (watched.length > 0) return watched;
  const joined = 'The rig joined a running game, and did not see the board start.';
  // For a board with no reset pin, joining is the plan.
  if (!evidence().profile.board.resetPin) skip(joined);
  stop('unplayable', `${joined} Fit the reset wire, or give the source with --sketch.`);
}

/** From each reset to its first round, where the rig lost none of that. */
function firstWaits(): Wait[] {
  return watchedStartups().flatMap(({ boot, firstRoundUs }) => {
    const first = evidence().rounds.find(({ start }) => start.us === firstRoundUs);
    const isSeen = first ?? !lossDuring(boot, boot.reset.us, boot.watchedUs, 'console', 'outputs');
    return isSeen && (first ?? firstRoundUs === undefined)
      ? waitFrom(boot, 'the reset', boot.reset.us, first)
      : [];
  });
}

describe('startup', () => {
  it('first-line: the first line comes on the right port, in time', () => {
    const { profile, deadWires, startups, can, rounds } = evidence();
    const kind = bootLineKind(profile);
    onlyIf(profile.lines[kind] !== undefined && profile.console);
    const { port, baud } = profile.console;
    // A game that waits for its start announces itself only then.
    const isTimed = kind === 'ready' || !profile.start?.first;
    const wanted = quoted(wantedLine(profile, kind));
    const bootloaderUs =
      profile.board.bootloaderMs * 1000 + (can('exact-time') ? 0 : BOOTLOADER_SLACK_US);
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
          atLeastOne([], `${wanted} line`);
      }
      at(boot.reset.us, untilUs);
      about({ is: 'line', kind, found: line });
      const rate = port === 'Serial1' ? ` at ${baud} baud` : '';
      const stopped = boot.halt ? ` ${halted(boot.halt)}` : '';
      expect(line, `${wanted} never came on ${port}${rate}.${stopped}`).to.not.equal(undefined);
      expectLine(line, { kind, where: 'At start-up', us: untilUs });
      if (line && isTimed && !isUnsure(boot.reset)) {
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
    for (const { boot } of atLeastOne(played, 'game after a ready line')) {
      const [, again] = boot.lines.filter(
        (line) => line.kind === 'ready' && line.likeness === 'exact' && !line.afterJunk,
      );
      if (again) at(again.us, again.us);
      if (again) about({ is: 'extra-line', found: again });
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
      !lossDuring(boot, boot.reset.us, line.us + graceUs, 'outputs')
        ? [{ boot, line }]
        : [],
    );
    for (const { boot, line } of atLeastOne(starts, 'ready line')) {
      const lit = boot.lights
        .between(line.us, line.us)
        .find(
          ({ on, off }) =>
            on.us + on.errorUs < line.us - line.errorUs &&
            (!off || off.us - off.errorUs > line.us + line.errorUs + graceUs),
        );
      if (lit) at(lit.on.us, line.us, ledName(lit.colour));
      const { name, led } = profile.colours[lit?.colour ?? 0] ?? {};
      expect(
        lit,
        `The ${name} LED (${led}) was on at ${quoted(line.text)}; all must be off.`,
      ).to.equal(undefined);
    }
    atLeastOne(
      evidence().rounds.filter(({ flashes }) => flashes.length > 0),
      'flash, so the LEDs may never light at all',
    );
    conclude('Every LED was off.');
  });

  it('pull-ups: every button has its pull-up', () => {
    const { profile, events, deadWires, startups, rounds } = evidence();
    const own = profile.signals.filter(
      ({ name, pull }) =>
        pull === 'internal' && (/^button\d$/.test(name) || name === profile.start?.signal),
    );
    onlyIf(own.length > 0);
    const tests = eventsOf(events, 'pull-up');
    // A sketch that never got as far as its game may not have reached its pinMode() calls either.
    atLeastOne(
      startups.filter(({ line }) => line ?? rounds.length > 0),
      'running sketch',
    );
    if (tests.length === 0 && !evidence().can('sound-wires') && rounds.length > 0) {
      stop('undecided', "This probe cannot test for pull-ups. The rig's own firmware can.");
    }
    const results = own.map((button) => ({
      ...button,
      test: tests.findLast(({ signal }) => signal === button.name),
      isDead: deadWires.buttons.some((colour) => buttonName(colour) === button.name),
    }));
    const bare = results.filter(({ test, isDead }) => test?.found === 'absent' && !isDead);
    for (const { test, name } of bare.slice(0, 1)) at(test?.us ?? 0, test?.us ?? 0, name);
    const which = listed(bare.map(({ pin, label }) => `${pin} (${label.replace(/ button$/, '')})`));
    const way = (bare[0] ?? own[0])?.active === 'high' ? 'down' : 'up';
    expect(
      bare,
      `There is no pull-${way} on ${which}; a button's mode must be INPUT_PULL${way.toUpperCase()}.`,
    ).to.deep.equal([]);
    for (const { label, pin, test } of results) {
      const which = `The ${label} (${pin})`;
      if (!test) atLeastOne([], `test of the ${label}'s pull-up`);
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
    conclude(`Every button line ${way === 'up' ? 'rose' : 'fell'} at once when released.`);
  });

  it('begins: the first game begins, by itself or at its start button', () => {
    const { profile, deadWires, rounds, can } = evidence();
    onlyIf(!profile.byLines || profile.start?.first);
    const { bootUs } = profile.timing;
    if (
      rounds.length === 0 &&
      !can('sound-wires') &&
      deadWires.leds.length + deadWires.buttons.length > 0
    ) {
      stop('dead-wire', 'No playback was seen. Either the sketch plays none, or a wire is loose.');
    }
    for (const wait of firstWaits()) {
      const { boot, first } = wait;
      if (profile.start?.first) expectStarted(wait, profile);
      else if (first ?? boot.watchedUs > boot.reset.us + bootUs + longestPauseUs(profile)) {
        at(boot.reset.us, first?.turnUs ?? boot.watchedUs, ledName(0));
        const stopped = boot.halt ? ` ${halted(boot.halt)}` : '';
        expect(first, `After the reset, the LEDs showed no playback.${stopped}`).to.not.equal(
          undefined,
        );
      }
    }
    conclude('It did.');
  });

  it('waits: no game begins before the start button is pressed', () => {
    onlyIf(evidence().profile.start?.first);
    for (const wait of firstWaits()) expectAsked(wait);
    conclude('The game waited.');
  });

  it('idle-show: the LEDs keep up a show while the game waits', () => {
    const { profile } = evidence();
    onlyIf(profile.shows.idle);
    const waits = profile.start?.first ? firstWaits() : lastTurns().map(waitAfter);
    for (const { boot, after, fromUs, starts } of waits) {
      const toUs = starts.find(({ kind }) => kind === 'start')?.start.us;
      if (toUs === undefined) continue;
      const halfUs = (fromUs + toUs) / 2;
      at(halfUs, toUs, ledName(0));
      expect(
        boot.lights.between(halfUs, toUs).filter(({ on }) => on.us > halfUs),
        `After ${after}, no LED came on in the last ${inMs(toUs - halfUs, 0)} before the start; a light show is due.`,
      ).to.not.deep.equal([]);
    }
    conclude('They did.');
  });
});
