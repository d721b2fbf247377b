import { Halt } from '../../runtime/halt.ts';
import type { CodeMap } from '../binary/code-map.ts';
import { type Core, RAM_START } from '../chip/core.ts';

const [SPL, SPH] = [0x5d, 0x5e];
/** After it has set SPH, a function's prologue restores SREG, and the start-up code sets SPL. */
const [OUT_SREG, OUT_SPL] = [0xbe0f, 0xbfcd];

/** Returns a check that throws once the stack has grown into the heap or the variables. */
export function guardStack(
  core: Core,
  { heapStart = RAM_START, heapEnd }: CodeMap['symbols'],
): () => void {
  let isOneStack = true;
  const check = (): void => {
    const heapTop = heapEnd === undefined ? 0 : core.dataView.getUint16(heapEnd, true);
    // An array that is larger than the RAM takes the pointer round past 0.
    const stack = (core.SP << 16) >> 16;
    if (stack + 1 >= Math.max(heapStart, heapTop) || !isOneStack) return;
    const met =
      heapTop > heapStart
        ? `the heap, which holds ${heapTop - heapStart} bytes`
        : 'the global variables';
    throw new Halt('stack', `it grew into ${met}, and an Uno has 2048 bytes for them all`);
  };
  // A scheduler keeps the stacks of its tasks in the heap.
  core.writeHooks[SPH] = () => {
    isOneStack &&= [OUT_SREG, OUT_SPL].includes(core.progMem[core.pc + 1] ?? 0);
  };
  core.writeHooks[SPL] = (value) => {
    core.data[SPL] = value;
    if (core.progMem[core.pc - 1] === OUT_SREG) check();
  };
  return check;
}
