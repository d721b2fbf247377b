// A part is one file: its profile fields, its model on the wires, its value, and how that is shown.
import type { z } from 'zod';
import type { Board } from '../profile/board.ts';
import type { Signal } from '../profile/signal.ts';
import type { SourcePlace } from '../simulator/program.ts';
import type { Pwm } from '../simulator/wires.ts';
import type { WireEvent } from '../trace/events.ts';
import type { Dial } from './dial.ts';

/** A model's hold on its wires and on the trace. A role is a key of `pins`, such as `data0` for a list's first. */
export interface Socket<Stored> {
  /** The level that the board gives a pin. One that it does not drive is low. */
  isHigh(role: string): boolean;
  /** Ties a pin to a level, or lets it go. */
  hold(role: string, level: 'high' | 'low' | undefined): void;
  pull(role: string, to: 'up' | 'down'): void;
  setVolts(role: string, volts: number): void;
  /** Takes the place of the part's last alarm. At Infinity there is none. */
  alarm(us: number, ring?: (us: number) => void): void;
  /** The part has had this value since `us`, which may lie up to 300 ms back. The same value again is no news. */
  show(us: number, value: Stored): void;
  /** The sketch uses something that the model leaves out, so no later failure stands. */
  lacks(us: number, what: string): void;
  emit(event: WireEvent): void;
}

/** What answers at one address. It acknowledges every byte. */
export interface I2cDevice {
  start?(us: number, isRead: boolean): void;
  write(us: number, byte: number): void;
  read(us: number): number;
}

/** A part on the bench, from power-up. It outlasts a reset of the board. Times never go back. */
export interface Model<Stored> {
  /** A pin changed its level, or a wave on it ended. A part with one pin has the role `pin`. */
  edge?(us: number, role: string, isHigh: boolean, by?: SourcePlace): void;
  /** A pin switches by itself until its next `edge`. A model without this is given each edge. */
  wave?(us: number, pwm: Pwm, by?: SourcePlace): void;
  set?(us: number, value: Stored): void;
  /** By address. */
  devices?: Record<number, I2cDevice>;
  /** The time of an event that it keeps back, and that a scenario may be waiting for. */
  readonly heldSinceUs?: number;
  /** Gives out what it has been summing up. */
  flush?(): void;
}

/** What makes a part something that a scenario sets. */
export interface Input<Stored> {
  /** Its whole value after `board.set(name, given)`. It throws a sentence for the spec's author. */
  take(given: unknown, before: Stored, board: Board): Stored;
  dials(board: Pick<Board, 'supplyVolts'>): Dial[];
  /** `take` gives only what changes, and the model shows the whole. */
  isPartial?: boolean;
  /** For a part that only joins pins to GND, as a probe can too: what opens and closes, in order. */
  contacts?(from: Stored, to: Stored): { role: string; isClosed: boolean }[];
}

/** From one contact's change to the next. */
export const CONTACT_US = 10_000;

/** `Stored` is its value as a trace holds it: plain JSON, with null for none. */
export interface Part<Fields = object, Stored = unknown> {
  /** Its fields in a profile. `kind` names it; `pin`, `pins` and `i2c` wire it. */
  schema: z.ZodObject<{ kind: z.ZodLiteral<string> }> & z.ZodType<Fields>;
  /** What follows its name in a sentence, as one word. */
  noun: string;
  /** The roles of the pins that it drives, and the sketch reads. */
  drives?: string[];
  /** A sketch times its pulses to the microsecond, so a trial of an edit may skip no time. */
  isTimed?: boolean;
  /** The addresses that it can be given, which a driver may try in turn. */
  addresses?: number[];
  model(signal: Signal & Fields, socket: Socket<Stored>): Model<Stored>;
  initial(signal: Signal & Fields): Stored;
  input?: Input<Stored>;

  /** What a check is given, if not the stored value itself. */
  read?(value: Stored): unknown;
  /** For a lane and for `monitor`: `90°`. */
  text(value: Stored): string;
  /** For a failure, where "the arm servo was at 90°" will not do. */
  sentence?(value: Stored, label: string): string;
  /** Its lane is a graph of this, or a strip of its values where they are `Bitmap`s, or else holds the text. */
  height?(value: Stored): number;
  isBitmap?: boolean;
  /** The element of @wokwi/elements that draws it, such as `servo`, and that element's properties. */
  drawing?(
    value: Stored,
    signal: Signal & Fields,
    supplyVolts: number,
  ): { element: string; properties?: object };

  /** A probe can follow it on one sense wire. */
  isSensed?: boolean;
  /** The roles of the pins that it takes to 5 V. */
  fiveVolts?: string[];
  /** What to do with it on a real bench. */
  onBench?: string;
}

/** Lets TypeScript work out a part's types from its schema and its first value. */
export const definePart = <Fields, Stored>(part: Part<Fields, Stored>): Part =>
  part as unknown as Part;
