/** A loop that only counts down to 0, as those of `delayMicroseconds()` and `_delay_ms()` do. */
export interface Countdown {
  /** Its first word. */
  start: number;
  /** The count's bytes, from the lowest up. */
  registers: number[];
  turnCycles: number;
}

const LONGEST_WORDS = 5;

const isBrne = (opcode: number): boolean => (opcode & 0xfc07) === 0xf401;
const isSbiwOne = (opcode: number): boolean => (opcode & 0xffcf) === 0x9701;
const isSubiOne = (opcode: number): boolean => (opcode & 0xff0f) === 0x5001;
const isSbciZero = (opcode: number): boolean => (opcode & 0xff0f) === 0x4000;

function registersOf([first = 0, ...others]: number[]): number[] | undefined {
  const pair = 24 + 2 * ((first >> 4) & 3);
  if (isSbiwOne(first) && others.length === 0) return [pair, pair + 1];
  if (!isSubiOne(first) || !others.every(isSbciZero)) return undefined;
  const registers = [first, ...others].map((opcode) => 16 + ((opcode >> 4) & 15));
  return new Set(registers).size === registers.length ? registers : undefined;
}

/** The countdown that holds the instruction at `pc`, if one does. */
export function countdownAt(code: Uint16Array, pc: number): Countdown | undefined {
  for (let end = pc; end < pc + LONGEST_WORDS; end++) {
    const opcode = code[end] ?? 0;
    if (!isBrne(opcode)) continue;
    const start = end + 1 + ((opcode << 22) >> 25);
    if (start > pc || start <= end - LONGEST_WORDS) return undefined;
    const body = [...code.subarray(start, end)];
    const registers = registersOf(body);
    // Each byte of the count takes a cycle, and the branch two.
    return registers && { start, registers, turnCycles: registers.length + 2 };
  }
  return undefined;
}
