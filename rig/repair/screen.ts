// Tells, ever more dearly, whether an edit helps: by a replay, by a play of what failed, and by a whole one.
import type { Draft } from '../judge/draft.ts';
import { GAME } from '../judge/retest/attempts.ts';
import { isAmong } from '../judge/result.ts';
import { asId } from '../spec/ids.ts';
import type { TraceEvent } from '../trace/events.ts';
import { type Behaviour, type Boot, bootsIn, partingUs, replay, signatureOf } from './replay.ts';
import type { Budget, Extent, Subject, Trials } from './trials.ts';

/** A true repair may first show a little before the span that failed, or seconds after it. */
const MARGIN_US = { before: 100_000, after: 2.5e6 };
/** A game is played on this long after its first failure, for the check to see it go right. */
const PLAY_ON_US = 7e6;
const LONGEST_REPLAY_US = 150e6;
const MOST_REPLAYED = 3;
/** How much less likely an edit is that changes what was right: earlier on, or in a scenario that passed. */
const COLLATERAL = { game: 0.02, scenario: 0.25 };

/** A boot in which a check failed, and from when. */
interface Focus {
  boot: Boot;
  fromUs: number;
  untilUs: number;
}

export interface Outlook {
  /** The chance that an edit helps, beside that of one which changes just what failed. */
  weight: number;
  /** Edits that have one signature did the same. */
  signature: string;
}

export interface Score {
  passes: number;
  isComplete: boolean;
}

const having = (drafts: Draft[], status: Draft['status']): string[] =>
  drafts.flatMap((draft) => (draft.status === status ? draft.id : []));

function focusesOn(failures: Draft[], events: TraceEvent[]): Focus[] {
  const boots = bootsIn(events);
  const all = failures.flatMap(({ place, scenarios = [] }): Focus[] => {
    const read = boots.filter(({ part }) => part !== GAME && scenarios.includes(part));
    const own = boots.findLast(({ resetUs }) => resetUs <= (place?.fromUs ?? -1));
    const boot = own && (read.length === 0 || read.includes(own)) ? own : (read.at(-1) ?? boots[0]);
    if (!boot) return [];
    const isPlaced = place && boot === own;
    const toUs =
      isPlaced && boot.part === GAME
        ? Math.max(place.toUs, place.due?.toUs ?? 0) - boot.resetUs + MARGIN_US.after
        : Infinity;
    const fromUs = isPlaced ? place.fromUs - boot.resetUs - MARGIN_US.before : 0;
    return [
      {
        boot,
        fromUs,
        untilUs: Math.min(
          toUs,
          boot.lengthUs,
          Math.max(fromUs + MARGIN_US.after, LONGEST_REPLAY_US),
        ),
      },
    ];
  });
  const endUs = ({ boot, untilUs }: Focus): number => boot.resetUs + untilUs;
  const sorted = all.sort((a, b) => endUs(a) - endUs(b) || a.fromUs - b.fromUs);
  return sorted.filter(
    (focus) => sorted.find(({ boot }) => boot.part === focus.boot.part) === focus,
  );
}

export class Screen {
  readonly #trials: Trials;
  readonly #budget: Budget;
  readonly #whole: Draft[];
  readonly #focuses: Focus[];
  readonly #extent: Extent;
  /** Scenarios in which nothing failed, with what the sketch did in each. */
  readonly #sound = new Map<Boot, Behaviour>();
  #short: Draft[] = [];
  #behaviours: Behaviour[] = [];

  private constructor(trials: Trials, budget: Budget, drafts: Draft[], events: TraceEvent[]) {
    this.#trials = trials;
    this.#budget = budget;
    this.#whole = drafts;
    const focuses = focusesOn(
      drafts.filter(({ status }) => status === 'fail'),
      events,
    );
    const game = focuses.find(({ boot }) => boot.part === GAME);
    this.#focuses = game ? [game] : focuses.slice(0, MOST_REPLAYED);
    const read = drafts.flatMap(({ status, scenarios = [] }) =>
      status === 'fail' ? scenarios : [],
    );
    this.#extent = game
      ? { parts: [GAME], untilUs: game.boot.resetUs + game.untilUs + PLAY_ON_US }
      : { parts: [...new Set([...focuses.map(({ boot }) => boot.part), ...read])] };
  }

