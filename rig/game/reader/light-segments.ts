import { atRound, type GameProfile, lengthAt } from '../profile/profile.ts';
import type { GameLine } from './console-log.ts';
import { type Stroke, withoutEcho } from './echoes.ts';
import {
  areAlike,
  coloursOf,
  findPlayback,
  gapsOf,
  type Rhythm,
  type SeenPlayback,
  splitAtRelights,
  widthUs,
} from './flashes.ts';
import { FLICKER_US, type Lighting } from './lights.ts';
import { type Heard, isAnswer, type Lit, type MarkedPlayback, type Segment } from './segments.ts';

const COUNTING = ['press', 'bounce', 'short', 'rapid', 'hold'];

/**
 * Cuts a boot into rounds by its LEDs. The player marks each moment at which it took a playback to be
 * over, by what `sighting` told it; so the judge, given those marks, finds the same playbacks.
 */
export class LightSegments {
  readonly #heard: Heard;
  readonly #profile: GameProfile;
  readonly #found: MarkedPlayback[] = [];
  #marksRead = 0;

  constructor(heard: Heard, profile: GameProfile) {
    this.#heard = heard;
    this.#profile = profile;
  }

  /** The rounds so far, each with its lines, and the lines ahead of the first. */
  read(lines: GameLine[]): { all: Segment[]; before: GameLine[] } {
    for (const markUs of this.#heard.turnsUs.slice(this.#marksRead)) {
      const lit = this.sighting(markUs, lines);
      if (lit) this.#found.push({ ...lit, markUs });
      this.#marksRead++;
    }
    const plays = lines.filter(({ kind }) => kind === 'play');
    const all = this.#found.map((lit): Segment => {
      const play = plays.findLast(({ us }) => us >= lit.fromUs && us <= lit.markUs);
      const { on } = lit.flashes[0] as Lighting;
      return { index: lit.index, start: on, opener: { us: lit.markUs }, play, lines: [], lit };
    });
    const opening = new Set(all.map(({ play }) => play));
    const before: GameLine[] = [];
    let at = -1;
    for (const line of lines.filter((each) => !opening.has(each))) {
      while ((all[at + 1]?.start.us ?? Infinity) <= line.us - line.errorUs) at++;
      const segment = all[at];
      (segment?.lines ?? before).push(line);
      if (segment && isAnswer(line)) segment.answer = line;
    }
    return { all, before };
  }

  /**
   * The playback with which the lights since the last press end at this time, once every mark has
   * been `read`.
   */
  sighting(nowUs: number, lines: GameLine[]): Lit | undefined {
    const last = this.#found.at(-1);
    const sinceUs = last?.markUs ?? this.#heard.reset.us;
    const all = this.#heard.strokes;
    const strokes = all
      .slice(all.findLastIndex(({ fromUs }) => fromUs < sinceUs) + 1)
      .filter(({ fromUs }) => fromUs < nowUs);
    const press = strokes.at(-1);
    const fromUs = press?.fromUs ?? sinceUs;
    const guessed = strokes.filter(({ kind }) => kind === 'guess');
    const isGuess = press?.kind === 'guess';
    const answer = (isGuess ? guessed : strokes.filter(({ kind }) => COUNTING.includes(kind))).map(
      ({ colour = -1 }) => colour,
    );
    const isAnswered = !!last && answer.join() === coloursOf(last.flashes).join();
    const isRight = isGuess || (isAnswered && last.index !== this.#profile.winLength);
    const { flashOffUs } = atRound(this.#profile, isRight ? (last?.index ?? 1) + 1 : 1).timing;
    const gapUs = Math.max(flashOffUs, ...gapsOf(isRight ? (last?.flashes ?? []) : []));
    const rhythm = isRight
      ? { gapUs, follows: answer }
      : { gapUs, flashUs: this.#profile.timing.flashOnUs };
    const [plain, withEcho] = this.#find(fromUs, nowUs, press, rhythm);
    // A playback that follows the press at once may begin with the pressed colour.
    const lacksOne = (plain?.flashes.length ?? 0) === rhythm.follows?.length;
    const startsAtOnce =
      press?.kind === 'start' && (plain?.flashes.length ?? 0) < this.#profile.firstLength;
    const seen =
      startsAtOnce || (lacksOne && withEcho?.isSequel && !this.#echoes(press)) ? withEcho : plain;
    if (!seen) return undefined;

    const hasEnded = lines.some(
      ({ kind, us }) => (kind === 'gameOver' || kind === 'win') && us >= sinceUs && us <= nowUs,
    );
    const { flashOnUs } = atRound(this.#profile, 2).timing;
    const wasUnasked =
      isGuess && seen.isSequel && areAlike(widthUs(seen.flashes[0] as Lighting), flashOnUs, 1.3);
    const index = wasUnasked ? 2 : hasEnded ? 1 : this.#indexOf(seen, last, isAnswered);
    const isSequel = seen.isSequel && (!isGuess || wasUnasked);
    const length =
      last && !wasUnasked && index > 1
        ? last.flashes.length + index - last.index
        : lengthAt(this.#profile, index);
    return { ...seen, isSequel, index, length, wasUnasked, fromUs, mayBeEcho: startsAtOnce };
  }

  /** The playback among the lights that are surely no echo, and among all of them. */
  #find(
    fromUs: number,
    nowUs: number,
    press: Stroke | undefined,
    rhythm: Rhythm,
  ): (SeenPlayback | undefined)[] {
    const isGapless = this.#profile.timing.flashOffUs < FLICKER_US;
    const lit = splitAtRelights(this.#heard.lights.between(fromUs, nowUs), isGapless).filter(
      ({ on }) => on.us <= nowUs,
    );
    const earlier = lit.filter(({ on, off }) => on.us < fromUs && (off?.us ?? Infinity) > nowUs);
    const fresh = lit.filter(({ on }) => on.us >= fromUs);
    return [withoutEcho(fresh, press), fresh].map((lights) =>
      findPlayback([...earlier, ...lights], nowUs, rhythm),
    );
  }

  /** Whether the game lit the pressed colour at the press itself. */
  #echoes(press: Stroke | undefined): boolean {
    const { answerUs } = this.#profile.timing;
    const [fromUs = 0, colour] = [press?.fromUs, press?.colour];
    return this.#heard.lights
      .between(fromUs, fromUs + answerUs / 2)
      .some((light) => light.colour === colour && light.on.us >= fromUs);
  }

  #indexOf({ flashes }: SeenPlayback, last: Lit | undefined, wasAnswered: boolean): number {
    const { length } = flashes;
    const first = lengthAt(this.#profile, 1);
    if (!last) return this.#heard.sawStart ? 1 : Math.max(1, length - first + 1);
    // A sketch whose first round has the wrong length starts each game so.
    const [opening] = this.#found;
    if (length <= (this.#heard.sawStart && opening?.index === 1 ? opening.flashes.length : first))
      return 1;
    if (wasAnswered || length > last.flashes.length) return last.index + 1;
    // After a mistake: the same round once more, or else a new game that is too long.
    return coloursOf(flashes).join() === coloursOf(last.flashes).join() ? last.index : 1;
  }
}
