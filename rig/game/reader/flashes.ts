// Where no line says when a playback begins, it must be told from the echoes and the light shows round
// it. It is the last run of lights before the game waits: one LED at a time, and in one rhythm.
import type { Moment } from '../../lab/checks.ts';
import type { Lighting } from './lights.ts';

/** What is known of the playback that is looked for. */
export interface Rhythm {
  /** The dark gap between two flashes. */
  gapUs: number;
  /** The colours with which it should begin, after a right answer. */
  follows?: number[];
  /** How long a flash should be, where a new game is due. */
  flashUs?: number;
}

export interface SeenPlayback {
  flashes: Lighting[];
  /** LEDs that were lit throughout. */
  leftOn: Lighting[];
  /** When the last LED went dark: its last flash, or a cue that followed. */
  stillUs: number;
  /** How long after its last flash several LEDs lit as a cue, if they did. */
  cueUs?: number;
  /** Whether it begins with the colours that it should, and goes beyond them. */
  isSequel: boolean;
}

/** A sketch may light the next LED just before it puts out the last. */
const OVERLAP_US = 5000;
const LONGEST_FLASH_US = 4e6;
const LONGEST_GAP_US = 2.5e6;
const SHORTEST_FLASH_US = 10e3;
/** A cue for the player's turn follows within this. One that is lit as long stays lit for the turn. */
export const CUE_US = 1.3e6;

export const widthUs = ({ on, off }: Lighting): number => (off?.us ?? Infinity) - on.us;
export const coloursOf = (lights: Lighting[]): number[] => lights.map(({ colour }) => colour);
export const areAlike = (aUs: number, bUs: number, ratio: number): boolean =>
  Math.max(aUs, bUs) <= ratio * Math.min(aUs, bUs) + OVERLAP_US;

const endUs = (light: Lighting): number => light.on.us + widthUs(light);

export function gapsOf(flashes: Lighting[]): number[] {
  return flashes.slice(1).map(({ on }, at) => on.us - endUs(flashes[at] as Lighting));
}

/**
 * An LED may go off and on again too fast to see: between two flashes of a playback that `isGapless`, and
 * where a flash follows a show at once. Gives the lights cut there, in the order of time.
 */
export function splitAtRelights(lights: Lighting[], isGapless: boolean): Lighting[] {
  const endsShow = ({ us }: Moment): boolean =>
    lights.some(
      (other) => Math.abs(endUs(other) - us) < OVERLAP_US && widthUs(other) > SHORTEST_FLASH_US,
    );
  return lights
    .flatMap((light) => {
      const starts = [light.on, ...light.relit.filter((moment) => isGapless || endsShow(moment))];
      if (starts.length === 1) return light;
      const pieces = starts.map((on, at) => ({
        ...light,
        on,
        off: starts[at + 1] ?? light.off,
        relit: [],
      }));
      // It may have been written more than once in between.
      const whole = pieces.filter((piece) => widthUs(piece) >= SHORTEST_FLASH_US);
      return whole.length > 1 ? whole : light;
    })
    .sort((a, b) => a.on.us - b.on.us);
}

/** Those that were lit with no other. */
function soloists(lights: Lighting[]): Set<Lighting> {
  let litUntilUs = -Infinity;
  return new Set(
    lights.filter((light, at) => {
      const isClear = light.on.us >= litUntilUs - OVERLAP_US;
      litUntilUs = Math.max(litUntilUs, endUs(light));
      return isClear && (lights[at + 1]?.on.us ?? Infinity) >= endUs(light) - OVERLAP_US;
    }),
  );
}

/** The end of `lights`, as far back as each is as long as the last, and no gap is over `gapUs`. */
function runOf(lights: Lighting[], solo: Set<Lighting>, gapUs: number): Lighting[] {
  const last = lights.at(-1) as Lighting;
  const breaksRun = (light: Lighting, at: number): boolean =>
    !solo.has(light) ||
    !areAlike(widthUs(light), widthUs(last), 1.6) ||
    (lights[at + 1]?.on.us ?? 0) - endUs(light) > gapUs;
  return lights.slice(lights.findLastIndex(breaksRun) + 1);
}

const beginsWith = (flashes: Lighting[], colours: number[]): boolean =>
  flashes.length > colours.length && colours.every((colour, at) => flashes[at]?.colour === colour);

/** The playback with which `lights` end at `nowUs`, if they do. They are in the order of time. */
export function findPlayback(
  all: Lighting[],
  nowUs: number,
  rhythm: Rhythm,
): SeenPlayback | undefined {
  const isStuck = (light: Lighting): boolean =>
    Math.min(endUs(light), nowUs) - light.on.us > LONGEST_FLASH_US;
  const lights = all.filter((light) => !isStuck(light));
  if (lights.filter((light) => endUs(light) > nowUs).length === 1) return undefined;
  const solo = soloists(lights);
  const upToCue = lights.slice(0, lights.findLastIndex((light) => solo.has(light)) + 1);
  if (upToCue.length === 0) return undefined;

  const { follows, gapUs, flashUs } = rhythm;
  const runAt = (us: number): Lighting[] => runOf(upToCue, solo, Math.max(us, 0) * 1.3 + 40e3);
  let flashes = runAt(gapUs);
  if (follows && !beginsWith(flashes, follows)) {
    // The colours vouch for a playback whose gaps are wrong, or which a show runs into.
    const due = runOf(upToCue, solo, LONGEST_GAP_US).slice(-follows.length - 1);
    const slower = runAt(gapsOf(due).at(-1) ?? gapUs);
    flashes = [slower, due].find((run) => beginsWith(run, follows)) ?? flashes;
  }

  if (flashUs && areAlike(widthUs(flashes.at(-1) as Lighting), flashUs, 1.05)) {
    // A show that runs into a first round has lights of some other length.
    flashes = flashes.slice(
      flashes.findLastIndex((light) => !areAlike(widthUs(light), flashUs, 1.3)) + 1,
    );
  }

  const [first, last] = [flashes[0] as Lighting, flashes.at(-1) as Lighting];
  const cue = lights.slice(upToCue.length);
  const cueUs = cue[0] && cue[0].on.us - endUs(last);
  if ((cueUs ?? 0) > Math.max(gapUs, 0) * 1.3 + CUE_US) return undefined;
  const cueEndUs = (light: Lighting): number =>
    Math.min(endUs(light) > nowUs ? Infinity : endUs(light), light.on.us + CUE_US);
  return {
    flashes,
    leftOn: all.filter((light) => isStuck(light) && endUs(light) > first.on.us + OVERLAP_US),
    stillUs: Math.max(endUs(last), ...cue.map(cueEndUs)),
    cueUs,
    isSequel: !!follows && beginsWith(flashes, follows),
  };
}
