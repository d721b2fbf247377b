import { RigError } from '../common/errors.ts';
import { lastWords, runTool } from './flash-tool.ts';
import { portAdvice } from './upload.ts';

const AVRDUDE = {
  command: 'avrdude',
  advice:
    'Install it with `sudo apt install avrdude`, `brew install avrdude` or `winget install avrdude`.',
};
const TIMEOUT_MS = 60_000;

/** Nothing on the outside of a Nano says which it has, so each is tried in turn. */
const BOOTLOADERS = [
  { name: 'Optiboot', baud: 115200 },
  { name: "the Nano's old bootloader", baud: 57600 },
];

/** How avrdude says that the port is there and nothing sensible came from it. */
const NO_ANSWER = /not in sync|not responding|protocol (error|expects)/;

/** Writes a hex file to an Uno or a Nano, and reads it back. Returns the bootloader's name. */
export async function writeByAvrdude(
  file: string,
  port: string,
  signal?: AbortSignal,
): Promise<string> {
  for (const { name, baud } of BOOTLOADERS) {
    const args = [
      '-q',
      '-patmega328p',
      '-carduino',
      '-xattempts=2',
      `-P${port}`,
      `-b${baud}`,
      '-D',
      `-Uflash:w:${file}:i`,
    ];
    const { outcome, stderr } = await runTool(AVRDUDE, args, TIMEOUT_MS, signal);
    if (outcome === 'succeeded') return name;
    if (outcome === 'failed' && !NO_ANSWER.test(stderr)) {
      const errors = stderr.split('\n').filter((line) => /error|can't|cannot|expected/i.test(line));
      throw new RigError(
        `avrdude could not flash ${port}: ${lastWords(errors.join('\n') || stderr)}${await portAdvice(port, stderr)}`,
      );
    }
  }
  throw new RigError(
    `No bootloader answered on ${port}. Check that it is an Uno or a Nano with an ATmega328P, that nothing is wired to its D0 and D1, and that no other program has the port open.`,
  );
}
