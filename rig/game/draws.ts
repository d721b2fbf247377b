import type { GameProfile } from './profile/profile.ts';

/** Together, the tests of randomness fail a fair generator less than once in a million runs. */
const MISSING_COLOUR_CHANCE = 3e-7;
const CYCLE_CHANCE = 1e-7;
const FIXED_CHANCE = 1e-7;
const LONGEST_CYCLE = 3;
/** One fair game in 27 ends in so many of one of three colours. */
const ODD_TAIL = 4;
/** Most games are ended by now, so only these rounds are seen often enough to be judged one by one. */
const EARLY_ROUNDS = 4;
/** One fair sketch in 81 has one of three colours in the same round of so many games. */
const ODD_GAMES = 5;

/** The game is free after this round's turn, unless the profile has a round that wins. */
const FURTHEST_ROUND = 20;

export function lastRound(profile: GameProfile): number {
  return profile.winLength ?? FURTHEST_ROUND;
}

/** After this many fresh draws a missing colour is no accident: 40 with three colours. */
export function drawsToMissAColour({ colours: { length: count } }: GameProfile): number {
  return Math.ceil(Math.log(MISSING_COLOUR_CHANCE / count) / Math.log(1 - 1 / count));
}

/** After this many fresh draws a short cycle is no accident: 18 with three colours. */
export function drawsToShowACycle({ colours: { length: count } }: GameProfile): number {
  return Math.ceil(Math.log(CYCLE_CHANCE) / Math.log(1 / count)) + LONGEST_CYCLE;
}

export interface FixedRound {
  round: number;
  colour: number;
  games: number;
  /** Whether chance cannot account for it. */
  isSure: boolean;
}

/** The colours that a sketch drew. A draw that replays an earlier game is not fresh. */
export class Draws {
  /** Each fresh draw is the last colour of one of these. */
  readonly #fresh = new Map<string, number[]>();
  readonly colours = new Set<number>();

  add(sequence: readonly number[]): void {
    for (const [index, colour] of sequence.entries()) {
      const drawn = sequence.slice(0, index + 1);
      this.#fresh.set(drawn.join(''), drawn);
      this.colours.add(colour);
    }
  }

  get freshCount(): number {
    return this.#fresh.size;
  }

  /** A sequence that shows a cycle which `count` draws, in one game or over all, have kept to. */
  cycle(count: number): number[] | undefined {
    const all = [...this.#fresh.values()].sort((a, b) => b.length - a.length);
    for (let period = 1; period <= LONGEST_CYCLE; period++) {
      const repeats = (colours: number[]): boolean =>
        colours.every((colour, index) => index < period || colour === colours[index - period]);
      const tested = all.filter(({ length }) => length > period);
      const everywhere =
        all.length >= count && tested.length >= count - LONGEST_CYCLE && tested.every(repeats);
      const sequence = everywhere
        ? all[0]
        : all.find(
            (colours) =>
              colours.length >= count && !this.#isPrefix(colours) && repeats(colours.slice(-count)),
          );
      if (sequence) return sequence;
    }
    return undefined;
  }

  /** An early round that had one colour in every game. Games count only where they went on differently. */
  fixedRound(colourCount: number): FixedRound | undefined {
    const games = [...this.#fresh.values()].filter((each) => !this.#isPrefix(each));
    for (let round = 1; round <= EARLY_ROUNDS; round++) {
      const [colour, ...others] = games.flatMap((each) => each[round - 1] ?? []);
      if (
        colour === undefined ||
        others.length + 1 < ODD_GAMES ||
        others.some((each) => each !== colour)
      )
        continue;
      const isSure = colourCount ** -others.length < FIXED_CHANCE / EARLY_ROUNDS;
      return { round, colour, games: others.length + 1, isSure };
    }
    return undefined;
  }

  #isPrefix(sequence: number[]): boolean {
    return [...this.colours].some((colour) => this.#fresh.has(sequence.join('') + colour));
  }
}

/** What the games that were played to their last round have in common at their end. */
export interface FixedTail {
  /** The round from which all of them showed these colours. */
  round: number;
  colours: number[];
  /** Whether chance cannot account for it; or else whether it is odd enough to play another game for. */
  isSure: boolean;
  isOdd: boolean;
}

/**
 * Colours that stay the same whatever chance does, from some round on. Games that are the same
 * throughout count once, unless `othersAgree`: they came from boots with other chance, and so did all others.
 */
export function fixedTail(long: number[][], othersAgree: boolean, profile: GameProfile): FixedTail {
  const games = othersAgree ? long : [...new Map(long.map((each) => [each.join(), each])).values()];
  const [first = []] = games;
  const isSameFrom = (start: number, same: (colour: number, index: number) => boolean): boolean =>
    first.every((colour, index) => index < start || same(colour, index));
  const startOf = (same: (colour: number, index: number) => boolean): number =>
    [...first.keys(), first.length].find((start) => isSameFrom(start, same)) ?? 0;
  const isShared = (colour: number, index: number): boolean =>
    games.every((each) => each[index] === colour);
  const shared = first.length - startOf(isShared);
  const constant =
    first.length - startOf((colour, index) => colour === first.at(-1) && isShared(colour, index));
  const coincidences = {
    shared: shared * (games.length - 1),
    constant: constant * games.length - 1,
  };
  const length = coincidences.shared > coincidences.constant ? shared : constant;
  const chance = profile.colours.length ** -Math.max(0, coincidences.shared, coincidences.constant);
  return {
    round: first.length - length + 1,
    colours: first.slice(first.length - length),
    isSure: chance < FIXED_CHANCE,
    isOdd: length >= ODD_TAIL,
  };
}
