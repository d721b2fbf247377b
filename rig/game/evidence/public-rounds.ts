// The game's rounds as a lab's own specs get them.
import type { Line, Moment } from '../../lab/checks.ts';
import { colourName } from '../profile/profile.ts';
import type { Lighting } from '../reader/lights.ts';
import { evidence } from './evidence.ts';
import type { GameRound } from './played.ts';

export interface Light {
  /** The colour's name in the profile. */
  colour: string;
  on: Moment;
  /** Absent if the LED was still lit when the run ended. */
  off?: Moment;
}

export interface Press {
  colour: string;
  /** The last edge of any bounce on the way down. */
  down: Moment;
  up: Moment;
}

/** A round that was played to its end, from its first line to the start of the next round. */
export interface Round {
  /** `Round 3 of game 2`, to begin a sentence. */
  name: string;
  /** Counts the games of the whole run, from 1. */
  game: number;
  /** Its place in its game, from 1. */
  index: number;
  start: Moment;
  /** The colours that the player had to repeat. */
  sequence: string[];
  won: boolean;
  /** The line that ended the turn, if there was one. */
  ending?: Line;
  /** Every console line, the game's own or not. */
  lines: Line[];
  /** The flashes of the playback. */
  flashes: Light[];
  /** Every time that an LED came on, in the playback or outside it. */
  lights: Light[];
  /** The presses that a right game counts. */
  presses: Press[];
}

/**
 * The rounds of the run that is being judged, where the rig has their evidence whole. `withLast` adds
 * those that no round followed, whose turn ended but whose later lights and lines may be cut off.
 */
export function rounds({ withLast = false } = {}): Round[] {
  const { profile, turns } = evidence();
  const nameOf = (colour: number): string => colourName(profile, colour);
  const line = ({ us, errorUs = 0, text }: GameRound['boot']['otherLines'][number]): Line => ({
    us,
    errorUs,
    text: text.trim(),
  });
  const light = ({ colour, on, off }: Lighting): Light => ({ colour: nameOf(colour), on, off });

  return turns.flatMap(({ round, sequence, counted, ending }) => {
    const { name, game, index, start, endUs, boot } = round;
    if (!ending || (round.isLast && !withLast)) return [];
    const isWithin = ({ us }: { us: number }): boolean => us >= start.us && us < endUs;
    return {
      name,
      game,
      index,
      start: { us: start.us, errorUs: start.errorUs },
      sequence: sequence.map(nameOf),
      won: ending.won,
      ending: ending.line && line(ending.line),
      // These two go through the whole boot, and few checks read them.
      get lines() {
        return [...boot.lines, ...boot.otherLines]
          .filter(isWithin)
          .sort((a, b) => a.us - b.us)
          .map(line);
      },
      get lights() {
        const all = boot.lights.between(start.us, endUs);
        return all.filter((each) => isWithin(each.on) || round.flashes.includes(each)).map(light);
      },
      flashes: round.flashes.map(light),
      presses: counted.map(({ colour, down, up }) => ({ colour: nameOf(colour), down, up })),
    };
  });
}
