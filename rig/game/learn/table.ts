import { eventsOf } from '../../lab/checks.ts';
import { withoutEcho } from '../reader/echoes.ts';
import {
  areAlike,
  coloursOf,
  CUE_US,
  findPlayback,
  gapsOf,
  type SeenPlayback,
  splitAtRelights,
  widthUs,
} from '../reader/flashes.ts';
import { isLitWithOthers, type Lighting, Lights } from '../reader/lights.ts';
import type { Experiments, Push, Written } from './experiments.ts';
import type { Leds } from './pins.ts';

/** A game as far as the end of a playback. */
export interface Course {
  boot: number;
  pushes: Push[];
  playback: SeenPlayback;
}

export interface Pace {
  /** From the end of a press, or of a playback, to the next press. */
  gapUs: number;
  widthUs: number;
}

export interface Watched {
  lights: Lighting[];
  untilUs: number;
}

/** The button for each colour, by its place among the LEDs. */
export type Pairs = Map<number, string>;

/** No show and no pause is longer. */
export const LONGEST_WAIT_US = 20e6;
const LONGEST_GAP_US = 1.6e6;
const SHORTEST_TURN_US = 700e3;

/** LEDs that stay lit together are a cue, and the game is waiting. */
const endOf = (light: Lighting, _: number, all: Lighting[]): number =>
  isLitWithOthers(light, all)
    ? Math.min(light.off?.us ?? Infinity, light.on.us + CUE_US)
    : (light.off?.us ?? light.on.us);

/** A sketch with its LEDs and buttons wired, on which a game can be played one step further. */
export class LearningBench {
  readonly lab: Experiments;
  readonly inputs: Written[];
  readonly leds: Leds;
  /** Whether lights that follow a playback are taken for a cue, and waited out. */
  hasCue = false;
  pace: Pace = { gapUs: 600e3, widthUs: 100e3 };

  constructor(lab: Experiments, inputs: Written[], leds: Leds) {
    this.lab = lab;
    this.inputs = inputs;
    this.leds = leds;
  }

  /** The lights that come on from the last press, or from the boot. */
  async lightsAfter(boot: number, pushes: Push[], forUs: number): Promise<Watched> {
    const { pins, active } = this.leds;
    const signals = [
      ...pins.map((pin): Written => ({ kind: 'output', pin, active })),
      ...this.inputs,
    ];
    const fromUs = pushes.at(-1)?.us ?? 0;
    const events = await this.lab.run({ signals, boot, pushes, untilUs: fromUs + forUs });
    const lights = new Lights();
    for (const edge of eventsOf(events, 'output'))
      lights.add({ ...edge, colour: pins.indexOf(edge.signal) });
    const all = splitAtRelights(lights.between(fromUs, Infinity), true).filter(
      ({ on }) => on.us >= fromUs,
    );
    return { lights: all, untilUs: fromUs + forUs };
  }

  /** Whatever looks like a playback before the LEDs stay dark, the earliest first. */
  sightings({ lights, untilUs }: Watched, follows?: number[], knownGapUs?: number): SeenPlayback[] {
    const endsUs = lights.map(endOf);
    const found = lights.flatMap((_, at) => {
      const upTo = lights.slice(0, at + 1);
      const stillUs = Math.max(...endsUs.slice(0, at + 1));
      const darkUs = (lights[at + 1]?.on.us ?? untilUs) - stillUs;
      if (darkUs < SHORTEST_TURN_US) return [];
      const lastGapUs = gapsOf(upTo).at(-1) ?? 0;
      const gapUs = knownGapUs ?? (lastGapUs <= LONGEST_GAP_US ? lastGapUs : 0);
      const seen = findPlayback(upTo, stillUs, { gapUs, follows });
      return seen && darkUs > (gapsOf(seen.flashes).at(-1) ?? 0) * 1.3 + 60e3 ? seen : [];
    });
    // What goes on after a pause with more flashes was not yet over. What follows those may be a cue, or a timeout's show.
    const isBetter = (other: SeenPlayback, own: SeenPlayback): boolean =>
      other.flashes[0] === own.flashes[0] &&
      (other.flashes.length - own.flashes.length ||
        (other.stillUs - own.stillUs) * (this.hasCue ? 1 : -1)) > 0;
    return found.filter((own) => !found.some((other) => isBetter(other, own)));
  }

  /** The presses that answer a course's playback with these buttons. */
  pushesFor({ pushes, playback }: Course, buttons: string[], waitUs?: number): Push[] {
    const { gapUs, widthUs } = this.pace;
    const firstUs = playback.stillUs + (waitUs ?? gapUs + (gapsOf(playback.flashes).at(-1) ?? 0));
    return [
      ...pushes,
      ...buttons.map((pin, at) => ({ pin, us: firstUs + at * (gapUs + widthUs), widthUs })),
    ];
  }

  buttonsFor({ playback }: Course, pairs: Pairs): string[] {
    return playback.flashes.map(({ colour }) => pairs.get(colour) ?? '');
  }

  /** The next round, if these presses win the course's. */
  async after(course: Course, pushes: Push[]): Promise<Course | undefined> {
    const {
      boot,
      playback: { flashes },
    } = course;
    const [last, { us = 0, widthUs: heldUs = 0 } = {}] = [
      flashes.at(-1) as Lighting,
      pushes.at(-1),
    ];
    const [gapUs, follows] = [gapsOf(flashes).at(-1), coloursOf(flashes)];
    const playUs = (flashes.length + 2) * (widthUs(last) + (gapUs ?? LONGEST_GAP_US));
    const { lights, untilUs } = await this.lightsAfter(
      boot,
      pushes,
      heldUs + LONGEST_WAIT_US / 2 + playUs,
    );
    const press = { kind: 'press', colour: last.colour, fromUs: us, toUs: us + heldUs } as const;
    const longer = [withoutEcho(lights, press), lights]
      .flatMap((each) => this.sightings({ lights: each, untilUs }, follows, gapUs))
      .filter((seen) => [1, 2].includes(seen.flashes.length - flashes.length))
      .filter((seen) => areAlike(widthUs(seen.flashes[0] as Lighting), widthUs(last), 2));
    const playback = longer.find(({ isSequel }) => isSequel) ?? longer[0];
    return playback && { boot, pushes, playback };
  }

  win(course: Course, pairs: Pairs, waitUs?: number): Promise<Course | undefined> {
    return this.after(course, this.pushesFor(course, this.buttonsFor(course, pairs), waitUs));
  }

  /** What may be the first round of a game that these presses start. */
  async firstRounds(boot: number, pushes: Push[]): Promise<Course[]> {
    const { lights, untilUs } = await this.lightsAfter(boot, pushes, 1.5 * LONGEST_WAIT_US);
    const fromUs = this.leds.first?.us ?? 0;
    const drawn = lights.filter(({ on }) => on.us >= fromUs);
    const found = this.sightings({ lights: drawn, untilUs });
    return found.slice(0, this.leds.first ? 1 : 3).map((playback) => ({ boot, pushes, playback }));
  }
}
