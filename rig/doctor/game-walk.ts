import type { Bench, EventSink } from '../bench/bench.ts';
import { ConsoleLog, type GameLine } from '../game/console-log.ts';
import { Lights } from '../game/lights.ts';
import { flashDueUs } from '../game/playback.ts';
import type { Profile } from '../profile/profile.ts';

/** Stands for a colour where a flash was due and no LED lit. */
export const DARK = -1;

const PRESS_US = 100_000;
/** How long to play on for the order of the colours, once every LED has lit. */
const ORDER_LIMIT_US = 30e6;
/** About 17 draws of Simon, which leave out a colour once in 300 times. */
const LONGEST_WALK_US = 100e6;
/** Later rounds take longer for their one new colour than a new game does. */
const LONGEST_ROUND = 7;

/** Plays whatever game is on the board, to learn which button answers which LED. It judges nothing. */
export class GameWalk {
  /** The button that the game accepted for each flash. */
  readonly answers = new Map<number, number>();
  /** How many buttons it has refused for each flash. */
  readonly refusals = new Map<number, number>();
  readonly log: ConsoleLog;
  readonly #profile: Profile;
  readonly #lights = new Lights();
  #nowUs = 0;
  /** When the rig last lost a press or a line. A round that it spoilt teaches nothing. */
  #lossUs = -Infinity;

  constructor(profile: Profile) {
    this.#profile = profile;
    this.log = new ConsoleLog(profile);
  }

  readonly hear: EventSink = (event) => {
    if (event.type === 'line') this.log.add(event);
    if (event.type === 'led') this.#lights.add(event);
    if (event.type === 'loss' && event.what !== 'leds') this.#lossUs = event.endUs ?? event.us;
  };

  get litColours(): Set<number> {
    return new Set(this.#lights.between(0, Infinity).map(({ colour }) => colour));
  }

  /** Waits for the line that starts a round. */
  async join(bench: Bench): Promise<GameLine | undefined> {
    this.#nowUs = await bench.advance(bench.earliestUs());
    return this.#nextRound(bench, this.#nowUs);
  }

  /** Ends when there is nothing more to learn, or the game cannot be followed. */
  async play(bench: Bench, first: GameLine): Promise<void> {
    const startUs = first.us;
    let round: GameLine | undefined = first;
    while (round && !this.#hasSeenEnough(this.#nowUs - startUs)) {
      const flashes = await this.#watch(bench, round);
      const unknown = new Set(flashes.filter((flash) => !this.answers.has(flash)));
      const givesUp = flashes.length >= LONGEST_ROUND && unknown.size === 0;
      await this.#answer(bench, givesUp ? [] : flashes, round.us);
      const ending = await this.#line(bench, round.us, ['roundOk', 'gameOver', 'win', 'play'], 2e6);
      if (this.#lossUs > round.us) unknown.clear();
      if (ending && ending.kind !== 'gameOver') {
        for (const flash of unknown) this.answers.set(flash, this.#guess(flash));
      } else if (unknown.size === 1) {
        for (const flash of unknown) this.refusals.set(flash, (this.refusals.get(flash) ?? 0) + 1);
      }
      round = await this.#nextRound(bench, round.us);
    }
  }

  #hasSeenEnough(elapsedUs: number): boolean {
    const count = this.#profile.colours.length;
    const isAmiss =
      [...this.answers].some(([flash, button]) => flash !== button) ||
      [...this.refusals.values()].includes(count);
    if (isAmiss || elapsedUs > LONGEST_WALK_US) return true;
    const isOrdered = this.answers.size >= count - 1 || elapsedUs > ORDER_LIMIT_US;
    return this.litColours.size === count && isOrdered && this.refusals.size === 0;
  }

  /** A flash's own button first, then the others in turn. */
  #guess(flash: number): number {
    const { colours } = this.#profile;
    const lit = this.litColours;
    const first = flash === DARK ? colours.findIndex((_, colour) => !lit.has(colour)) : flash;
    const tries = this.refusals.get(flash) ?? 0;
    return this.answers.get(flash) ?? (Math.max(first, 0) + tries) % colours.length;
  }

  /** A game with no timeout waits for ever, so a silent one is pressed until it is lost. */
  async #nextRound(bench: Bench, afterUs: number): Promise<GameLine | undefined> {
    const { bootUs, showUs = 0, restartUs = 0 } = this.#profile.timing;
    const giveUpUs = this.#nowUs + bootUs + 2 * (showUs + restartUs);
    for (let presses = 0; this.#nowUs < giveUpUs; presses++) {
      const round = await this.#line(bench, afterUs, ['play'], 1.5e6);
      if (round) return round;
      await this.#press(bench, presses % this.#profile.colours.length);
    }
    return undefined;
  }

  async #watch(bench: Bench, round: GameLine): Promise<number[]> {
    const dueUs = (flash: number): number => round.us + flashDueUs(this.#profile, flash);
    const length = Math.min(Math.max(round.number ?? 1, 1), 20);
    await this.#waitUntil(bench, dueUs(length) + PRESS_US);
    return Array.from({ length }, (_, flash) => {
      const us = dueUs(flash) + this.#profile.timing.flashOnUs / 2;
      return this.#lights.between(us, us).at(-1)?.colour ?? DARK;
    });
  }

  async #answer(bench: Bench, flashes: number[], roundUs: number): Promise<void> {
    for (const flash of flashes) {
      if (await this.#line(bench, roundUs, ['gameOver'], 0)) return;
      await this.#press(bench, this.#guess(flash));
    }
  }

  async #press(bench: Bench, colour: number): Promise<void> {
    const { debounce, timing } = this.#profile;
    const startUs = bench.earliestUs();
    const pressUs = Math.max(PRESS_US, 2 * (debounce?.acceptUs ?? 0));
    bench.play(colour, [startUs, startUs + pressUs]);
    await this.#waitUntil(bench, startUs + 2 * pressUs + (timing.deafUs ?? 0));
  }

  async #line(
    bench: Bench,
    afterUs: number,
    kinds: GameLine['kind'][],
    patienceUs: number,
  ): Promise<GameLine | undefined> {
    const find = (): GameLine | undefined =>
      this.log.lines.find(
        ({ us, kind, likeness }) => us > afterUs && likeness !== 'loose' && kinds.includes(kind),
      );
    await this.#waitUntil(bench, this.#nowUs + patienceUs, find);
    return find();
  }

  async #waitUntil(bench: Bench, untilUs: number, isOver?: () => unknown): Promise<void> {
    while (this.#nowUs < untilUs && !isOver?.()) this.#nowUs = await bench.advance(untilUs);
  }
}
