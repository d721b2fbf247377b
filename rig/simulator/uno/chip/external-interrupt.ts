import type { Core, Interrupt } from './core.ts';

export const EIMSK = 0x3d;
const [EICRA, EIFR] = [0x69, 0x3c];
/** The values of an interrupt's two ISC bits. The fourth is for any change. */
const [LOW_LEVEL, FALLING, RISING] = [0, 2, 3];

/**
 * Fits INT0 or INT1, and returns what takes the edges of its pin. An edge raises the flag even while
 * the interrupt is masked, and a low level raises none. avr8js has both the other way round.
 */
export function fitExternalInterrupt(core: Core, index: number): (isRising: boolean) => void {
  const mask = 1 << index;
  const edge: Interrupt = {
    address: 2 + 2 * index,
    flagRegister: EIFR,
    flagMask: mask,
    enableRegister: EIMSK,
    enableMask: mask,
  };
  const level: Interrupt = { ...edge, constant: true };
  let isHigh = false;
  const sense = (): number => ((core.data[EICRA] ?? 0) >> (2 * index)) & 3;
  const update = (): void => {
    const enabled = core.data[EIMSK] ?? 0;
    core.clearInterrupt(edge, sense() === LOW_LEVEL);
    if (sense() !== LOW_LEVEL) core.updateInterruptEnable(edge, enabled);
    else if (!isHigh && enabled & mask) core.queueInterrupt(level);
  };
  core.afterWrite(EICRA, update);
  core.afterWrite(EIMSK, update);
  const writeOther = core.writeHooks[EIFR];
  core.writeHooks[EIFR] = (value, old, address, written) => {
    writeOther?.(value, old, address, written);
    if (sense() !== LOW_LEVEL) core.clearInterruptByFlag(edge, value & written);
    return true;
  };
  return (isRising) => {
    isHigh = isRising;
    if (sense() === LOW_LEVEL) update();
    else if (sense() !== (isRising ? FALLING : RISING)) core.setInterruptFlag(edge);
  };
}
