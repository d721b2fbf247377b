import { Draws, drawsToMissAColour, drawsToShowACycle, lastRound } from '../game/draws.ts';
import type { Profile } from '../profile/profile.ts';
import type { Plan } from '../trace/trace.ts';
import { basicEndings, goalsOf, LATE, LATE_US } from './goals.ts';
import type { Hand } from './hand.ts';
import { Pacer } from './pacer.ts';
import { rightAnswer, type Scenario, scenariosFor } from './scenarios.ts';
import { ThresholdSearch } from './threshold-search.ts';

/** Later rounds take long to play back, so a game is ended here while there are endings to try. */
const SHORT_GAME = 4;
/** A game that has offered nothing new for this many rounds will not. */
const MOST_FRUITLESS_ROUNDS = 45;

export interface Offer {
  index: number;
  sequence: number[];
  /** Whether the playback showed as many colours as it should. */
  isClear: boolean;
  sinceBootUs: number;
}

/** Chooses what to do with each turn, until the plan's goals are met. */
export class Planner {
  readonly search = new ThresholdSearch();
  readonly #profile: Profile;
  readonly #plan: Plan;
  readonly #hand: Hand;
  readonly #pacer: Pacer;
  readonly #draws = new Draws();
  readonly #met = new Set<string>();
  #furthest = 0;
  #fruitlessRounds = 0;
  /** After a harsh turn has gone wrong, plain turns up to its length show whose fault it was. */
  #controlLength = 0;
  /** The game has accepted a playback of the wrong length as its sequence. */
  #believesLights = false;
  /** How the last game ended, until the next one has been seen. */
  #awaitedRestart?: string;

  constructor(profile: Profile, plan: Plan, hand: Hand) {
    this.#profile = profile;
    this.#plan = plan;
    this.#hand = hand;
    this.#pacer = new Pacer(hand, plan === 'quick' ? 1 : 2);
  }

