import { delimiter, dirname, join } from 'node:path';
import { RigError } from '../../../common/errors.ts';
import { host } from '../../../common/host.ts';
import { ASSEMBLY } from '../../../upload/source-text.ts';
import { problem } from '../../compiler/diagnostics.ts';
import { BuildFailure, OUT_OF_TIME } from '../../compiler/tool-runs.ts';
import { type Confinement, LIMITS } from './confinement.ts';
import { errorsIn } from './errors.ts';
import { commandOf, type Toolchain } from './toolchain.ts';

/** By the clock, for all the steps of a build: where the system limits nothing, or the files are many. */
const LONGEST_BUILD_MS = 180_000;
const LONGEST_MESSAGES_BYTES = 8 * 2 ** 20;
const RAN_AWAY = /(CPU time|File size) limit exceeded|out of memory|memory exhausted/i;

/** Debian's compiler would write STABS. The code is the same. */
export const DEBUG_DATA = '-gdwarf-2';

/** What every step is run with. */
export interface Tools {
  toolchain: Toolchain;
  confinement: Confinement;
}

/** A folder in which the confined compiler works. It sees nothing of any other build. */
export class Workshop {
  readonly #tools: Tools;
  readonly #own: Record<string, string>;
  readonly #folder: string;
  readonly #deadline = AbortSignal.timeout(LONGEST_BUILD_MS);

  private constructor(tools: Tools, own: Record<string, string>) {
    this.#tools = tools;
    this.#own = own;
    this.#folder = tools.confinement.newFolder();
  }

  /** Errors are placed among the `own` files. */
  static async use<Result>(
    tools: Tools,
    own: Record<string, string>,
    work: (workshop: Workshop) => Promise<Result>,
  ): Promise<Result> {
    const workshop = new Workshop(tools, own);
    try {
      return await work(workshop);
    } finally {
      host.fs.rmSync(workshop.#folder, { recursive: true, force: true });
    }
  }

  write(files: Record<string, string | Uint8Array>): void {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.#folder, name);
      if (!path.startsWith(join(this.#folder, '/')))
        throw new RigError(`${name} lies outside the sketch.`);
      host.fs.mkdirSync(dirname(path), { recursive: true });
      // A link that a step had left would lead out of the folder.
      host.fs.rmSync(path, { force: true });
      host.fs.writeFileSync(path, content, { flag: 'wx' });
    }
  }

  read(name: string): Buffer {
    const path = join(this.#folder, name);
    if (!host.fs.lstatSync(path).isFile()) throw new RigError(`The compiler left no file ${name}.`);
    return host.fs.readFileSync(path);
  }

  /** Resolves with what the compiler said, and with the names of the files that it read. */
  async compile(
    path: string,
    product: string,
    folders: string[],
    added: string[] = [],
    warnings = '-w',
  ): Promise<{ messages: string; read: string }> {
    const kind = ASSEMBLY.test(path) ? 'S' : path.endsWith('.c') ? 'c' : 'cpp';
    const values = {
      'compiler.warning_flags': warnings,
      includes: folders.map((folder) => `-I${folder}`),
      source_file: [path],
      object_file: [product],
    };
    const quiet = ['-MF', 'read.d', '-fno-diagnostics-show-caret'];
    const language = /\.(c|cpp|S)$/.test(path) ? [] : ['-x', 'c++'];
    const messages = await this.run(`${kind}.o`, {
      ...values,
      'build.extra_flags': [DEBUG_DATA, ...quiet, ...added, ...language],
    });
    return { messages, read: this.read('read.d').toString() };
  }

  /** Follows a recipe of platform.txt, and resolves with what the tool said. */
  async run(recipe: string, values: Parameters<typeof commandOf>[2]): Promise<string> {
    const { toolchain, confinement } = this.#tools;
    const everywhere = {
      'build.path': '.',
      'build.project_name': 'sketch',
      archive_file: 'core.a',
    };
    const command = commandOf(toolchain, recipe, { ...everywhere, ...values });
    const [program = '', ...args] = confinement.around(command, this.#folder);
    const { PATH = '', SystemRoot } = process.env;
    const env = { PATH: toolchain.bin + delimiter + PATH, SystemRoot, LC_ALL: 'C', TMPDIR: '.' };
    const options = {
      cwd: this.#folder,
      env,
      signal: this.#deadline,
      maxBuffer: LONGEST_MESSAGES_BYTES,
    };
    const [error, messages] = await new Promise<[Error | null, string]>((resolve) =>
      process
        .getBuiltinModule('node:child_process')
        .execFile(program, args, options, (failure, _, stderr) => resolve([failure, stderr])),
    );
    if (error) throw this.#failure(error, messages);
    return messages;
  }

  #failure(cause: Error, messages: string): Error {
    if (this.#deadline.aborted) return new BuildFailure([], OUT_OF_TIME);
    const errors = errorsIn(messages, this.#own);
    if (
      (RAN_AWAY.test(messages) && !errors.some(({ file }) => file)) ||
      cause.message.endsWith('maxBuffer length exceeded')
    ) {
      const { cpuSeconds, memoryMb, fileMb } = LIMITS;
      const limits = `${cpuSeconds} s, ${memoryMb} MB of memory or a file of ${fileMb} MB`;
      return new BuildFailure([problem(`the compiler ran away: it was stopped at ${limits}`)]);
    }
    if (errors.length > 0 || messages.includes('internal compiler error'))
      return new BuildFailure(errors, messages);
    const said = (messages || cause.message).slice(0, 300);
    return new RigError(`The compiler failed, through no fault of the sketch: ${said}`, { cause });
  }
}
