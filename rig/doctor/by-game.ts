import { listed, printable } from '../common/text.ts';
import type { GameLine } from '../game/console-log.ts';
import type { Probe, Rise } from '../probe/probe.ts';
import { colourName, type Profile } from '../profile/profile.ts';
import { missing } from './by-wiring-test.ts';
import { type Finding, ok, skipped, unsure, warning } from './finding.ts';
import { DARK, type GameWalk } from './game-walk.ts';
import { SETTLE_US, type Sighting } from './survey.ts';
import { describeWire, type Wire } from './wires.ts';

// With a game on the board, a wire shows only what the sketch chooses to do with its pin.

const namesOf = (wires: Wire[]): string => listed(wires.map(({ name }) => name));

/** `first` is the game's first line after a reset. */
export function resetByGame(
  sighting: Sighting,
  first: GameLine | undefined,
  profile: Profile,
): Finding {
  const { wire, level } = sighting;
  if (level !== 'high') return missing(wire);
  if (profile.lines.ready === undefined || !first) {
    return ok('reset', `The ${describeWire(wire)} rises when it is let go.`);
  }
  if (first.kind === 'ready') return ok('reset', 'It restarts the board.');
  return unsure(
    'reset',
    `"${profile.lines.ready}" did not follow a reset. Either the ${describeWire(wire)} is on ` +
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
export function ledsByGame(leds: Wire[], walk: GameWalk, played: boolean): Finding[] {
  const { litColours, answers } = walk;
  const dark = leds.filter(({ colour = DARK }) => !litColours.has(colour));
  if (dark.length === 0) return leds.length > 0 ? [ok('LEDs', `The ${namesOf(leds)} lit.`)] : [];
  // The game is left at the first flash that lit nothing, before the others have had their turn.
  const isDue = ({ colour }: Wire): boolean => (answers.get(DARK) ?? colour) === colour;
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

export function orderByGame({ answers, refusals }: GameWalk, profile: Profile): Finding[] {
  const name = (colour: number): string => printable(colourName(profile, colour));
  const shown = [...answers].filter(([flash]) => flash !== DARK);
  const crossed = shown.filter(([flash, button]) => flash !== button);
  const isUnexplained = (flash: number): boolean =>
    flash !== DARK && !answers.has(flash) && !crossed.some(([, button]) => button === flash);
  const refused = [...refusals.keys()].filter(isUnexplained);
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
