import { listed } from '../common/text.ts';
import type { Probe, Rise } from '../probe/probe.ts';
import { missing } from './by-wiring-test.ts';
import { type Finding, ok, skipped, unsure, warning } from './finding.ts';
import type { Examiner } from './examiner.ts';
import { SETTLE_US, type Sighting } from './survey.ts';
import { describeWire, isActiveLow, type Jumper } from './wires.ts';

// With a lab's sketch on the board, a wire shows only what the sketch chooses to do with its pin.

const namesOf = (wires: Jumper[]): string => listed(wires.map(({ name }) => name));

export const isAmong = ({ signal }: Jumper, names: Set<string>): boolean =>
  names.has(signal?.name ?? '');

export function resetBySketch(sighting: Sighting, restart: Examiner['restart']): Finding {
  const { wire, level } = sighting;
  if (level !== 'high') return missing(wire);
  if (!restart) {
    return ok('reset', `The ${describeWire(wire)} rises when it is let go.`);
  }
  if (restart.came) return ok('reset', 'It restarts the board.');
  return unsure(
    'reset',
    `"${restart.line}" did not follow a reset. Either the ${describeWire(wire)} is on ` +
      'another pin, or the sketch does not print that line.',
  );
}

/** A wire that is on RST resets the board when it is tested, so the others get a second try. */
async function riseOf(probe: Probe, pin: number): Promise<Rise | undefined> {
  const rise = await probe.testRise(pin);
  if (rise !== 'absent') return rise;
  await probe.until(probe.seenUs + SETTLE_US);
  return probe.testRise(pin);
}

export async function buttonsBySketch(probe: Probe, buttons: Jumper[]): Promise<Finding[]> {
  const rises = await Promise.all(buttons.map(({ pin }) => riseOf(probe, pin)));
  const findings = buttons.flatMap((wire, index): Finding[] => {
    const rise = rises[index] ?? (probe.isHigh(wire.pin) ? 'present' : 'absent');
    if (rise === 'present') return [];
    if (rise === 'slow') {
      const advice = 'A capacitor there blurs short presses: take it out for a run.';
      return [warning('buttons', `The ${describeWire(wire)} rises slowly. ${advice}`)];
    }
    const lack =
      wire.signal?.pull === 'external'
        ? `${wire.boardPin} lacks its resistor to the supply`
        : `the sketch does not make ${wire.boardPin} an INPUT_PULLUP`;
    const causes = `Either the wire is missing, shorted or on another pin, or ${lack}.`;
    return [unsure('buttons', `The ${describeWire(wire)} has no pull-up. ${causes}`)];
  });
  if (findings.length > 0 || buttons.length === 0) return findings;
  return [ok('buttons', rises.includes(undefined) ? 'Each rests high.' : 'Each has a pull-up.')];
}

export function alwaysLit(wire: Jumper): Finding {
  const level = wire.signal?.active;
  const other = isActiveLow(wire)
    ? 'it lacks its 1 MΩ to the supply'
    : `the sketch keeps ${wire.boardPin} high`;
  return unsure(
    'outputs',
    `The ${describeWire(wire)} is ${level} all the time. Either it is on another pin, or ${other}.`,
  );
}

/** `played`: the sketch was followed for long enough that each output should have come on. */
export function outputsBySketch(outputs: Jumper[], examiner: Examiner, played: boolean): Finding[] {
  const { lit, due } = examiner;
  const dark = outputs.filter((wire) => !isAmong(wire, lit));
  if (dark.length === 0)
    return outputs.length > 0 ? [ok('outputs', `The ${namesOf(outputs)} came on.`)] : [];
  const overdue = dark.filter((wire) => played && (!due || isAmong(wire, due)));
  const rest = dark.filter((wire) => !overdue.includes(wire));
  const findings = overdue.map((wire) =>
    unsure(
      'outputs',
      `The ${describeWire(wire)} never went ${wire.signal?.active}. Either the wire is missing, or the sketch ` +
        `did not turn ${wire.boardPin} on.`,
    ),
  );
  if (rest.length === 0) return findings;
  return [
    ...findings,
    skipped('outputs', `The sketch did not get as far as the ${namesOf(rest)}.`),
  ];
}