  get finished(): boolean {
    if (this.#fruitlessRounds >= MOST_FRUITLESS_ROUNDS) return true;
    return !this.#hasWorkLeft() && !this.#wantsLastRound() && !this.#awaitedRestart;
  }

  /** A round has been played back. */
  see({ index, sequence, isClear }: Offer): void {
    const fresh = this.#draws.freshCount;
    if (isClear) this.#draws.add(sequence);
    if (this.#awaitedRestart) this.#met.add(this.#awaitedRestart);
    this.#awaitedRestart = undefined;
    const drewAnew = this.#wantsDraws() && this.#draws.freshCount > fresh;
    // A sequence that has outgrown its round takes as long as that many rounds.
    const weight = Math.max(1, sequence.length - index);
    this.#fruitlessRounds = drewAnew || index > this.#furthest ? 0 : this.#fruitlessRounds + weight;
    this.#furthest = Math.max(this.#furthest, Math.min(index, lastRound(this.#profile)));
  }

  /** A round did not come, or had no turn. `weight` says how many fruitless rounds that is worth. */
  missRound(weight: number): void {
    this.#fruitlessRounds += weight;
  }

  choose(offer: Offer): Scenario {
    const { index, sequence, isClear, sinceBootUs } = offer;
    const turn = { profile: this.#profile, hand: this.#hand, search: this.search, sequence };
    const plain = rightAnswer(turn);
    const mustEnd = this.#profile.winLength === undefined && index >= lastRound(this.#profile);
    // What follows a won last round is free, so it is used to try a mistake at the very end.
    if (mustEnd) {
      return [...scenariosFor(turn)].find(({ outcome }) => outcome === 'lost') ?? plain;
    }
    const isKnown = isClear || this.#believesLights;
    const winsFirst = this.#plan === 'quick' && this.#wantsLastRound() && !this.#profile.debounce;
    if (!isKnown || !this.#pacer.allowsMore(index) || index <= this.#controlLength) return plain;
    if (winsFirst && !this.#pacer.isStuck && this.#fruitlessRounds < 3) return plain;

    const { inPlay, ending } = this.#pending();
    const pending = new Set([...inPlay, ...ending]);
    if (pending.size === 0) return plain;
    const useful = [...scenariosFor(turn)]
      .map((scenario) => {
        const late = sinceBootUs > LATE_US ? scenario.goals.map((goal) => LATE + goal) : [];
        return { ...scenario, goals: [...scenario.goals, ...late] };
      })
      .filter(({ goals }) => goals.some((goal) => pending.has(goal)));
    const won = useful.filter(({ outcome }) => outcome === 'won');
    const playOn = won.find(({ goals }) => goals.some((goal) => inPlay.includes(goal))) ?? won[0];
    const mayEnd = index >= Math.min(SHORT_GAME, lastRound(this.#profile)) || this.#pacer.isStuck;
    const end = this.#bestEnding(useful, pending);
    if (mayEnd && !this.#pacer.isStuck) return end ?? playOn ?? plain;
    const nothingInPlay = inPlay.every((goal) => goal.startsWith(LATE));
    return playOn ?? (mayEnd || nothingInPlay ? end : undefined) ?? plain;
  }

  /** `asPlanned`: the game answered the scenario as a right game does. */
  learn(offer: Offer, scenario: Scenario, asPlanned: boolean): void {
    const { index, isClear } = offer;
    const isPlain = scenario.goals.length === 0;
    const known = this.#met.size;
    for (const goal of scenario.goals) this.#met.add(goal);
    if (scenario.goals.includes('threshold')) this.search.countTurn();
    if (this.#met.size > known) this.#fruitlessRounds = 0;

    if (!isClear && asPlanned) this.#believesLights = true;
    if (isPlain && (isClear || this.#believesLights)) this.#pacer.learn(index, asPlanned);
    if (isPlain && (!asPlanned || index >= this.#controlLength)) this.#controlLength = 0;
    const lacksControl = index > this.#pacer.furthest && index < lastRound(this.#profile);
    if (!isPlain && !asPlanned && lacksControl) this.#controlLength = index;

    const isWin = scenario.outcome === 'won' && index === this.#profile.winLength;
    if (index >= lastRound(this.#profile) && (isWin || this.#profile.winLength === undefined)) {
      this.#met.add('last-round');
    }
    const restart = isWin ? 'restart:win' : scenario.outcome === 'won' ? undefined : 'restart';
    if (restart && !this.#met.has(restart)) this.#awaitedRestart = restart;
  }

  /** The game did not start again, and that is evidence enough. */
  giveUpRestart(): void {
    if (this.#awaitedRestart) this.#met.add(this.#awaitedRestart);
    this.#awaitedRestart = undefined;
  }

  #bestEnding(useful: Scenario[], pending: Set<string>): Scenario | undefined {
    const basic = basicEndings(this.#profile);
    const gain = ({ goals }: Scenario): number =>
      goals.reduce(
        (sum, goal) => sum + (pending.has(goal) ? (basic.includes(goal) ? 10 : 1) : 0),
        0,
      );
    return useful.filter(({ outcome }) => outcome !== 'won').sort((a, b) => gain(b) - gain(a))[0];
  }

  #pending(): { inPlay: string[]; ending: string[] } {
    const goals = goalsOf(this.#profile, this.#plan, [...this.#draws.colours], this.#hand.isFine);
    const isPending = (goal: string): boolean =>
      goal === 'threshold' ? !this.search.done : !this.#met.has(goal);
    return { inPlay: goals.inPlay.filter(isPending), ending: goals.ending.filter(isPending) };
  }

  #hasWorkLeft(): boolean {
    const { inPlay, ending } = this.#pending();
    return inPlay.length + ending.length > 0 || this.#controlLength > 0 || this.#wantsDraws();
  }

  #wantsLastRound(): boolean {
    const wanted = this.#plan === 'full' || this.#profile.winLength !== undefined;
    return wanted && !this.#met.has('last-round');
  }

  #wantsDraws(): boolean {
    const { freshCount, colours } = this.#draws;
    const lacksColour = colours.size < this.#profile.colours.length;
    const needed = (lacksColour ? drawsToMissAColour : drawsToShowACycle)(this.#profile);
    return this.#plan === 'full' && freshCount < needed;
  }
}
