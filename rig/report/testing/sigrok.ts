import { spawnSync } from 'node:child_process';
import { expect } from 'chai';

function sigrok(...options: string[]): Buffer {
  const { status, stdout, stderr, error } = spawnSync('sigrok-cli', options);
  if (error) throw new Error('sigrok-cli did not run; on Debian, install it.', { cause: error });
  expect({ status, stderr: String(stderr) }).to.deep.equal({ status: 0, stderr: '' });
  return stdout;
}

/** The console's text, as sigrok's UART decoder reads it. Long silences are cut, for speed. */
export function decodeConsole(file: string, baud: number): string {
  const decoder = `uart:rx=console:baudrate=${baud}`;
  return String(sigrok('-I', 'vcd:compress=2000', '-i', file, '-P', decoder, '-B', 'uart=rx'));
}

/** The channels that sigrok finds, and how many samples of 1 µs it reads. */
export function describeCapture(file: string): { channels: string[]; samples: number } {
  const shown = String(sigrok('-I', 'vcd', '-i', file, '--show'));
  return {
    channels: shown.match(/(?<=^- )\w+/gm) ?? [],
    samples: Number(/sample count: (\d+)/.exec(shown)?.[1]),
  };
}
