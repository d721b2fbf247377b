import type { SerialBench } from '../bench/serial-bench.ts';
import { listed, printable } from '../common/text.ts';
import { colourName, type Profile } from '../profile/profile.ts';
import { missing } from './by-wiring-test.ts';
import { type Finding, ok, skipped, unsure, warning } from './finding.ts';
import { DARK, type GameWalk } from './game-walk.ts';
import type { Sighting } from './survey.ts';
import { describeWire, type Wire } from './wires.ts';

// With a game on the board, a wire shows only what the sketch chooses to do with its pin.

const namesOf = (wires: Wire[]): string => listed(wires.map(({ name }) => name));

export function resetByGame(sighting: Sighting, walk: GameWalk, profile: Profile): Finding {
  const { wire, level } = sighting;
  if (level !== 'high') return missing(wire);
  const { lines } = walk.log;
  if (profile.lines.ready === undefined || lines.length === 0) {
    return ok('reset', `The ${describeWire(wire)} rises when it is let go.`);
  }
  if (lines.some(({ kind }) => kind === 'ready')) return ok('reset', 'It restarts the board.');
  return unsure(
    'reset',
    `"${profile.lines.ready}" did not follow a reset. Either the ${describeWire(wire)} is on ` +
      'another pin, or the sketch does not print that line.',
  );
}

export async function buttonsByGame({ probe }: SerialBench, buttons: Wire[]): Promise<Finding[]> {
  const rises = await Promise.all(buttons.map(({ pin }) => probe.testRise(pin)));
  const findings = buttons.flatMap((wire, index): Finding[] => {
    const rise = rises[index] ?? (probe.isHigh(wire.pin) ? 'present' : 'absent');
    if (rise === 'present') return [];
    if (rise === 'slow') {
      const advice = 'A capacitor there blurs short presses: take it out for a run.';
      return [warning('buttons', `The ${describeWire(wire)} rises slowly. ${advice}`)];
    }
    const causes = `Either the wire is missing or shorted, or the sketch does not make ${wire.boardPin} an INPUT_PULLUP.`;
    return [unsure('buttons', `The ${describeWire(wire)} has no pull-up. ${causes}`)];
  });
  if (findings.length > 0) return findings;
  return [ok('buttons', rises.includes(undefined) ? 'Each rests high.' : 'Each has a pull-up.')];
}

/** `played`: the game was followed for long enough that each LED should have lit. */
export function ledsByGame(leds: Wire[], walk: GameWalk, played: boolean): Finding[] {
  const { litColours, answers } = walk;
  const dark = leds.filter(({ colour = DARK }) => !litColours.has(colour));
  if (dark.length === 0) return [ok('LEDs', 'Each one lit.')];
  if (!played)
    return [skipped('LEDs', `The game could not be played to light the ${namesOf(dark)}.`)];
  const due = dark.filter(({ colour }) => colour === answers.get(DARK));
  return (due.length > 0 ? due : dark).map((wire) =>
    unsure(
      'LEDs',
      `The ${describeWire(wire)} never went high. Either the wire is missing, or the sketch ` +
        `did not light ${wire.boardPin}.`,
    ),
  );
}

export function orderByGame({ answers, refusals }: GameWalk, profile: Profile): Finding[] {
  const name = (colour: number): string => printable(colourName(profile, colour));
  const shown = [...answers].filter(([flash]) => flash !== DARK);
  const crossed = shown.filter(([flash, button]) => flash !== button);
  const refused = [...refusals.keys()].filter((flash) => flash !== DARK && !answers.has(flash));
  const doubts = [
    ...crossed.map(
      ([flash, button]) =>
        `The game takes the ${name(button)} button for the ${name(flash)} LED. Either the LED ` +
        `wires of those two colours are swapped, or their button wires, or the sketch's pins.`,
    ),
    ...refused.map(
      (flash) =>
        `The game refused the ${name(flash)} button for the ${name(flash)} LED. Either one of ` +
        'their wires is on another pin, or the sketch is wrong.',
    ),
  ];
  if (doubts.length > 0) return doubts.map((doubt) => unsure('order', doubt));
  if (shown.length === 0) return [skipped('order', 'No round was answered.')];
  const tried = listed(shown.map(([flash]) => name(flash)));
  // With one colour left, no other is free to be swapped with it.
  const rest = shown.length < profile.colours.length - 1 ? ' The others did not come up.' : '';
  return [ok('order', `LED and button belong together for ${tried}.${rest}`)];
}
