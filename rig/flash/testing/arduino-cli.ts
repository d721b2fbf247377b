import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratch } from '../../../testing/scratch.ts';

export interface StandInPort {
  address: string;
  vid: string;
  pid: string;
  serialNumber?: string;
}

/** How the stand-in behaves. In `compilerErrors`, `SKETCH` stands for the sketch's folder. */
export interface Script {
  version?: '0.35' | '1.5';
  ports?: StandInPort[];
  /** What each `board list` shows after an upload. The last is shown from then on. */
  portsAfterUpload?: StandInPort[][];
  /** The truth file of the emulator whose board has these ports, which are gone while it is in reset. */
  wiredTo?: string;
  updatedPort?: string;
  noCore?: boolean;
  compilerErrors?: string;
  uploadError?: string;
  /** An uploader's reason for failing, on its standard output. */
  uploadOutput?: string;
}

export const NANO: StandInPort = {
  address: '/dev/ttyACM1',
  vid: '0x2341',
  pid: '0x805A',
  serialNumber: 'N1',
};

/** Puts a program first on the PATH. It runs `script`, a shell script, in a folder of its own. */
export function standIn(name: string, script: string) {
  const folder = scratch();
  const path = process.env.PATH;
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  process.env.PATH = folder + delimiter + path;
  const remove = () => {
    process.env.PATH = path;
  };
  return { folder, remove };
}

/** An arduino-cli that compiles nothing, and answers in the forms that the real one documents. */
export function standInArduinoCli(script: Script = {}) {
  const main = fileURLToPath(new URL('arduino-cli-main.js', import.meta.url));
  const { folder, remove } = standIn(
    'arduino-cli',
    `exec "${process.execPath}" "${main}" "$0.json" "$@"`,
  );
  const file = join(folder, 'arduino-cli.json');
  writeFileSync(file, JSON.stringify({ ports: [NANO], ...script }));
  /** The port and the sketch's files of the last upload. */
  const uploaded = (): { port: string; fqbn: string; files: Record<string, string> } | undefined =>
    JSON.parse(readFileSync(file, 'utf8')).uploaded;
  return { uploaded, remove };
}
