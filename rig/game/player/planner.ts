import { Draws, drawsToMissAColour, drawsToShowACycle, fixedTail, lastRound } from '../draws.ts';
import { type GameProfile, lengthAt } from '../profile/profile.ts';
import type { Plan } from '../../lab/checks.ts';
import { WantList, type TurnChoice, meets, type Want } from './agenda.ts';
import type { Hand } from './hand.ts';
import { Pacer } from './pacer.ts';
import { repertoireFor } from './repertoire.ts';
import { ThresholdSearch } from './threshold-search.ts';
import { Transitions } from './transitions.ts';

/** Later rounds take long to play back, so a game is ended here while there are endings to try. */
const SHORT_GAME = 4;
/** A game that has offered nothing new for this many rounds will not. */
const MOST_FRUITLESS_ROUNDS = 45;
const MOST_LONG_GAMES = 4;
/** By now a 16-bit count of milliseconds has wrapped. */
const LATE_US = 70e6;

export interface Offer {
  index: number;
  sequence: number[];
  /** Whether the playback showed as many colours as it should. */
  isClear: boolean;
  sinceBootUs: number;
}

/** Chooses what to do with each turn, until all that the checks need has been tried. */
export class Planner {
  readonly search = new ThresholdSearch();
  readonly #profile: GameProfile;
  readonly #plan: Plan;
  readonly #hand: Hand;
  readonly #pacer: Pacer;
  readonly #draws = new Draws();
  /** The sequences of the games that reached their last round. */
  readonly #long: number[][] = [];
  readonly #agenda: WantList;
  readonly #transitions: Transitions;
  /** How many games of this boot have been played to their last round. */
  #longGames = 0;
  /** The ways of ending a game after which the next one has been waited for. */
  readonly #restarted = new Set<'loss' | 'win'>();
  #playedLastRound = false;
  /** No earlier game began as this one has. */
  #isFresh = false;
  #furthest = 0;
  #games = 0;
  #fruitlessRounds = 0;
  /** After a harsh turn has gone wrong, plain turns up to its length show whose fault it was. */
  #controlLength = 0;
  /** The game has accepted a playback of the wrong length as its sequence. */
  #believesLights = false;
  /** How the last game ended, until the next one has been seen. */
  #awaitedRestart?: 'loss' | 'win';

  constructor(profile: GameProfile, plan: Plan, hand: Hand) {
    this.#profile = profile;
    this.#plan = plan;
    this.#hand = hand;
    const isFull = plan === 'full';
    this.#agenda = new WantList(repertoireFor({ profile, isFull, hand, search: this.search }));
    this.#transitions = new Transitions(!profile.oneGame && !profile.start?.later);
    this.#pacer = new Pacer(hand, plan === 'quick' ? 1 : 2);
  }

