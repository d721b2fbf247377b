import { listed, printable } from '../../common/text.ts';
import { type Finding, ok, skipped, unsure } from '../../lab/lab.ts';
import { colourName, type GameProfile } from '../profile/profile.ts';

/** Stands for a colour where a flash was due and no LED lit. */
export const DARK = -1;

/** `answers` holds the button that the game took for each flash, and `refusals` how many it refused. */
export function orderFindings(
  answers: Map<number, number>,
  refusals: Map<number, number>,
  profile: GameProfile,
): Finding[] {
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
