// The game's rounds as a lab's own specs get them.
import type { Line } from '../../spec/recording.ts';
import type { Moment } from '../../trace/moment.ts';
import { evidence } from './evidence.ts';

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
  /** Its place in its game, from 1. */
  index: number;
  start: Moment;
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

/** The rounds of the run that is being judged, where the rig has their evidence whole. */
export function rounds(): Round[] {
  const { profile, turns } = evidence();
  const named = <Item extends { colour: number }>(
    item: Item,
  ): Omit<Item, 'colour'> & { colour: string } => ({
    ...item,
    colour: profile.colours[item.colour]?.name ?? '',
  });
  const line = ({
    us,
    errorUs = 0,
    text,
  }: {
    us: number;
    errorUs?: number;
    text: string;
  }): Line => ({ us, errorUs, text: text.trim() });
  const light = ({ colour, on, off }: { colour: number; on: Moment; off?: Moment }): Light =>
    named({ colour, on, off });

  return turns.flatMap(({ round, counted, ending }) => {
    const { name, index, start, endUs, boot } = round;
    if (!ending || round.isLast) return [];
    const isWithin = ({ us }: { us: number }): boolean => us >= start.us && us < endUs;
    return {
      name,
      index,
      start: { us: start.us, errorUs: start.errorUs },
      won: ending.won,
      ending: ending.line && line(ending.line),
      lines: [...boot.lines, ...boot.otherLines]
        .filter(isWithin)
        .sort((a, b) => a.us - b.us)
        .map(line),
      flashes: round.flashes.map(light),
      lights: boot.lights
        .between(start.us, endUs)
        .filter((each) => isWithin(each.on) || round.flashes.includes(each))
        .map(light),
      presses: counted.map(({ colour, down, up }) => named({ colour, down, up })),
    };
  });
}
