import { type Bench, bounceEdgesUs } from '../../lab/lab.ts';
import type { Random } from '../../common/random.ts';
import type { GameProfile } from '../profile/profile.ts';
import type { GestureKind } from '../../lab/checks.ts';

/** One waveform on one button. */
export interface Gesture {
  kind: GestureKind;
  colour: number;
  /** From its first edge. */
  edgesUs: number[];
  /** The quiet before it. */
  pauseUs: number;
}

/** A manner of pressing. */
interface Pace {
  widthUs: number;
  gapUs: number;
  /** From the start of the turn to the first press. */
  waitUs: number;
}

/** A bench whose edges are less exact than this cannot test a debounce. */
export const FINE_EDGE_US = 1000;
/** A sketch reads a pin only once in a pass, so none can be held to the very microsecond of a limit. */
const LEAST_MARGIN_US = 250;
const HOLD_US = 1e6;
const LONG_PRESS_US = 300e3;
/** Every button is up this long before a round is due. */
const CLEAR_BEFORE_ROUND_US = 100e3;

/**
 * The first pace is brisk, so that 20 presses fit in a timeout that is never restarted. The others
 * get past a game that is deaf after a press, repeats a held button, or needs a long press.
 */
function pacesFor({ timing, debounce, byLines }: GameProfile, longUs: number): Pace[] {
  const { deafUs, answerUs, timeoutUs = Infinity, flashOffUs, pressUs } = timing;
  const easyUs = Math.max(answerUs, debounce?.acceptUs ?? 0) + 10e3;
  // With no line for its turn, a game may be deaf after its playback as it is after a press.
  const brisk =
    deafUs === undefined
      ? { widthUs: pressUs ?? easyUs, gapUs: easyUs, waitUs: 60e3 }
      : {
          widthUs: pressUs ?? easyUs + 40e3,
          gapUs: deafUs + 90e3,
          waitUs: byLines ? 100e3 : deafUs,
        };
  const slow = {
    ...brisk,
    gapUs: brisk.gapUs + Math.min(400e3, timeoutUs / 4),
    waitUs: Math.min(flashOffUs + 1e6, timeoutUs / 4),
  };
  const brief = debounce ? [{ ...slow, widthUs: debounce.acceptUs + 5e3 }] : [];
  return [brisk, slow, ...brief, { ...slow, widthUs: Math.max(longUs, slow.widthUs) }];
}

/** Shapes waveforms, with room for the bench's own error so that each is surely what it claims. */
export class Hand {
  readonly #profile: GameProfile;
  readonly #random: Random;
  readonly #bench: Pick<Bench, 'edgeErrorUs' | 'clockError'>;
  readonly #paces: Pace[];
  readonly #longUs: number;
  pace = 0;

  constructor(
    profile: GameProfile,
    bench: Pick<Bench, 'edgeErrorUs' | 'clockError'>,
    random: Random,
  ) {
    this.#profile = profile;
    this.#bench = bench;
    this.#random = random;
    const roomUs = (profile.timing.roundGapUs ?? Infinity) - CLEAR_BEFORE_ROUND_US;
    this.#longUs = Math.min(LONG_PRESS_US, roomUs - 4 * bench.edgeErrorUs);
    this.#paces = pacesFor(profile, this.#longUs);
  }

  get paceCount(): number {
    return this.#paces.length;
  }

  get isFine(): boolean {
    return this.#bench.edgeErrorUs <= FINE_EDGE_US;
  }

  get waitUs(): number {
    return this.atLeast(this.#current.waitUs);
  }

  atLeast(us: number): number {
    return Math.ceil(us * (1 + 2 * this.#bench.clockError) + this.#marginUs);
  }

  atMost(us: number): number {
    return Math.floor(us * (1 - 2 * this.#bench.clockError) - this.#marginUs);
  }

  press(colour: number): Gesture {
    return this.low('press', colour, this.atLeast(this.#current.widthUs));
  }

  presses(colours: number[]): Gesture[] {
    return colours.map((colour) => this.press(colour));
  }

  /** Long enough to show whether the game answers before the release. */
  longPress(colour: number, kind: GestureKind = 'hold'): Gesture {
    return this.low(kind, colour, this.atLeast(Math.max(this.#longUs, this.#current.widthUs)));
  }

  anyColour(): number {
    return Math.floor(this.#random.next() * this.#profile.colours.length);
  }

  hold(colour: number): Gesture {
    const { timeoutUs = Infinity } = this.#profile.timing;
    return this.low('hold', colour, this.atLeast(Math.min(HOLD_US, timeoutUs / 2)));
  }

  bounce(colour: number, longestUs: number): Gesture {
    const down = this.#chatter(longestUs);
    const upUs = (down.at(-1) ?? 0) + this.atLeast(this.#current.widthUs);
    const up = this.#chatter(longestUs).map((us) => upUs + us);
    return { ...this.press(colour), kind: 'bounce', edgesUs: [...down, ...up] };
  }

  /** The gap is as long as the slowest polling that can keep both limits, so that all see it. */
  rattle(colour: number, { ignoreUs, acceptUs }: NonNullable<GameProfile['debounce']>): Gesture {
    const lowUs = this.atMost(ignoreUs / 2);
    const againUs = lowUs + this.atLeast(acceptUs - ignoreUs);
    return { ...this.press(colour), kind: 'rattle', edgesUs: [0, lowUs, againUs, againUs + lowUs] };
  }

  low(kind: GestureKind, colour: number, widthUs: number): Gesture {
    // The jitter keeps presses from falling in step with a sketch that polls.
    const { gapUs } = this.#current;
    const pauseUs = this.atLeast(gapUs) + this.#random.between(0, gapUs / 20);
    return { kind, colour, edgesUs: [0, Math.round(widthUs)], pauseUs };
  }

  get #marginUs(): number {
    return Math.max(LEAST_MARGIN_US, 2 * this.#bench.edgeErrorUs);
  }

  get #current(): Pace {
    return this.#paces[this.pace] as Pace;
  }

  #chatter(longestUs: number): number[] {
    return bounceEdgesUs(
      this.#random,
      () => this.atMost(longestUs) * (0.6 + 0.4 * this.#random.next()),
    );
  }
}
