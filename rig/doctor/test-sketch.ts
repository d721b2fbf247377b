import { readFileSync } from 'node:fs';
import { packagePath } from '../common/package.ts';
import type { Profile } from '../profile/profile.ts';

export const WIRING_TEST = 'wiring-test';

/** The files of the wiring-test sketch, by name, with this profile's pins and console. */
export function wiringTestFiles({ board, colours, console }: Profile): Record<string, string> {
  const main = `${WIRING_TEST}.ino`;
  const pins = (role: 'led' | 'button'): string => colours.map((each) => each[role]).join(', ');
  return {
    [main]: readFileSync(packagePath('sketch', WIRING_TEST, main), 'utf8'),
    'pins.h': [
      `// For the ${board.name}, in colour order. Written by \`simon-rig wiring\`.`,
      '',
      `const int LED_PINS[] = {${pins('led')}};`,
      `const int BUTTON_PINS[] = {${pins('button')}};`,
      `#define CONSOLE ${console.port}`,
      `const unsigned long CONSOLE_BAUD = ${console.baud};`,
      '',
    ].join('\n'),
  };
}
