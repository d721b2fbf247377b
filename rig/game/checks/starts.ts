// What lies between two games: the shows, and the presses that were meant to start the next.
import { expect } from 'chai';
import { counted } from '../../common/text.ts';
import { around, at, atLeastOne, conclude, type Limits, stop } from '../../lab/checks.ts';
import type { Boot } from '../evidence/boots.ts';
import { lightsAfter } from '../evidence/by-lights.ts';
import { evidence, game } from '../evidence/evidence.ts';
import type { PlayedPress } from '../evidence/presses.ts';
import type { GameRound, Turn } from '../evidence/played.ts';
import { OVERDUE_US } from '../evidence/rounds.ts';
import { ledName, longestPauseUs } from '../profile/profile.ts';
import { blinksIn } from '../reader/lights.ts';
import { lossDuring } from '../reader/segments.ts';
import { watchedStartups } from './boots.ts';

/** From a boot, or from the end of a game, to the first round of the next. */
export interface Wait {
  boot: Boot;
  /** `the reset`, or `game 2`. */
  after: string;
  fromUs: number;
  /** Absent if no game followed. */
  first?: GameRound;
  /** The presses that may have started it, the guesses too. */
  starts: PlayedPress[];
}

function waitFrom(boot: Boot, after: string, fromUs: number, first?: GameRound): Wait {
  const toUs = first?.turnUs ?? boot.watchedUs;
  const starts = boot.starts.filter(({ start }) => start.us >= fromUs && start.us < toUs);
  return { boot, after, fromUs, first, starts };
}

/** The turns with which a game ended as it should, and whose sequel the rig saw. */
function lastTurns(): Turn[] {
  const { turns, profile } = evidence();
  return turns.filter(({ outcome, ending, round, hasControl }) => {
    const isLast = !ending?.won || round.index === profile.winLength;
    const goesOn = round.next && round.next.index > 1 && !round.next.wasUnasked;
    return (
      ['as-due', 'timed-out'].includes(outcome) &&
      hasControl &&
      isLast &&
      !goesOn &&
      (round.next ?? round.isLast)
    );
  });
}

function waitAfter({ round, presses }: Turn): Wait {
  const fromUs = presses.at(-1)?.end.us ?? round.turnUs;
  return waitFrom(round.boot, `game ${round.game}`, fromUs, round.next);
}

/** From each reset to its first round, where the rig lost none of that. */
export function firstWaits(): Wait[] {
  return watchedStartups().flatMap(({ boot, firstRoundUs }) => {
    const first = evidence().rounds.find(({ start }) => start.us === firstRoundUs);
    const isLost = lossDuring(boot, boot.reset.us, boot.watchedUs, 'console', 'outputs');
    const isSeen = first ?? (firstRoundUs === undefined && !isLost);
    return isSeen ? waitFrom(boot, 'the reset', boot.reset.us, first) : [];
  });
}

/** From the end of each game, with the turn that ended it. */
export function laterWaits(): (Wait & { turn: Turn })[] {
  return atLeastOne(lastTurns(), 'end of a game').map((turn) => ({ ...waitAfter(turn), turn }));
}

/** Ends a check that saw no game begin, if a wire showed no life. */
export function doubtNoPlayback(): void {
  const { rounds, deadWires } = evidence();
  if (rounds.length === 0 && deadWires.leds.length + deadWires.buttons.length > 0)
    stop('dead-wire', 'No playback was seen. Either the sketch plays none, or a wire is loose.');
}

/** The limits of a time from a press to a light. A sketch may count from its release, or be slow to see it. */
export function afterPress({ at: from, end }: PlayedPress, nominalUs: number): Required<Limits> {
  const { minUs, maxUs } = around(nominalUs);
  return { minUs, maxUs: maxUs + end.us - from.us + game().timing.answerUs };
}

export function expectAsked({ after, fromUs, first, starts }: Wait): void {
  if (!first) return;
  at(fromUs, first.turnUs, ledName(first.flashes[0]?.colour ?? 0));
  const sentence = `After ${after}, a game began by itself; it must wait for its start button.`;
  expect(starts.length > 0 && !first.wasUnasked, sentence).to.equal(true);
}

/** One press of the start button starts a game. */
export function expectStarted({ boot, after, first, starts }: Wait): void {
  const profile = game();
  const presses = starts.filter(({ kind }) => kind === 'start');
  const [press] = presses;
  if (!press || presses.some(({ counts }) => counts === 'unplayed')) return;
  if (!first && boot.watchedUs < press.end.us + longestPauseUs(profile) + OVERDUE_US / 4) return;
  at(press.start.us, first?.start.us ?? boot.watchedUs, profile.start?.signal);
  const outcome = first
    ? `only after ${counted(presses.length, 'press', 'presses')}`
    : 'at no press';
  const sentence = `After ${after}, a game began ${outcome} of the start button; one must do.`;
  expect(first && presses.length, sentence).to.equal(1);
}

/** The show that follows a game's last press. Gives whether the rig watched all of it. */
function expectShow(turn: Turn, rule: { blinks?: number }, what: string): boolean {
  const { profile } = evidence();
  const { round } = turn;
  const { fromUs, first, starts } = waitAfter(turn);
  const toUs = starts[0]?.start.us ?? first?.start.us ?? round.endUs;
  if (!first && toUs < fromUs + longestPauseUs(profile)) return false;
  const [press] = turn.presses.slice(-1);
  const lights = lightsAfter(round).filter(
    (light) => !first?.flashes.some(({ on }) => on === light.on),
  );
  at(press?.start.us ?? fromUs, toUs, ledName(0));
  expect(
    lights,
    `After ${what} in ${round.name.toLowerCase()}, no LED lit; a light show is due.`,
  ).to.not.deep.equal([]);
  if (rule.blinks === undefined) return true;
  const blinks = blinksIn(
    round.boot.lights.between(press?.start.us ?? fromUs, toUs),
    profile.colours.length,
  );
  const sentence = `After ${what} in ${round.name.toLowerCase()}, all LEDs lit together ${counted(blinks.length, 'time')}; it must be ${rule.blinks}.`;
  // An idle show may go on in the same rhythm, right up to the start.
  const goesOn = starts.length > 0 && (blinks.at(-1)?.us ?? 0) > toUs - OVERDUE_US;
  expect(goesOn ? Math.min(blinks.length, rule.blinks) : blinks.length, sentence).to.equal(
    rule.blinks,
  );
  return true;
}

export function expectShows(due: 'won' | 'lost', rule: { blinks?: number }, what: string): void {
  const shown = lastTurns().filter((turn) => turn.due === due && expectShow(turn, rule, what));
  atLeastOne(shown, `show after ${what}`);
  conclude(`Each of ${counted(shown.length, 'game')} ended with its show.`);
}
