import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The Debian packages that the tests and benchmarks use, each with a program or file that shows it. */
const PACKAGES = {
  'gcc-avr': 'avr-g++',
  'avr-libc': '/usr/lib/avr/include/avr/io.h',
  'arduino-core-avr': '/usr/share/arduino/hardware/arduino/avr/cores',
  bubblewrap: 'bwrap',
  avrdude: 'avrdude',
  gcc: 'gcc',
  'libc6-dev': '/usr/include/stdio.h',
  'libsimavr-dev': '/usr/include/simavr/sim_avr.h',
  socat: 'socat',
  chromium: 'chromium',
  'firefox-esr': 'firefox-esr',
  'fonts-dejavu-core': '/usr/share/fonts/truetype/dejavu',
  'sigrok-cli': 'sigrok-cli',
  tmux: 'tmux',
};

function missingPackages(): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const isThere = (sign: string): boolean =>
    sign.startsWith('/')
      ? existsSync(sign)
      : folders.some((folder) => existsSync(join(folder, sign)));
  return Object.entries(PACKAGES).flatMap(([name, sign]) => (isThere(sign) ? [] : [name]));
}

/** Installs what is missing, as root or through a sudo that asks nothing. Otherwise names it, and exits. */
export function ensureSystemPackages(): void {
  const wanted = missingPackages();
  if (wanted.length === 0) return;
  console.error(`Installing ${wanted.join(', ')}...`);
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  for (const step of [['update'], ['install', '-y', '--no-install-recommends', ...wanted]]) {
    const [program = '', ...args] = [
      ...asRoot,
      'env',
      'DEBIAN_FRONTEND=noninteractive',
      'apt-get',
      '-qq',
      ...step,
    ];
    spawnSync(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  }

  const missing = missingPackages();
  if (missing.length === 0) return;
  console.error(
    `These Debian packages are needed. Install them with:\n  sudo apt-get install ${missing.join(' ')}`,
  );
  process.exit(1);
}