  /** Plays the sketch as it is, which each edit is then held against. */
  static async of(plain: Subject, trials: Trials, budget: Budget): Promise<Screen> {
    const { trace, drafts } = await trials.play(plain);
    budget.played(trace);
    const screen = new Screen(trials, budget, counted(drafts, trials), trace.events);
    screen.#short = await screen.#play(plain, screen.#extent);
    screen.#behaviours = screen.#focuses.map(({ boot, untilUs }) =>
      replay(trials.setUp(plain), boot, untilUs, budget),
    );
    const sound = bootsIn(trace.events).filter(
      ({ part }) => part !== GAME && !screen.#extent.parts?.includes(part),
    );
    for (const boot of sound.sort((a, b) => a.lengthUs - b.lengthUs).slice(0, MOST_REPLAYED))
      screen.#sound.set(boot, replay(trials.setUp(plain), boot, boot.lengthUs, budget));
    return screen;
  }

  get failures(): Draft[] {
    return this.#whole.filter(({ status }) => status === 'fail');
  }

  outlook(subject: Subject): Outlook {
    const setUp = this.#trials.setUp(subject);
    let [weight, signature] = [0, ''];
    for (const [index, { boot, fromUs, untilUs }] of this.#focuses.entries()) {
      const before = this.#behaviours[index] as Behaviour;
      // A game that goes otherwise where it was right is given up there.
      const isAstray = (so: Behaviour, seenUs: number): boolean =>
        boot.part === GAME && seenUs < fromUs && partingUs(before, so, seenUs) < fromUs;
      const behaviour = replay(setUp, boot, untilUs, this.#budget, isAstray);
      if (behaviour.has('halt') && !before.has('halt')) return { weight: 0, signature };
      const partedUs = partingUs(before, behaviour);
      const early = boot.part === GAME ? COLLATERAL.game : COLLATERAL.scenario;
      if (partedUs < Infinity) weight += partedUs < fromUs ? early : 1;
      signature += signatureOf(behaviour);
    }
    const isHarmful =
      weight > 0 &&
      [...this.#sound].some(([boot, before]) => {
        const hasParted = (so: Behaviour, seenUs: number): boolean =>
          partingUs(before, so, seenUs) < Infinity;
        return hasParted(replay(setUp, boot, boot.lengthUs, this.#budget, hasParted), Infinity);
      });
    if (isHarmful) weight *= COLLATERAL.scenario;
    return { weight: weight / Math.max(1, this.#focuses.length), signature };
  }

  /** Undefined unless it mends a check, and fails none that passed. */
  async score(subject: Subject, isSure = false): Promise<Score | undefined> {
    if (!isSure && !helps(this.#short, await this.#play(subject, this.#extent))) return undefined;
    const drafts = await this.#play(subject, {});
    if (!helps(this.#whole, drafts)) return undefined;
    const isOpen = ({ status, doubt }: Draft): boolean => status === 'fail' || doubt === 'unseen';
    return { passes: having(drafts, 'pass').length, isComplete: !drafts.some(isOpen) };
  }

  async #play(subject: Subject, extent: Extent): Promise<Draft[]> {
    const { trace, drafts } = await this.#trials.play(subject, extent);
    this.#budget.played(trace);
    return counted(drafts, this.#trials);
  }
}

const counted = (drafts: Draft[], { profile }: Trials): Draft[] =>
  drafts.filter((draft) => !isAmong(draft, (profile.leaveOut ?? []).map(asId)));

/** A play that is cut short may not get as far as it did before, so only a new failure counts against it. */
function helps(before: Draft[], after: Draft[]): boolean {
  const [passes, failures] = [having(after, 'pass'), having(after, 'fail')];
  return (
    having(before, 'fail').some((id) => passes.includes(id)) &&
    !having(before, 'pass').some((id) => failures.includes(id))
  );
}
