import { startEmulator } from '../../../testing/emulated-bench.ts';
import { packagePath } from '../../common/package.ts';
import { wiringOf } from '../../probe/wiring.ts';
import { examine } from '../doctor.ts';
import { formatFinding } from '../format.ts';
import { describeWire, wiresOf } from '../wires.ts';

export const WIRING_TEST_SKETCH = packagePath('sketch', 'wiring-test');

/** What the doctor says of an emulated bench: all of it, and what is neither ok nor skipped. */
export async function examineEmulated(options = {}) {
  const emulator = await startEmulator(options);
  const findings = [];
  try {
    for await (const finding of examine({ ...emulator.serial, profile: emulator.profile })) {
      findings.push(finding);
    }
  } finally {
    await emulator.stop();
  }
  const complaints = findings.filter(({ status }) => status !== 'ok' && status !== 'skipped');
  const lines = (some) => some.map(formatFinding).join('\n');
  return { findings, all: lines(findings), complaints: lines(complaints), truth: emulator.truth };
}

/** Every single missing wire and swapped pair, with the words that name it. */
export function wireFaults(profile) {
  const wires = wiresOf(profile, wiringOf(profile));
  return wires.flatMap((wire, index) => [
    { fault: `missing:${wire.probePin}`, words: `The ${describeWire(wire)} is missing` },
    ...wires.slice(index + 1).map((other) => ({
      fault: `swap:${wire.probePin},${other.probePin}`,
      words: `The ${describeWire(wire)} and the ${describeWire(other)} are swapped`,
    })),
  ]);
}
