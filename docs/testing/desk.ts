import { chmodSync, cpSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { packagePath } from '../../rig/common/package.ts';
import { RIG, start } from '../../testing/command.ts';
import { scratch } from '../../testing/scratch.ts';
import { read } from './pages.ts';
import type { Command } from './steps.ts';

export interface Outcome {
  exitCode: number | null;
  output: string;
}

/** Short of mocha's limit, so that a command that hangs is named. */
const LONGEST_COMMAND_MS = 280_000;
const IS_READY = /Ready for|READY|The page is at|Report:/;

/** What the pages take a reader to have, beside the checkout's own sketches. */
function readersFiles(): Record<string, string> {
  const reference = read('sketch/sketch.ino');
  return {
    'simon.ino': reference.replace('FLASH_ON_MS = 400', 'FLASH_ON_MS = 500'),
    'my-game/my-game.ino': reference,
    'bench.yaml': 'probe: { serialNumber: NOT-PLUGGED-IN }',
    // A real one would upload to whichever board is plugged in.
    'bin/arduino-cli': '#!/bin/sh\nexit 1\n',
    'bin/simon-rig': `#!/bin/sh\nexec "${RIG.join('" "')}" "$@"\n`,
  };
}

/** Keeps a command inside the reader's folder, and away from any board that is plugged in. */
function confined({ kind, line }: Command): string {
  const local = line.replaceAll(/(?<= )(\/tmp|~)\//g, './');
  if (kind !== 'boards') return local;
  const aimed = local.replaceAll(/--(port|console) \S+/g, '--$1 no-$1');
  return /--port|--bench/.test(aimed) ? aimed : `${aimed} --port no-port`;
}

/** A new reader's folder, and a shell in it that has `simon-rig`. */
export class Desk {
  readonly folder = scratch(readersFiles());
  #server?: ReturnType<typeof start>;

  constructor() {
    for (const name of ['simon-rig', 'arduino-cli'])
      chmodSync(join(this.folder, 'bin', name), 0o755);
    mkdirSync(join(this.folder, 'Arduino', 'libraries'), { recursive: true });
    for (const name of ['sketch', 'examples', 'fixtures'])
      cpSync(packagePath(name), join(this.folder, name), { recursive: true });
  }

  #start(command: Command, onOutput?: (output: string) => void): ReturnType<typeof start> {
    const PATH = [join(this.folder, 'bin'), process.env.PATH].join(delimiter);
    // With `exec`, a signal reaches the program. One stream keeps its lines in their order.
    return start(['sh', '-c', `exec 2>&1; exec ${confined(command)}`], {
      cwd: command.kind === 'checkout' ? packagePath() : this.folder,
      env: { ...process.env, PATH, GITHUB_STEP_SUMMARY: undefined },
      timeout: LONGEST_COMMAND_MS,
      onOutput,
    });
  }

  /** A server goes on until the next one starts. */
  async run(command: Command): Promise<Outcome> {
    if (command.kind !== 'server') return this.#start(command).ended;
    await this.stopServer();
    return new Promise((resolve, reject) => {
      this.#server = this.#start(command, (output) => {
        if (IS_READY.test(output) && output.endsWith('\n')) resolve({ exitCode: 0, output });
      });
      this.#server.ended.then(resolve, reject);
    });
  }

  async stopServer(): Promise<void> {
    this.#server?.child.kill('SIGINT');
    await this.#server?.ended;
  }
}
