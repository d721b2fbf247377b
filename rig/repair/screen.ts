// Tells, ever more dearly, whether an edit helps: by a replay, by a play of what failed, and by a whole one.
import type { Draft } from '../judge/draft.ts';
import { isLeftOut } from '../judge/hidden.ts';
import { GAME } from '../judge/retest/attempts.ts';
import { isAmong } from '../judge/result.ts';
import { type Focus, focusesOn, MOST_REPLAYED, type FailedSpan } from './focus.ts';
import {
  type Behaviour,
  type PlayedBoot,
  bootsIn,
  changedIn,
  INCIDENTS,
  partingUs,
  replay,
  type Replaying,
  signatureOf,
} from './replay.ts';
import type { Budget, Extent, Subject, Trials } from './trials.ts';

/** A game is played on this long after a failure, for the check to see it go right. */
const PLAY_ON_US = 7e6;
/** Most edits that break a game have done so by now. */
const FIRST_ROUNDS_US = 15e6;
/** A replay rests this long, where the sketch then does the same things, and at most this much later. */
const COARSE = { restUs: 4000, lateUs: 200_000 };
/** How much less likely an edit is that changes what was right: earlier on, or in a scenario that passed. */
const COLLATERAL = { game: 0.02, earlier: 0.5, scenario: 0.2, sameSignals: 0.7 };
/** A mistake may show before any check can be sure of it, so that rises to this as the failure nears. */
const JUST_BEFORE = 0.4;
/** Before a failure, the same things this much earlier or later are no change, as with a longer debounce. */
const SHIFT_US = 60_000;
/** How likely an edit is of which only some changes, or none, are to signals that a failed check read. */
const BEARING = { some: 0.4, none: 0.05 };
/** And one that changes anything at all, where a failure has no moment. */
const UNPLACED = 0.1;

/** This many more edges and lines than twice the sketch's own are a flood. */
const FLOOD = 3000;

/** What the sketch did in a boot as it is, and how it was run. */
interface Control {
  boot: PlayedBoot;
  untilUs: number;
  restUs?: number;
  behaviour: Behaviour;
}

export interface Outlook {
  /** The chance that an edit helps, beside that of one which changes just what failed. */
  weight: number;
  /** Edits that have one signature did the same. */
  signature: string;
  /** How much to play for a first look at it. */
  extent: Extent;
}

export interface Score {
  passes: number;
  isComplete: boolean;
}

const having = (drafts: Draft[], status: Draft['status']): string[] =>
  drafts.flatMap((draft) => (draft.status === status ? draft.id : []));

export class Screen {
  readonly #plain: Subject;
  readonly #trials: Trials;
  readonly #budget: Budget;
  readonly #whole: Draft[];
  /** How the sketch's checks come out in each shorter play. */
  readonly #short = new Map<string, Draft[]>();
  #failed: (Focus & Control)[] = [];
  /** Scenarios in which nothing failed. */
  #sound: Control[] = [];
  #scenarios: Extent = {};

  private constructor(plain: Subject, trials: Trials, budget: Budget, drafts: Draft[]) {
    this.#plain = plain;
    this.#trials = trials;
    this.#budget = budget;
    this.#whole = drafts;
  }

