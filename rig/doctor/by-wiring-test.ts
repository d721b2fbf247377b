import { listed } from '../common/text.ts';
import { fault, type Finding, ok, type DoctorStep } from './finding.ts';
import type { Sighting } from './survey.ts';
import { describeWire, isActiveLow, type Jumper } from './wires.ts';

const STEPS: Record<Jumper['role'], DoctorStep> = {
  reset: 'reset',
  console: 'console',
  button: 'buttons',
  output: 'outputs',
};

const OR_LEAVE_OUT = ' A bench with no reset wire says "reset: none" in its bench file.';

/** Whether the sighting could be of the board pin that `wire` should be on. */
function couldBeOn({ signature, level }: Sighting, wire: Jumper): boolean {
  if (wire.index === undefined) return !signature && level === 'high';
  return signature?.role === wire.role && signature.index === wire.index;
}

export function missing(wire: Jumper): Finding {
  const advice = wire.role === 'reset' ? OR_LEAVE_OUT : '';
  return fault(
    STEPS[wire.role],
    `The ${describeWire(wire)} is missing, loose or shorted to GND. Check both of its ends and ` +
      `its resistor.${advice}`,
  );
}

function misplaced(sighting: Sighting, wires: Jumper[]): Finding {
  const { wire, signature, level } = sighting;
  if (!signature && (level !== 'high' || isActiveLow(wire))) return missing(wire);
  const other = signature && wires.find((each) => couldBeOn(sighting, each));
  const place = other ? `${other.boardPin}, the ${other.name}'s pin` : 'another pin of the board';
  return fault(
    STEPS[wire.role],
    `The ${describeWire(wire)} is on ${place}. Move it to ${wire.boardPin}.`,
  );
}

function swapped({ wire: one }: Sighting, { wire: other }: Sighting): Finding {
  return fault(
    STEPS[one.role],
    `The ${describeWire(one)} and the ${describeWire(other)} are swapped. ` +
      'Exchange their ends at the board.',
  );
}

/**
 * Names each wire that is missing or misplaced, from what the wiring test puts on them. `explained`
 * are wires whose silence another finding accounts for.
 */
export function judgeByWiringTest(
  sightings: Sighting[],
  heardConsole: boolean,
  explained: Jumper[],
): Finding[] {
  const ranOnInReset = sightings.some(
    (each) => each.signature?.role === 'output' && each.roseInReset,
  );
  const isSound = (sighting: Sighting): boolean => {
    const { wire } = sighting;
    if (wire.role === 'console') return heardConsole;
    return couldBeOn(sighting, wire) && !(wire.role === 'reset' && ranOnInReset);
  };
  const wires = sightings.map(({ wire }) => wire);
  const findings = Object.entries(STEPS).flatMap(([role, step]) => {
    const sound = sightings.filter((each) => each.wire.role === role && isSound(each));
    const ends = sound.map(({ wire }) => `${wire.probePin} to ${wire.boardPin}`);
    return ends.length > 0 ? [ok(step, `Wired: ${listed(ends)}.`)] : [];
  });

  const amiss = new Set(
    sightings.filter((each) => !isSound(each) && !explained.includes(each.wire)),
  );
  for (const sighting of amiss) {
    amiss.delete(sighting);
    const partner = [...amiss].find(
      (other) => couldBeOn(sighting, other.wire) && couldBeOn(other, sighting.wire),
    );
    if (partner) amiss.delete(partner);
    findings.push(partner ? swapped(sighting, partner) : misplaced(sighting, wires));
  }
  return findings;
}
