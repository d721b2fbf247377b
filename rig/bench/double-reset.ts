import { connectProbe } from '../probe/connect.ts';
import type { ProbeModel } from '../probe/model.ts';
import { wiringOf } from '../probe/wiring.ts';
import type { SerialBenchOptions } from './serial-bench.ts';

const HOLD_US = 20_000;
/** The waveform is sent this early, so that a busy computer does not lose it. */
const NOTICE_US = 200_000;

/**
 * Resets the board a second time while its bootloader waits, which keeps it there, with a USB port
 * that no sketch can take away. False on a bench with no reset wire.
 */
export async function holdInBootloader(options: SerialBenchOptions): Promise<boolean> {
  const { profile, wiring } = options;
  const resetPin = (model: ProbeModel): number | undefined =>
    (wiring?.(model, true) ?? wiringOf(profile, model, { console: null })).reset;
  const probe = await connectProbe({ ...options, resetPin });
  try {
    const pin = resetPin(probe.firmware.model);
    if (pin === undefined) return false;
    const firstUs = probe.earliestUs() + NOTICE_US;
    const secondUs = firstUs + (profile.board.bootloaderMs * 1000) / 2;
    probe.play(pin, [firstUs, firstUs + HOLD_US, secondUs, secondUs + HOLD_US]);
    await probe.until(secondUs + 2 * HOLD_US);
    return true;
  } finally {
    await probe.close();
  }
}
