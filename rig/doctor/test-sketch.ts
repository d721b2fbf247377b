import { readFileSync } from 'node:fs';
import { InputError } from '../common/errors.ts';
import { packagePath } from '../common/package.ts';
import { pressedButtons } from '../probe/wiring.ts';
import type { Board } from '../profile/board.ts';
import type { Profile } from '../profile/profile.ts';
import { type Signal, sensedSignals } from '../profile/signal.ts';
import { MOST_TESTED } from './signature.ts';

export const WIRING_TEST = 'wiring-test';

/** C++ has no empty array, so each list ends in a mark. */
function pinList(name: string, signals: Signal[], { core }: Board): string {
  if (signals.length > MOST_TESTED)
    throw new InputError(`The wiring test can tell only ${MOST_TESTED} buttons apart.`);
  // The AVR core has no names for its digital pins.
  const names = signals.map(({ pin, pinNumber }) => (core === 'avr' ? pinNumber : pin));
  return `const int ${name}[] = {${[...names, 'END'].join(', ')}};`;
}

/** The files of the wiring-test sketch, by name, with this profile's pins and console. */
export function wiringTestFiles(profile: Profile): Record<string, string> {
  const { board, console } = profile;
  const main = `${WIRING_TEST}.ino`;
  return {
    [main]: readFileSync(packagePath('sketch', WIRING_TEST, main), 'utf8'),
    'pins.h': [
      `// For the ${board.name}, in the profile's order. Written by \`simon-rig wiring\`.`,
      '',
      pinList('OUTPUT_PINS', sensedSignals(profile), board),
      pinList('BUTTON_PINS', pressedButtons(profile), board),
      ...(console
        ? [`#define CONSOLE ${console.port}`, `const unsigned long CONSOLE_BAUD = ${console.baud};`]
        : []),
      '',
    ].join('\n'),
  };
}
