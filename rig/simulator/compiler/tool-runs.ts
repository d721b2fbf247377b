import { RigError } from '../../common/errors.ts';
import { host } from '../../common/host.ts';
import type { SketchSource } from '../sketch-source.ts';
import { type Diagnostic, problem } from './diagnostics.ts';
import { COMPILER_MEMORY_MB, keyOf, runTool, type ToolRequest } from './toolchain.ts';

/** Processor time for a whole sketch. An ordinary one takes under a second. */
const ALLOWANCE_MS = 15_000;

const LARGEST_OUTPUT_BYTES = 8 * 1024 * 1024;

/** Steps share this many names, so the cache never needs clearing. A sketch takes about three. */
const CACHED_STEPS = 4096;

export const OUT_OF_TIME = 'out of time';

/** The sketch does not build. */
export class BuildFailure extends Error {
  readonly errors: Diagnostic[];

  /** `message` is all that the tool wrote. */
  constructor(errors: Diagnostic[], message = '') {
    super(message);
    this.errors = errors;
  }
}

type Request = Omit<ToolRequest, 'cpuLimitMs'>;
type ReadErrors = (messages: string, files: SketchSource['files']) => Diagnostic[];

/** Runs the tools on one sketch, within one allowance of time. */
export class ToolRuns {
  /** All that the tools wrote in the runs that gave a product. */
  messages = '';

  readonly #files: SketchSource['files'];
  readonly #allowanceMs: number;
  readonly #cacheName: string;
  #leftMs: number;

  /** Steps under another `cacheName` cannot push these out of the cache. */
  constructor(files: SketchSource['files'], allowanceMs = ALLOWANCE_MS, cacheName = 'step') {
    this.#cacheName = cacheName;
    this.#files = files;
    this.#leftMs = this.#allowanceMs = allowanceMs;
  }

  /** Resolves with the tool's product, from the cache if the same request has been met before. */
  async run(request: Request, readErrors: ReadErrors): Promise<Uint8Array> {
    const key = host.digest(keyOf(request), 'messages first');
    const name = `${this.#cacheName}-${key.readUInt16BE() % CACHED_STEPS}`;
    const made = Buffer.from(await host.cached(name, key, () => this.#make(request, readErrors)));
    const end = made.indexOf('\n');
    this.messages += JSON.parse(made.toString('utf8', 0, end));
    return made.subarray(end + 1);
  }

  /** The tool's messages as a line of JSON, and then its product. */
  async #make(request: Request, readErrors: ReadErrors): Promise<Uint8Array> {
    const cpuLimitMs = Math.max(1, this.#leftMs);
    const { status, output, messages, cpuMs } = await runTool({ ...request, cpuLimitMs });
    this.#leftMs -= cpuMs;
    if (output && output.length <= LARGEST_OUTPUT_BYTES)
      return Buffer.concat([Buffer.from(`${JSON.stringify(messages)}\n`), output]);
    if (output)
      throw new BuildFailure([problem('the sketch expands to far more than fits on the board')]);
    const errors = readErrors(messages, this.#files);
    // Many files that are each quick enough are no runaway.
    if (status === 'slow' && cpuLimitMs < this.#allowanceMs / 2)
      throw new BuildFailure([], OUT_OF_TIME);
    if (status === 'slow') {
      throw new BuildFailure([
        problem(`the compiler ran away: it was stopped after ${this.#allowanceMs / 1000} s`),
      ]);
    }
    if (errors.length > 0) throw new BuildFailure(errors, messages);
    // V8's own words, where the machine would not give the tool the memory that it starts with.
    if (status === 'crashed' && /WebAssembly\.\w+\(\): .*(out of memory|allocate)/i.test(messages))
      throw new RigError('This machine had too little memory to start the compiler.');
    if (
      status === 'crashed' &&
      /out of memory|bad_alloc|call stack|memory access/i.test(messages)
    ) {
      const reason = `the compiler ran away: it used up its stack or its ${COMPILER_MEMORY_MB} MB`;
      throw new BuildFailure([problem(reason)]);
    }
    throw new RigError(
      `The compiler failed, through no fault of the sketch: ${messages.slice(0, 300)}`,
    );
  }
}
