// A profile in the making, and the games that are played by it.
import {
  type BenchOpener,
  type Build,
  judge,
  openVirtualBench,
  playOn,
} from '../../lab/learning.ts';
import { RigError } from '../../common/errors.ts';
import { readRun, type Result } from '../../lab/checks.ts';
import { parseProfile, PROFILE_FORMAT } from '../../lab/profiles.ts';
import { hasteFor } from './experiments.ts';
import { type Evidence, evidenceOf } from '../evidence/evidence.ts';
import type { Lab } from '../../lab/lab.ts';
import { MEMORY_GAME } from '../memory-game.ts';
import { GAMES } from '../profile/built-in.ts';
import type { GameProfile } from '../profile/profile.ts';
import { SHORTEST_FLASH_US } from '../profile/rules.ts';
import type { Conduct } from './conduct.ts';
import type { Written } from './experiments.ts';
import type { Solved } from './pairs.ts';
import type { PinUses } from './pins.ts';
import { gapsOf, widthUs } from '../reader/flashes.ts';
import type { Lighting } from '../reader/lights.ts';
import { rounded, TOLERANCE, written } from './times.ts';

/** A profile's fields as they are written. One that is undefined is left out. */
export interface ProfileDraft extends Record<string, unknown> {
  lines?: Record<string, string | undefined>;
  timing: Record<string, string | undefined>;
  start?: { hold: string } & Record<string, unknown>;
  leaveOut?: string[];
}

/** A person presses no faster, so no game need be quicker to listen again. */
const LEAST_DEAF_US = 500e3;
const LEAST_SHOW_US = 10e6;
/** The profile is tried once more when it has been written, under seed 1. */
export const SEEDS = [2, 3];

/** Another solution may take twice as long over its shows. */
export const showFor = (pauseUs: number): string =>
  written(Math.ceil(Math.max(LEAST_SHOW_US, Math.min(2 * pauseUs, pauseUs + 8e6)) / 1e6) * 1e6);

const wiringOf = ({ active, pull }: Partial<Written> = {}): object => ({
  active: active === 'high' ? active : undefined,
  pull,
});

export function firstDraft(
  { table, pairs, rounds }: Solved,
  conduct: Conduct,
  pins: PinUses,
): ProfileDraft {
  const { inputs, leds, pace, lab } = table;
  const { start, oneGame, timeoutUs, deafUs, pauseUs } = conduct;
  const inputAt = (pin?: string): Written | undefined => inputs.find((input) => input.pin === pin);
  const numberOf = (pin: string): number => Object.keys(lab.program.board.pins).indexOf(pin);
  const colours = [...pairs].sort(([, a], [, b]) => numberOf(a) - numberOf(b));
  const [buttons, starter] = [inputAt(colours[0]?.[1]), inputAt(start?.button)];
  // A pin that the sketch reads must not float, whatever it is for.
  const others = inputs.filter(
    ({ pin, pull }) => pull && pin !== start?.button && ![...pairs.values()].includes(pin),
  );
  const [first = [], second = []] = rounds.map(({ playback }) => playback.flashes);
  const games = start?.first ? (start.later || oneGame ? undefined : 'first') : 'later';
  return {
    board: lab.program.board.id,
    colours: colours.map(([colour, button], at) => ({
      name: `pair ${at}`,
      led: leds.pins[colour],
      button,
    })),
    leds: leds.active === 'low' ? { active: 'low' } : undefined,
    buttons: (buttons?.active ?? buttons?.pull) && wiringOf(buttons),
    signals:
      others.length > 0
        ? Object.fromEntries(others.map((input) => [`input ${input.pin}`, input]))
        : undefined,
    start: start && {
      button: start.button,
      active: starter && starter.active !== buttons?.active ? (starter.active ?? 'low') : undefined,
      pull: starter && starter.pull !== buttons?.pull ? (starter.pull ?? 'internal') : undefined,
      games,
      hold: written(start.holdUs),
    },
    oneGame: oneGame || undefined,
    firstLength: first.length > 1 ? first.length : undefined,
    winLength: undefined,
    console: pins.console,
    lines: undefined,
    timing: {
      flashOn: written(Math.max(SHORTEST_FLASH_US, rounded(widthUs(first[0] as Lighting)))),
      flashOff: written(Math.max(0, rounded(gapsOf(second)[0] ?? 0))),
      timeout: timeoutUs === undefined ? undefined : written(timeoutUs),
      show: showFor(pauseUs),
      deaf: written(
        Math.max(
          deafUs,
          Math.min(Math.max(LEAST_DEAF_US, deafUs * 1.25), (timeoutUs ?? Infinity) / 4),
        ),
      ),
      press: written(pace.widthUs),
    },
    speedUp: undefined,
    tolerance: { fixed: written(TOLERANCE.fixedUs), percent: TOLERANCE.percent },
  };
}

export interface DraftPlay {
  evidence: Evidence;
  result: Result;
}

/** Plays drafts against one sketch, on the full plan, under several seeds. */
export class DraftPlayer {
  readonly #build: Required<Build>;
  readonly #signal?: AbortSignal;
  readonly #played = new Map<string, DraftPlay>();

  constructor(build: Required<Build>, signal?: AbortSignal) {
    this.#build = build;
    this.#signal = signal;
  }

  async play(draft: ProfileDraft, seeds = SEEDS): Promise<DraftPlay[]> {
    const all: DraftPlay[] = [];
    for (const seed of seeds) {
      const key = JSON.stringify([draft, seed]);
      const played = this.#played.get(key) ?? (await this.#playOnce(draft, seed));
      this.#played.set(key, played);
      all.push(played);
    }
    return all;
  }

  async watch(draft: ProfileDraft, seeds = SEEDS): Promise<Evidence[]> {
    return (await this.play(draft, seeds)).map(({ evidence }) => evidence);
  }

  async #playOnce(draft: ProfileDraft, seed: number): Promise<DraftPlay> {
    const [{ program, event }, profile] = [this.#build, profileOf(draft)];
    const open: BenchOpener = (sink) => {
      sink(event);
      return openVirtualBench({ program, seed, profile, leniency: hasteFor(program) }, sink);
    };
    const trace = await playOn(open, {
      profile,
      plan: 'full',
      seed,
      signal: this.#signal,
      bench: { kind: 'virtual' },
    });
    const result = await judge(trace, profile);
    if (result.verdict === 'error') throw new RigError(result.summary);
    return { evidence: evidenceOf(readRun(trace, profile)), result };
  }
}

export const withoutGaps = <Fields>(fields: Fields): Fields =>
  JSON.parse(JSON.stringify(fields)) as Fields;

export function profileOf(draft: ProfileDraft): GameProfile & { lab: Lab } {
  const document = withoutGaps({ format: PROFILE_FORMAT, name: 'learnt', ...draft });
  const origin = { source: 'learnt', place: (): string => 'The game that the sketch plays' };
  const profile = parseProfile(document, GAMES, origin) as GameProfile;
  return { ...profile, lab: MEMORY_GAME };
}