  /** Plays the sketch as it is, which each edit is then held against. `causes` are the checks of each. */
  static async of(
    plain: Subject,
    causes: string[][],
    trials: Trials,
    budget: Budget,
  ): Promise<Screen> {
    const { trace, drafts } = await trials.play(plain);
    budget.played(trace, drafts.length);
    const screen = new Screen(plain, trials, budget, counted(drafts, trials));
    const boots = bootsIn(trace.events);
    const focuses = focusesOn(screen.failures, causes, boots);
    const read = screen.failures.flatMap(({ scenarios = [] }) => scenarios);
    const parts = [...new Set([...focuses.map(({ boot }) => boot.part), ...read])];
    screen.#scenarios = { parts };
    screen.#failed = focuses.slice(0, MOST_REPLAYED).map((focus) => ({
      ...focus,
      ...screen.#control(focus.boot, focus.spans.at(-1)?.untilUs),
    }));
    screen.#sound = boots
      .filter(({ part }) => part !== GAME && !parts.includes(part))
      .sort((a, b) => a.lengthUs - b.lengthUs)
      .slice(0, MOST_REPLAYED)
      .map((boot) => screen.#control(boot));
    return screen;
  }

  get failures(): Draft[] {
    return this.#whole.filter(({ status }) => status === 'fail');
  }

  outlook(subject: Subject): Outlook {
    const [first] = this.#failed;
    if (first?.boot.part === GAME) return this.#inGame(subject, first);
    let [weight, signature] = [0, ''];
    const changed = new Set<string>();
    for (const control of this.#failed) {
      const behaviour = this.#replay(subject, control, (so) => runsWild(control, so));
      if (runsWild(control, behaviour)) return { weight: 0, signature, extent: this.#scenarios };
      const partedUs = partingUs(control.behaviour, behaviour);
      const isEarly = partedUs < (control.spans[0]?.fromUs ?? 0);
      const channels = changedIn(control.behaviour, behaviour);
      for (const channel of channels) changed.add(channel);
      const bearing = this.#bearingOf(channels);
      weight += (bearing * (isEarly ? COLLATERAL.earlier : 1)) / this.#failed.length;
      signature += signatureOf(behaviour);
    }
    const isHarmful =
      weight > 0 &&
      this.#sound.some((control) => {
        const hasParted = (so: Behaviour, seenUs: number): boolean =>
          partingUs(control.behaviour, so, seenUs) < Infinity;
        return hasParted(this.#replay(subject, control, hasParted), Infinity);
      });
    // A scenario may pass only because its checks do not read the one signal that is wrong.
    if (isHarmful)
      weight *=
        changed.size === 1 && this.#bearingOf([...changed]) === 1
          ? COLLATERAL.sameSignals
          : COLLATERAL.scenario;
    return { weight, signature, extent: this.#scenarios };
  }

  /** Undefined unless it mends a check, and fails none that passed. */
  async score(subject: Subject, extent?: Extent): Promise<Score | undefined> {
    if (extent) {
      const key = JSON.stringify(extent);
      const before = this.#short.get(key) ?? (await this.#play(this.#plain, extent));
      this.#short.set(key, before);
      const after = await this.#play(subject, extent);
      // A check that is mended may go on to read a scenario that was not played.
      const isMended = extent.untilUs
        ? extent.untilUs === FIRST_ROUNDS_US || mends(before, after)
        : having(after, 'fail').length < having(before, 'fail').length;
      if (breaks(before, after) || (having(before, 'fail').length > 0 && !isMended))
        return undefined;
    }
    const drafts = await this.#play(subject, {});
    if (breaks(this.#whole, drafts) || !mends(this.#whole, drafts)) return undefined;
    const isOpen = ({ status, doubt }: Draft): boolean => status === 'fail' || doubt === 'unseen';
    return { passes: having(drafts, 'pass').length, isComplete: !drafts.some(isOpen) };
  }

  /** Once a game has gone otherwise, the recorded presses no longer fit it. So only its first change tells. */
  #inGame(subject: Subject, control: Focus & Control): Outlook {
    const { boot, spans } = control;
    const spanAt = (us: number): FailedSpan | undefined =>
      spans.find(({ fromUs, untilUs, isPlaced }) => isPlaced && fromUs <= us && us <= untilUs);
    const partsAt = (so: Behaviour, seenUs = Infinity): number => {
      const exactUs = partingUs(control.behaviour, so, seenUs);
      return spanAt(exactUs) || exactUs === Infinity
        ? exactUs
        : partingUs(control.behaviour, so, seenUs, SHIFT_US);
    };
    const behaviour = this.#replay(subject, control, (so, seenUs) => {
      const us = partsAt(so, seenUs);
      return us < Infinity && seenUs >= (spanAt(us)?.untilUs ?? 0);
    });
    const partedUs = partsAt(behaviour);
    const span = spanAt(partedUs);
    const incidents = (so: Behaviour): number => incidentsIn(so, span?.untilUs ?? 0);
    if (span?.isIncident && incidents(behaviour) >= incidents(control.behaviour))
      return { weight: 0, signature: '', extent: {} };
    const isUnplaced = !span && spans.some(({ isPlaced }) => !isPlaced);
    const { fromUs = 0, untilUs = 0 } = span ?? spans.find((each) => each.untilUs > partedUs) ?? {};
    const early = COLLATERAL.game + JUST_BEFORE * (partedUs / fromUs) ** 2;
    const weight = span ? 1 : isUnplaced ? UNPLACED : fromUs > 0 ? early : 0;
    return {
      weight: partedUs === Infinity || runsWild(control, behaviour) ? 0 : weight,
      signature: span ? signatureOf(behaviour) : '',
      extent: {
        parts: [GAME],
        untilUs: isUnplaced ? FIRST_ROUNDS_US : boot.resetUs + untilUs + PLAY_ON_US,
      },
    };
  }

  /** An edit should change the signals that the failed checks read, and few others. */
  #bearingOf(channels: string[]): number {
    const read = this.failures.flatMap(({ signals = [] }) => signals);
    const unread = channels.filter((channel) => {
      const [, signal] = channel.split(' ');
      return signal !== undefined && read.length > 0 && !read.includes(signal);
    });
    if (channels.length === 0) return 0;
    return unread.length === 0 ? 1 : unread.length < channels.length ? BEARING.some : BEARING.none;
  }

  #control(boot: PlayedBoot, untilUs = boot.lengthUs): Control {
    const [fine, coarse] = [this.#plain.trial.restUs, COARSE.restUs].map((restUs) => ({
      boot,
      untilUs,
      restUs,
      behaviour: this.#replay(this.#plain, { boot, untilUs, restUs }),
    })) as [Control, Control];
    const partedUs = partingUs(fine.behaviour, coarse.behaviour, Infinity, COARSE.lateUs);
    return partedUs > untilUs - COARSE.lateUs ? coarse : fine;
  }

  #replay(
    subject: Subject,
    { boot, untilUs, restUs }: Omit<Control, 'behaviour'>,
    isEnough?: Replaying['isEnough'],
  ): Behaviour {
    const setUp = this.#trials.setUp({ ...subject, trial: { ...subject.trial, restUs } });
    // Where a sketch may call delay(), any edit near one would seem to have changed something.
    const minds = this.failures.some(({ id }) => id === 'nonblocking.no-delay');
    const unheeded = minds ? [] : ['delay'];
    return replay(setUp, boot, untilUs, this.#budget, { isEnough, unheeded });
  }

  async #play(subject: Subject, extent: Extent): Promise<Draft[]> {
    const { trace, drafts } = await this.#trials.play(subject, extent);
    this.#budget.played(trace, drafts.length);
    return counted(drafts, this.#trials);
  }
}

/** A trial's trace has no build in it. */
const counted = (drafts: Draft[], { profile }: Trials): Draft[] =>
  drafts.filter((draft) => !isAmong(draft, ['build']) && !isLeftOut(draft, profile));

const incidentsIn = (behaviour: Behaviour, untilUs: number): number =>
  INCIDENTS.flatMap((type) => behaviour.get(type) ?? []).filter(({ us }) => us <= untilUs).length;

const sightsIn = (behaviour: Behaviour): number =>
  [...behaviour.values()].reduce((count, { length }) => count + length, 0);

/** It has halted, or does something on every pass of loop(), where the sketch did not. */
const runsWild = ({ behaviour }: Control, so: Behaviour): boolean =>
  (so.has('halt') && !behaviour.has('halt')) || sightsIn(so) > 2 * sightsIn(behaviour) + FLOOD;

const mends = (before: Draft[], after: Draft[]): boolean =>
  having(before, 'fail').some((id) => having(after, 'pass').includes(id));

/** A play that is cut short may not get as far as it did before, so only a new failure counts against it. */
const breaks = (before: Draft[], after: Draft[]): boolean =>
  having(before, 'pass').some((id) => having(after, 'fail').includes(id));
