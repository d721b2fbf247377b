import { readFileSync } from 'node:fs';
import { packagePath } from '../common/package.ts';
import { pressedButtons } from '../probe/wiring.ts';
import type { Profile } from '../profile/profile.ts';
import { type Signal, signalsOf } from '../profile/signal.ts';

export const WIRING_TEST = 'wiring-test';

/** The files of the wiring-test sketch, by name, with this profile's pins and console. */
export function wiringTestFiles(profile: Profile): Record<string, string> {
  const { board, console = { port: 'Serial', baud: 115200 } } = profile;
  const main = `${WIRING_TEST}.ino`;
  const pins = (signals: Signal[]): string => signals.map(({ pin }) => pin).join(', ');
  return {
    [main]: readFileSync(packagePath('sketch', WIRING_TEST, main), 'utf8'),
    'pins.h': [
      `// For the ${board.name}, in colour order. Written by \`simon-rig wiring\`.`,
      '',
      `const int LED_PINS[] = {${pins(signalsOf(profile, 'output'))}};`,
      `const int BUTTON_PINS[] = {${pins(pressedButtons(profile))}};`,
      `#define CONSOLE ${console.port}`,
      `const unsigned long CONSOLE_BAUD = ${console.baud};`,
      '',
    ].join('\n'),
  };
}
