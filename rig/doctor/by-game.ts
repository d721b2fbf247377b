import { listed } from '../common/text.ts';
import type { Probe, Rise } from '../probe/probe.ts';
import { missing } from './by-wiring-test.ts';
import { type Finding, ok, skipped, unsure, warning } from './finding.ts';
import type { GameExaminer } from './game-doctor.ts';
import { SETTLE_US, type Sighting } from './survey.ts';
import { describeWire, type Wire } from './wires.ts';

// With a game on the board, a wire shows only what the sketch chooses to do with its pin.

const namesOf = (wires: Wire[]): string => listed(wires.map(({ name }) => name));

export function resetByGame(sighting: Sighting, restart: GameExaminer['restart']): Finding {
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

export async function buttonsByGame(probe: Probe, buttons: Wire[]): Promise<Finding[]> {
  const rises = await Promise.all(buttons.map(({ pin }) => riseOf(probe, pin)));
  const findings = buttons.flatMap((wire, index): Finding[] => {
    const rise = rises[index] ?? (probe.isHigh(wire.pin) ? 'present' : 'absent');
    if (rise === 'present') return [];
    if (rise === 'slow') {
      const advice = 'A capacitor there blurs short presses: take it out for a run.';
      return [warning('buttons', `The ${describeWire(wire)} rises slowly. ${advice}`)];
    }
    const causes = `Either the wire is missing, shorted or on another pin, or the sketch does not make ${wire.boardPin} an INPUT_PULLUP.`;
    return [unsure('buttons', `The ${describeWire(wire)} has no pull-up. ${causes}`)];
  });
  if (findings.length > 0) return findings;
  return [ok('buttons', rises.includes(undefined) ? 'Each rests high.' : 'Each has a pull-up.')];
}

export function alwaysLit(wire: Wire): Finding {
  return unsure(
    'LEDs',
    `The ${describeWire(wire)} is high all the time. Either it is on another pin, or the sketch ` +
      `keeps ${wire.boardPin} high.`,
  );
}

/** `played`: the game was followed for long enough that each LED should have lit. */
export function ledsByGame(leds: Wire[], walk: GameExaminer, played: boolean): Finding[] {
  const dark = leds.filter(({ colour = -1 }) => !walk.lit.has(colour));
  if (dark.length === 0) return leds.length > 0 ? [ok('LEDs', `The ${namesOf(leds)} lit.`)] : [];
  const isDue = ({ colour = -1 }: Wire): boolean => walk.due?.has(colour) ?? true;
  const due = played ? dark.filter(isDue) : [];
  const rest = dark.filter((wire) => !due.includes(wire));
  const findings = due.map((wire) =>
    unsure(
      'LEDs',
      `The ${describeWire(wire)} never went high. Either the wire is missing, or the sketch ` +
        `did not light ${wire.boardPin}.`,
    ),
  );
  if (rest.length === 0) return findings;
  return [...findings, skipped('LEDs', `The game did not get as far as the ${namesOf(rest)}.`)];
}
