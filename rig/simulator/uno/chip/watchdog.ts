import { watchdogConfig } from 'avr8js';
import type { Core, Interrupt } from './core.ts';

const { WDTCSR, MCUSR } = watchdogConfig;
const [WDIF, WDIE, WDP3, WDCE, WDE, WDP210] = [0x80, 0x40, 0x20, 0x10, 0x08, 0x07];
const PROTECTED = WDP3 | WDE | WDP210;
const CHANGE_WINDOW_CYCLES = 4;
/** 2048 periods of the 128 kHz oscillator. */
const SHORTEST_TIMEOUT_CYCLES = 256_000;

/** The causes of a reset, as MCUSR shows them. */
export const RESET_FLAGS = { power: 0x01, external: 0x02, watchdog: 0x08 };

const TIMEOUT: Interrupt = {
  address: watchdogConfig.watchdogInterrupt,
  flagRegister: WDTCSR,
  flagMask: WDIF,
  enableRegister: WDTCSR,
  enableMask: WDIE,
};

/** Fits the watchdog. While WDRF is set it cannot be turned off, so it runs on after its own reset. */
export function fitWatchdog(core: Core, onReset: () => void): void {
  let unlockedUntil = -1;
  const control = (): number => core.data[WDTCSR] ?? 0;
  const forced = (): number => ((core.data[MCUSR] ?? 0) & RESET_FLAGS.watchdog ? WDE : 0);

  const check = (): void => {
    if (!(control() & (WDE | WDIE))) return;
    const timeout =
      SHORTEST_TIMEOUT_CYCLES * 2 ** (((control() & WDP3) >> 2) | (control() & WDP210));
    if (core.cycles >= core.watchdogFedAt + timeout) {
      if (!(control() & WDIE) || (control() & WDE && control() & WDIF)) return onReset();
      core.setInterruptFlag(TIMEOUT);
      if (control() & WDE) core.data[WDTCSR] = control() & ~WDIE;
      core.watchdogFedAt = core.cycles;
    }
    core.addClockEvent(check, core.watchdogFedAt + timeout - core.cycles);
  };

  core.writeHooks[WDTCSR] = (value, old) => {
    const kept = WDIF | (core.cycles <= unlockedUntil ? 0 : PROTECTED);
    unlockedUntil = value & WDCE && value & WDE ? core.cycles + CHANGE_WINDOW_CYCLES : -1;
    if (!(old & (WDE | WDIE))) core.watchdogFedAt = core.cycles;
    core.data[WDTCSR] = (old & kept) | (value & ~kept & ~WDCE) | (value & WDE) | forced();
    core.clearInterruptByFlag(TIMEOUT, value);
    core.updateInterruptEnable(TIMEOUT, value);
    core.clearClockEvent(check);
    // The second write of a timed change may lengthen the timeout, so look only after it.
    core.addClockEvent(check, CHANGE_WINDOW_CYCLES + 1);
    return true;
  };
  core.data[WDTCSR] = forced();
  core.watchdogFedAt = core.cycles;
  check();
}
