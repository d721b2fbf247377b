// The board's start, as the checks read it.
import {
  allow,
  around,
  atLeastOne,
  BOOTLOADER_SLACK_US,
  type EventOf,
  eventsOf,
  halted,
  showWindow,
  skip,
  stop,
} from '../../lab/checks.ts';
import type { Signal } from '../../lab/profiles.ts';
import type { Boot } from '../evidence/boots.ts';
import { evidence, type Startup } from '../evidence/evidence.ts';
import { OVERDUE_US } from '../evidence/rounds.ts';
import { buttonName, colourOf, type GameProfile } from '../profile/profile.ts';
import type { GameLine } from '../reader/console-log.ts';
import { lossDuring } from '../reader/segments.ts';
import { named } from './playbacks.ts';

export function watchedStartups(): Startup[] {
  const startups = atLeastOne(evidence().startups, 'start of the board');
  const watched = startups.filter(({ boot }) => boot.sawStart);
  if (watched.length > 0) return watched;
  const joined = 'The rig joined a running game, and did not see the board start.';
  // For a board with no reset pin, joining is the plan.
  if (!evidence().profile.board.resetPin) skip(joined);
  stop('unplayable', `${joined} Fit the reset wire, or give the source with --sketch.`);
}

/** A sentence to follow another, if the sketch stopped for good. */
export const haltIn = ({ halt }: Boot): string => (halt ? ` ${halted(halt)}` : '');

/** From the reset to the first line, at the latest. */
export function bootLimitUs(): number {
  const { profile, can } = evidence();
  const bootloaderUs =
    profile.board.bootloaderMs * 1000 + (can('exact-time') ? 0 : BOOTLOADER_SLACK_US);
  return bootloaderUs + around(profile.timing.bootUs, { line: true }).maxUs;
}

/** Each start, with the time up to which its first line was awaited. One that was not heard out ends the check. */
export function* firstLines(wanted: string): Generator<Startup & { untilUs: number }> {
  const { profile, deadWires, startups, rounds } = evidence();
  const isOverdue = ({ boot }: Startup): boolean => boot.watchedUs > boot.reset.us + bootLimitUs();
  const isUnheard = ({ boot }: Startup): boolean =>
    !boot.sawStart && boot.lines.every(({ likeness }) => likeness !== 'exact');
  if (deadWires.console && startups.some(isOverdue)) {
    const either = `Either the sketch prints nothing on ${profile.console?.port}, or the console's wire is loose.`;
    stop('dead-wire', `The console was silent. ${either}`);
  }
  if (rounds.length === 0 && startups.filter(isUnheard).some(isOverdue)) {
    const joined = 'The rig joined a running board, and heard no line of this game.';
    stop('undecided', `${joined} Reset the board, and run again.`);
  }
  for (const startup of watchedStartups()) {
    const { boot, line, firstRoundUs } = startup;
    const untilUs = firstRoundUs ?? boot.watchedUs;
    const isCutShort = firstRoundUs === undefined && !isOverdue(startup);
    const isLost =
      lossDuring(boot, boot.reset.us, untilUs, 'console') ?? boot.halt?.reason === 'unsupported';
    if (line?.likeness !== 'exact' && (isCutShort || isLost)) atLeastOne([], `${wanted} line`);
    yield { ...startup, untilUs };
  }
}

/** Shows the window in which a first line had to come, and did not. */
export function awaitedUntil({ reset, watchedUs }: Boot, untilUs: number, wanted: string): void {
  const maxUs = untilUs - reset.us;
  if (untilUs < watchedUs && maxUs < bootLimitUs())
    showWindow(reset.us, { maxUs }, `${wanted} was due before the first round`);
  else allow(reset.us, { maxUs: bootLimitUs() }, `${wanted} was due`);
}

/** The first lines after which a round was long overdue. */
export function startsWithNoRound(): GameLine[] {
  const { roundGapUs = 0, showUs = 0 } = evidence().profile.timing;
  return evidence().startups.flatMap(({ boot, line, firstRoundUs }) => {
    if (!line || firstRoundUs !== undefined) return [];
    const isOverdue =
      (boot.halt?.us ?? boot.watchedUs) > line.us + roundGapUs + showUs + OVERDUE_US;
    return isOverdue && !lossDuring(boot, boot.reset.us, boot.watchedUs, 'console') ? line : [];
  });
}

/** The ready lines of each boot in which a turn was played. */
export function readyLinesOfGames(): GameLine[][] {
  const played = watchedStartups().filter(
    ({ boot, line }) =>
      line && evidence().rounds.some((round) => round.boot === boot && round.ending),
  );
  return atLeastOne(played, 'game after a ready line').map(({ boot }) =>
    boot.lines.filter(
      ({ kind, likeness, afterJunk }) => kind === 'ready' && likeness === 'exact' && !afterJunk,
    ),
  );
}

/** Each ready line, with an LED that was surely lit across it. */
export function lightsAtReady(): { line: GameLine; lit?: ReturnType<typeof named> }[] {
  const { maxUs: graceUs } = around(0, { line: true });
  const seen = watchedStartups().flatMap(({ boot, line }) => {
    if (!line || boot.watchedUs <= line.us + 10 * graceUs) return [];
    if (lossDuring(boot, boot.reset.us, line.us + graceUs, 'outputs')) return [];
    const lit = boot.lights
      .between(line.us, line.us)
      .find(
        ({ on, off }) =>
          on.us + on.errorUs < line.us - line.errorUs &&
          (!off || off.us - off.errorUs > line.us + line.errorUs + graceUs),
      );
    return { line, lit: lit && named(lit) };
  });
  return atLeastOne(seen, 'ready line');
}

/** The game's buttons that rest on their pin's own resistor. */
export function buttonsWithPullUps({ signals, start }: GameProfile): Signal[] {
  return signals.filter(
    ({ name, kind, pull }) =>
      kind === 'button' &&
      pull === 'internal' &&
      (colourOf(name) !== undefined || name === start?.signal),
  );
}

/** Those of these buttons that surely have no resistor. If there are none, a doubt ends the check. */
export function bareButtons(buttons: Signal[]): (Signal & { test?: EventOf<'pull-up'> })[] {
  const { events, deadWires, startups, rounds, can } = evidence();
  const tests = eventsOf(events, 'pull-up');
  // A sketch that never got as far as its game may not have reached its pinMode() calls either.
  atLeastOne(
    startups.filter(({ line }) => line ?? rounds.length > 0),
    'running sketch',
  );
  if (tests.length === 0 && !can('sound-wires') && rounds.length > 0)
    stop('undecided', "This probe cannot test for pull-ups. The rig's own firmware can.");
  const tested = buttons.map((button) => ({
    ...button,
    test: tests.findLast(({ signal }) => signal === button.name),
  }));
  const dead = deadWires.buttons.map(buttonName);
  const bare = tested.filter(({ name, test }) => test?.found === 'absent' && !dead.includes(name));
  for (const { label, pin, test } of bare.length > 0 ? [] : tested) {
    if (!test) atLeastOne([], `test of the ${label}'s pull-up`);
    if (test?.found === 'absent') {
      const either = 'Either it has no pull-up, or its wire is loose.';
      stop(
        'dead-wire',
        `The ${label} (${pin}) never read HIGH, and no press of it was answered. ${either}`,
      );
    }
    if (test?.found === 'slow') {
      const so = 'so its pull-up could not be confirmed';
      stop(
        'undecided',
        `The ${label} (${pin}) rose slowly when released, as with a capacitor, ${so}.`,
      );
    }
  }
  return bare;
}
