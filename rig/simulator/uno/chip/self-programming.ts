import type { Core } from './core.ts';

const SPMCSR = 0x57;
const [FILL, ERASE, WRITE] = [0x01, 0x03, 0x05];
const PAGE_BYTES = 128;
const Z = 30;
/** The datasheet gives 3.7 to 4.5 ms for an erase or a write. */
const PAGE_CYCLES = 64_000;

/** Fits the SPM instruction, with which a bootloader writes the flash below `bootStart`. */
export function fitSelfProgramming(core: Core, bootStart: number): void {
  const page = new Uint8Array(PAGE_BYTES).fill(0xff);
  const finish = (): void => void (core.data[SPMCSR] = 0);

  core.onSpm = () => {
    const operation = core.data[SPMCSR];
    const address = core.dataView.getUint16(Z, true) % core.progBytes.length;
    const offset = address % PAGE_BYTES;
    const target = core.progBytes.subarray(address - offset, address - offset + PAGE_BYTES);
    const allowed = core.pc * 2 >= bootStart && address < bootStart;
    if (operation === FILL) page.set(core.data.subarray(0, 2), offset & ~1);
    if (operation === ERASE && allowed) target.fill(0xff);
    if (operation === WRITE && allowed) {
      // Writing can only clear bits.
      target.set(target.map((byte, index) => byte & (page[index] ?? 0)));
      page.fill(0xff);
    }
    core.addClockEvent(finish, operation === ERASE || operation === WRITE ? PAGE_CYCLES : 0);
  };
}
