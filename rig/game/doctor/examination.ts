import type { Bench, EventSink, Examiner, Finding } from '../../lab/lab.ts';
import { buttonName, colourOf, type GameProfile, ledName } from '../profile/profile.ts';
import { BootReader } from '../reader/boot-reader.ts';
import { flashDueUs } from '../reader/playback.ts';
import type { Segment } from '../reader/segments.ts';
import { DARK, orderFindings } from './order.ts';

const PRESS_US = 100_000;
/** How long to play on for the order of the colours, once every LED has lit. */
const ORDER_LIMIT_US = 30e6;
/** About 17 draws of Simon, which leave out a colour once in 300 times. */
const LONGEST_WALK_US = 100e6;
/** Later rounds take longer for their one new colour than a new game does. */
const LONGEST_ROUND = 7;

const namesOf = (colours: Iterable<number>): Set<string> => new Set([...colours].map(ledName));

/** Plays whatever game is on the board, to learn which button answers which LED. It judges nothing. */
export class GameExamination implements Examiner {
  readonly followsLines = true;
  readonly #lit = new Set<number>();
  /** The button that the game accepted for each flash. */
  readonly #answers = new Map<number, number>();
  /** How many buttons it has refused for each flash. */
  readonly #refusals = new Map<number, number>();
  readonly #profile: GameProfile;
  #reader: BootReader;
  #round?: Segment;
  #nowUs = 0;
  /** When the rig last lost a press or a line. A round that it spoilt teaches nothing. */
  #lossUs = -Infinity;

  constructor(profile: GameProfile) {
    this.#profile = profile;
    this.#reader = new BootReader(profile, { type: 'reset', us: 0, how: 'joined' });
  }

  readonly hear: EventSink = (event) => {
    if (event.type === 'reset') this.#reader = new BootReader(this.#profile, event);
    if (event.type === 'loss' && event.what !== 'outputs') this.#lossUs = event.endUs ?? event.us;
    const isNews = this.#reader.hear(event);
    if (isNews && event.type === 'output' && event.on)
      this.#lit.add(colourOf(event.signal) ?? DARK);
  };

  get lit(): Set<string> {
    return namesOf(this.#lit);
  }

  get answered(): Set<string> {
    return namesOf(this.#answers.keys());
  }

  /** The game is left at the first flash that lit nothing, before the others have had their turn. */
  get due(): Set<string> | undefined {
    const colour = this.#answers.get(DARK);
    return colour === undefined ? undefined : namesOf([colour]);
  }

  get restart(): Examiner['restart'] {
    const [line, [first]] = [this.#profile.lines.ready, this.#reader.lines];
    return line !== undefined && first ? { line, came: first.kind === 'ready' } : undefined;
  }

  async join(bench: Bench): Promise<boolean> {
    this.#nowUs = await bench.advance(bench.earliestUs());
    this.#round = await this.#nextRound(bench, this.#nowUs);
    return this.#round !== undefined;
  }

  /** Ends when there is nothing more to learn, or the game cannot be followed. */
  async play(bench: Bench): Promise<Finding[]> {
    const startUs = this.#round?.start.us ?? 0;
    for (let round = this.#round; round && !this.#hasSeenEnough(this.#nowUs - startUs);) {
      const { us } = round.opener;
      const flashes = await this.#watch(bench, round);
      const unknown = new Set(flashes.filter((flash) => !this.#answers.has(flash)));
      const givesUp = flashes.length >= LONGEST_ROUND && unknown.size === 0;
      for (const flash of givesUp ? [] : flashes) {
        if (this.#wasWon(us) !== false) await this.#press(bench, this.#guess(flash));
      }
      await this.#waitUntil(bench, this.#nowUs + 2e6, () => this.#wasWon(us) !== undefined);
      if (this.#lossUs > us) unknown.clear();
      if (this.#wasWon(us)) {
        for (const flash of unknown) this.#answers.set(flash, this.#guess(flash));
      } else if (unknown.size === 1) {
        for (const flash of unknown)
          this.#refusals.set(flash, (this.#refusals.get(flash) ?? 0) + 1);
      }
      round = await this.#nextRound(bench, us);
    }
    return orderFindings(this.#answers, this.#refusals, this.#profile);
  }

  /** Undefined until the game has ended the round that opened at this time. */
  #wasWon(us: number): boolean | undefined {
    const [round, next] = this.#reader.segments.filter(({ opener }) => opener.us >= us);
    return round?.answer ? round.answer.kind !== 'gameOver' : next && true;
  }

  #hasSeenEnough(elapsedUs: number): boolean {
    const count = this.#profile.colours.length;
    const isAmiss =
      [...this.#answers].some(([flash, button]) => flash !== button) ||
      [...this.#refusals.values()].includes(count);
    if (isAmiss || elapsedUs > LONGEST_WALK_US) return true;
    const isOrdered = this.#answers.size >= count - 1 || elapsedUs > ORDER_LIMIT_US;
    return this.#lit.size === count && isOrdered && this.#refusals.size === 0;
  }

  /** A flash's own button first, then the others in turn. */
  #guess(flash: number): number {
    const { colours } = this.#profile;
    const lit = this.#lit;
    const first = flash === DARK ? colours.findIndex((_, colour) => !lit.has(colour)) : flash;
    const tries = this.#refusals.get(flash) ?? 0;
    return this.#answers.get(flash) ?? (Math.max(first, 0) + tries) % colours.length;
  }

  /** A game with no timeout waits for ever, so a silent one is pressed until it is lost. */
  async #nextRound(bench: Bench, afterUs: number): Promise<Segment | undefined> {
    const { bootUs, showUs = 0, restartUs = 0 } = this.#profile.timing;
    const giveUpUs = this.#nowUs + bootUs + 2 * (showUs + restartUs);
    const find = (): Segment | undefined =>
      this.#reader.segments.find(({ opener }) => opener.us > afterUs);
    for (let presses = 0; this.#nowUs < giveUpUs; presses++) {
      await this.#waitUntil(bench, this.#nowUs + 1.5e6, find);
      if (find()) return find();
      await this.#press(bench, presses % this.#profile.colours.length);
    }
    return undefined;
  }

  async #watch(bench: Bench, round: Segment): Promise<number[]> {
    const dueUs = (flash: number): number => round.start.us + flashDueUs(this.#profile, flash);
    const length = Math.min(Math.max(round.play?.number ?? round.index, 1), 20);
    await this.#waitUntil(bench, dueUs(length) + PRESS_US);
    return Array.from({ length }, (_, flash) => {
      const us = dueUs(flash) + this.#profile.timing.flashOnUs / 2;
      return this.#reader.lights.between(us, us).at(-1)?.colour ?? DARK;
    });
  }

  async #press(bench: Bench, colour: number): Promise<void> {
    const { debounce, timing } = this.#profile;
    const startUs = bench.earliestUs();
    const pressUs = Math.max(PRESS_US, 2 * (debounce?.acceptUs ?? 0));
    this.#reader.strokes.push({ kind: 'press', colour, fromUs: startUs, toUs: startUs + pressUs });
    bench.play(buttonName(colour), [startUs, startUs + pressUs]);
    await this.#waitUntil(bench, startUs + 2 * pressUs + (timing.deafUs ?? 0));
  }

  async #waitUntil(bench: Bench, untilUs: number, isOver?: () => unknown): Promise<void> {
    while (this.#nowUs < untilUs && !isOver?.()) this.#nowUs = await bench.advance(untilUs);
  }
}
