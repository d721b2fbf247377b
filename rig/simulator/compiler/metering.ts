import { OP, wide } from './wasm-binary.ts';

/** The least that a call or a turn of a loop costs: about five cycles of a board. */
const TURN_FUEL = 16;
/** The boards' stacks hold no more calls than this: 32 kB at 8 bytes each. */
const DEEPEST_CALLS = 4096;
const [I32, MUTABLE, NO_RESULT] = [0x7f, 1, 0x40];

/** A constant of up to 20 bits. */
function constant(value: number): number[] {
  return [OP.const, (value & 0x7f) | 0x80, ((value >> 7) & 0x7f) | 0x80, (value >> 14) & 0x7f];
}

/** The instructions that the meter inserts. None changes the operand stack. */
export class Metering {
  /** The fuel, the calls that the stack still has room for, a scratch value, and the two that are exported. */
  static readonly GLOBALS = [0, DEEPEST_CALLS, 0, 0, 0].map((n) => [
    I32,
    MUTABLE,
    ...constant(n),
    OP.end,
  ]);

  readonly turn: number[];
  readonly enter: number[];
  readonly leave: number[];
  /** Before an instruction whose last operand is a count of bytes. */
  readonly bulk: number[];
  /** Calls that take the place of the divisions, by opcode. */
  readonly divisions: Map<number, number[]>;
  /** The indices of the core's functions that are left as they are. */
  readonly helpers: Set<number>;
  /** The globals that the host reads, by name. */
  readonly exported: { site: number; entered: number };
  readonly #fuel: number;

  constructor(firstGlobal: number, functions: Map<string, number>) {
    const [fuel, room, scratch] = [firstGlobal, firstGlobal + 1, firstGlobal + 2];
    const call = (name: string): number[] => {
      const index = functions.get(name);
      if (index === undefined) throw new RangeError(`the core does not export ${name}`);
      return [OP.call, ...wide(index)];
    };
    this.helpers = new Set(
      [...functions].filter(([name]) => name.startsWith('meter')).map(([, index]) => index),
    );
    this.#fuel = fuel;
    this.exported = { site: firstGlobal + 3, entered: firstGlobal + 4 };
    this.turn = [
      ...this.burn(TURN_FUEL),
      ...ifNegative(fuel, [...get(fuel), ...call('meterWork'), ...set(fuel)]),
    ];
    this.enter = [
      ...lower(room, constant(1)),
      ...ifNegative(room, call('meterTooDeep')),
      ...this.turn,
    ];
    this.leave = lower(room, constant(-1));
    const words = [...get(scratch), ...constant(2), OP.shiftRight];
    this.bulk = [...set(scratch), ...lower(fuel, words), ...get(scratch)];
    this.divisions = new Map([
      [OP.divS, call('meterDivS')],
      [OP.divU, call('meterDivU')],
      [OP.remS, call('meterRemS')],
      [OP.remU, call('meterRemU')],
    ]);
  }

  /** Before a call: one more than the index of its row in the line table, or 0. */
  site(row: number): number[] {
    return [...constant(row < 2 ** 20 ? row : 0), ...set(this.exported.site)];
  }

  enterLoop(bit: number): number[] {
    const { entered } = this.exported;
    return [
      ...get(entered),
      ...constant(1),
      ...constant(bit),
      OP.shiftLeft,
      OP.or,
      ...set(entered),
    ];
  }

  burn(instructions: number): number[] {
    return lower(this.#fuel, constant(instructions));
  }
}

const get = (global: number): number[] => [OP.globalGet, ...wide(global)];
const set = (global: number): number[] => [OP.globalSet, ...wide(global)];

function lower(global: number, amount: number[]): number[] {
  return [...get(global), ...amount, OP.subtract, ...set(global)];
}

function ifNegative(global: number, then: number[]): number[] {
  return [...get(global), ...constant(0), OP.lessThan, OP.if, NO_RESULT, ...then, OP.end];
}
