import type { Probe } from '../probe/probe.ts';
import type { Interval } from './arrival-clock.ts';

const PATIENCE_US = 120e6;
/** How long after saying so a person lets go of the button. */
const LET_GO_US = 1e6;
/** Where TX shows it, they may be slower. */
const LONGEST_HOLD_US = 10e6;
/** A pin that is not stamped is seen to change this much later at most. */
const LEVEL_LAG_US = 20_000;
const ATTEMPTS = 3;

/** Asks a person to hold the board's reset button, and resolves as they are about to let go of it. */
export type HoldReset = (signal: AbortSignal) => Promise<unknown>;

async function isHeld(probe: Probe, ask: HoldReset): Promise<boolean> {
  const giveUp = new AbortController();
  let outcome: { error?: unknown } | undefined;
  ask(giveUp.signal).then(
    () => (outcome = {}),
    (error: unknown) => (outcome = { error }),
  );
  try {
    await probe.until(probe.seenUs + PATIENCE_US, () => outcome !== undefined);
    if (outcome && 'error' in outcome) throw outcome.error;
    return outcome !== undefined;
  } finally {
    giveUp.abort();
  }
}

/**
 * When a person let go of the reset button, or undefined if nobody did. A board in reset lets its TX
 * fall, and its bootloader raises it, so a wire on `txPin` checks them and times them.
 */
export async function resetByPerson(
  probe: Probe,
  ask: HoldReset,
  txPin: number | undefined,
): Promise<Interval | undefined> {
  const isHigh = (): boolean => txPin !== undefined && probe.isHigh(txPin);
  const showsTx = await wasEver(probe, isHigh, 5 * LEVEL_LAG_US);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    if (!(await isHeld(probe, ask))) return undefined;
    const { lowUs } = probe.nowUs();
    if (!showsTx) return { lowUs, highUs: lowUs + LET_GO_US };
    if (await wasEver(probe, isHigh, LEVEL_LAG_US)) continue;
    if (!(await wasEver(probe, isHigh, LONGEST_HOLD_US))) return undefined;
    return { lowUs: probe.seenUs - LEVEL_LAG_US, highUs: probe.seenUs + LEVEL_LAG_US };
  }
  return undefined;
}

async function wasEver(probe: Probe, holds: () => boolean, withinUs: number): Promise<boolean> {
  let held = false;
  await probe.until(probe.seenUs + withinUs, () => (held ||= holds()));
  return held;
}