  get finished(): boolean {
    if (this.#fruitlessRounds >= MOST_FRUITLESS_ROUNDS) return true;
    return !this.#hasWorkLeft() && !this.#wantsLastRound() && !this.#awaitedRestart;
  }

  /** A sketch that draws its sequence once replays it in every game, so only a reset brings fresh colours. */
  get wantsReset(): boolean {
    const isWanting =
      this.#wantsDraws() ||
      this.#wantsTransitions() ||
      (this.#repeatsItself() && this.#doubtsTail());
    return (
      this.#longGames > 0 && isWanting && !this.#awaitedRestart && this.#pending().length === 0
    );
  }

  boardReset(): void {
    this.#longGames = 0;
    this.#transitions.boardReset();
  }

  /** A round has been played back. */
  see({ index, sequence, isClear }: Offer): void {
    const fresh = this.#draws.freshCount;
    if (index === 1) this.#games++;
    if (isClear) this.#draws.add(sequence);
    if (isClear && index === lastRound(this.#profile)) this.#long.push(sequence);
    if (this.#awaitedRestart) this.#restarted.add(this.#awaitedRestart);
    this.#awaitedRestart = undefined;
    this.#isFresh = this.#draws.freshCount > fresh;
    const drewAnew = this.#isFresh && (this.#wantsDraws() || this.#doubtsEarlyRound());
    // A sequence that has outgrown its round takes as long as that many rounds.
    const weight = Math.max(1, sequence.length - lengthAt(this.#profile, index));
    const reached = Math.min(index, lastRound(this.#profile));
    const isFruitful =
      ((drewAnew || (isClear && this.#doubtsTail() && index > SHORT_GAME)) && index === reached) ||
      reached > this.#furthest;
    this.#fruitlessRounds = isFruitful ? 0 : this.#fruitlessRounds + weight;
    this.#furthest = Math.max(this.#furthest, reached);
  }

  /** A round did not come, or had no turn. `weight` says how many fruitless rounds that is worth. */
  missRound(weight: number): void {
    this.#fruitlessRounds += weight;
  }

  choose(offer: Offer): TurnChoice {
    const { index, sequence, isClear, sinceBootUs } = offer;
    const choices = (): TurnChoice[] => this.#agenda.choicesFor(sequence, sinceBootUs > LATE_US);
    const plain: TurnChoice = {
      title: 'right answer',
      gestures: this.#hand.presses(sequence),
      outcome: 'won',
    };
    const mustEnd = this.#profile.winLength === undefined && index >= lastRound(this.#profile);
    // What follows a won last round is free, so it is used to try a mistake at the very end.
    if (mustEnd) {
      return choices().find(({ outcome }) => outcome === 'lost') ?? plain;
    }
    const isKnown = isClear || this.#believesLights;
    const winsFirst = this.#plan === 'quick' && this.#wantsLastRound() && !this.#profile.debounce;
    if (!isKnown || !this.#pacer.allowsMore(index) || index <= this.#controlLength) return plain;
    if (winsFirst && !this.#pacer.isStuck && this.#fruitlessRounds < 3) return plain;

    if (this.#plan === 'full' && this.#transitions.isChance(sequence)) return plain;
    const pending = this.#pending();
    const hasServed = index > SHORT_GAME && this.#isFresh && !this.#wantsLastRound();
    if (pending.length === 0 && hasServed && this.#doubtsEarlyRound())
      return choices().find(({ outcome }) => outcome === 'lost') ?? plain;
    if (pending.length === 0) return this.#forTransitions(index, choices) ?? plain;
    const inPlay = pending.filter(({ kind }) => kind === 'inPlay');
    const useful = choices().filter((choice) => pending.some((want) => meets(choice, want)));
    const won = useful.filter(({ outcome }) => outcome === 'won');
    const playOn = won.find((choice) => inPlay.some((want) => meets(choice, want))) ?? won[0];
    const mayEnd = index >= Math.min(SHORT_GAME, lastRound(this.#profile)) || this.#pacer.isStuck;
    const end = this.#bestEnding(useful, pending);
    if (mayEnd && !this.#pacer.isStuck) return end ?? playOn ?? plain;
    const nothingInPlay = inPlay.every(({ aim }) => aim.late);
    return playOn ?? (mayEnd || nothingInPlay ? end : undefined) ?? plain;
  }

  /** `asPlanned`: the game answered the choice as a right game does. */
  learn(offer: Offer, choice: TurnChoice, asPlanned: boolean): void {
    const { index, isClear } = offer;
    const isPlain = !choice.serves;
    if (this.#agenda.tick(choice)) this.#fruitlessRounds = 0;
    if (choice.gestures.some(({ kind }) => kind === 'trial')) this.search.countTurn();

    const won = choice.outcome === 'won';
    const pressed = choice.outcome === 'timed-out' ? undefined : choice.gestures.at(-1)?.colour;
    this.#transitions.learn(offer.sequence, { index, isPlain, won, pressed });
    if (index >= lastRound(this.#profile)) this.#longGames++;
    if (!isClear && asPlanned) this.#believesLights = true;
    if (isPlain && (isClear || this.#believesLights)) this.#pacer.learn(index, asPlanned);
    if (isPlain && (!asPlanned || index >= this.#controlLength)) this.#controlLength = 0;
    const lacksControl = index > this.#pacer.furthest && index < lastRound(this.#profile);
    if (!isPlain && !asPlanned && lacksControl) this.#controlLength = index;

    const isWin = choice.outcome === 'won' && index === this.#profile.winLength;
    if (index >= lastRound(this.#profile) && (isWin || this.#profile.winLength === undefined)) {
      this.#playedLastRound = true;
    }
    const restart = isWin ? 'win' : choice.outcome === 'won' ? undefined : 'loss';
    if (restart && !this.#restarted.has(restart)) this.#awaitedRestart = restart;
  }

  /** The game did not start again, and that is evidence enough. */
  giveUpRestart(): void {
    if (this.#awaitedRestart) this.#restarted.add(this.#awaitedRestart);
    this.#awaitedRestart = undefined;
  }

  /** Ends a short game, by the colour with which the next one is likeliest to begin. */
  #forTransitions(index: number, choices: () => TurnChoice[]): TurnChoice | undefined {
    const { wantsLoss, firstColour } = this.#transitions;
    if (this.#plan !== 'full' || !wantsLoss || index < 2 || index > SHORT_GAME) return undefined;
    const losses = choices().filter(
      ({ outcome, gestures }) => outcome === 'lost' && gestures.at(-1)?.kind !== 'short',
    );
    const loss = losses.find(({ gestures }) => gestures.at(-1)?.colour === firstColour);
    return loss ?? (index === SHORT_GAME ? losses[0] : undefined);
  }

  #bestEnding(useful: TurnChoice[], pending: Want[]): TurnChoice | undefined {
    const gain = (choice: TurnChoice): number =>
      pending.reduce(
        (sum, want) => sum + (meets(choice, want) ? (want.kind === 'first' ? 10 : 1) : 0),
        0,
      );
    return useful.filter(({ outcome }) => outcome !== 'won').sort((a, b) => gain(b) - gain(a))[0];
  }

  #pending(): Want[] {
    return this.#agenda.pending([...this.#draws.colours]);
  }

  #hasWorkLeft(): boolean {
    return (
      this.#pending().length > 0 ||
      this.#controlLength > 0 ||
      this.#wantsDraws() ||
      this.#doubtsEarlyRound() ||
      this.#wantsTransitions()
    );
  }

  #wantsTransitions(): boolean {
    return (
      this.#plan === 'full' && !this.#pacer.isStuck && this.#transitions.lacks(this.#draws.colours)
    );
  }

  #wantsLastRound(): boolean {
    const wanted = this.#plan === 'full' || this.#profile.winLength !== undefined;
    return wanted && (!this.#playedLastRound || this.#doubtsTail());
  }

  /** Long games that end alike are played until that is sure, or one ends otherwise. */
  #doubtsTail(): boolean {
    const { isOdd, isSure } = fixedTail(this.#long, true, this.#profile);
    const isOpen = (isOdd || this.#repeatsItself()) && !isSure;
    return this.#plan === 'full' && isOpen && this.#long.length < MOST_LONG_GAMES;
  }

  /** Games that share an early colour are played until that is sure, or one has another. */
  #doubtsEarlyRound(): boolean {
    return (
      this.#plan === 'full' &&
      this.#draws.fixedRound(this.#profile.colours.length)?.isSure === false
    );
  }

  /** Every game so far has had the same colours. */
  #repeatsItself(): boolean {
    return this.#games > 1 && this.#draws.freshCount === this.#long[0]?.length;
  }

  #wantsDraws(): boolean {
    const { freshCount, colours } = this.#draws;
    const lacksColour = colours.size < this.#profile.colours.length;
    const needed = (lacksColour ? drawsToMissAColour : drawsToShowACycle)(this.#profile);
    return this.#plan === 'full' && freshCount < needed;
  }
}
