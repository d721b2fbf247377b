const isSkipOnPortBit = (opcode: number): boolean => (opcode & 0xfd00) === 0x9900;
const isIn = (opcode: number): boolean => (opcode & 0xf800) === 0xb000;
const isAndi = (opcode: number): boolean => opcode >> 12 === 0x7;
/** BST, SBRC and SBRS. */
const isBitTest = (opcode: number): boolean => (opcode & 0xf808) === 0xf800 && (opcode & 0x600) > 0;
const registerOf = (opcode: number): number => (opcode >> 4) & 31;

/** The bits that the instruction at `pc` reads a port for, or 0 where the code does not show them. */
export function testedBits(code: Uint16Array, pc: number): number {
  const [read, next] = [code[pc] ?? 0, code[pc + 1] ?? 0];
  if (isSkipOnPortBit(read)) return 1 << (read & 7);
  if (!isIn(read)) return 0;
  if (isBitTest(next) && registerOf(next) === registerOf(read)) return 1 << (next & 7);
  const isMasked = isAndi(next) && (registerOf(next) | 16) === registerOf(read);
  return isMasked ? ((next >> 4) & 0xf0) | (next & 0x0f) : 0;
}
