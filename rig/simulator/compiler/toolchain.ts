import { RigError } from '../../common/errors.ts';
import { host } from '../../common/host.ts';
import { PACKAGE } from '../../common/package.ts';
import { Thread, ThreadLost } from '../../common/thread.ts';

export const COMPILER_VERSION = PACKAGE.dependencies['@yowasp/clang'] ?? '';

export const COMPILER_MEMORY_MB = 256;

const V8_FLAGS = [
  '--expose-gc',
  // The other cores have workers of their own, and sharing a collection out costs a tenth more.
  '--single-threaded-gc',
  `--wasm-max-mem-pages=${COMPILER_MEMORY_MB * 16}`,
  // Optimising clang's own code costs 100 MB, and more processor time than it ever wins back.
  ...['--no-wasm-tier-up', '--no-wasm-dynamic-tiering', '--wasm-lazy-validation'],
  // Each run makes the package's JavaScript anew, so what was optimised for the last one is thrown away.
  ...['--no-opt', '--no-flush-bytecode'],
];

/** By path, with `/` between folders. */
export type ToolFiles = Record<string, string | Uint8Array>;

export interface ToolRequest {
  /** The tool's name, then its arguments. It writes its product to the file `out`, or ends with `-o -`. */
  args: string[];
  files: ToolFiles;
  /** More files, whose paths stand for their content: the process is sent each only once. */
  keep?: ToolFiles;
  cpuLimitMs: number;
}

export interface ToolResult {
  /** `refused`: the tool found fault with its input. `crashed` includes running out of memory. */
  status: 'done' | 'refused' | 'slow' | 'crashed';
  messages: string;
  output?: Uint8Array;
  cpuMs: number;
}

/** Stands for all that decides a tool's product. */
export function keyOf({ args, files, keep = {} }: Omit<ToolRequest, 'cpuLimitMs'>): Buffer {
  const lengths = Object.entries(files).map(([path, content]) => [
    path,
    Buffer.byteLength(content),
  ]);
  const outline = JSON.stringify([COMPILER_VERSION, args, Object.keys(keep), lengths]);
  return host.digest(outline, ...Object.values(files));
}

let running: { thread: Thread<ToolRequest, ToolResult>; kept: Set<string> } | undefined;

/** Starts the compiler, which takes a second, unless it is running. */
export function startToolchain(): NonNullable<typeof running> {
  if (running && !running.thread.isLost) return running;
  const script = new URL('./compiler-process.js', import.meta.url);
  return (running = {
    thread: new Thread('The compiler', script, { v8Flags: V8_FLAGS }),
    kept: new Set(),
  });
}

/** Runs one tool. Requests take turns. */
export async function runTool(request: ToolRequest): Promise<ToolResult> {
  const { thread, kept } = startToolchain();
  const fresh = Object.entries(request.keep ?? {}).filter(([path]) => !kept.has(path));
  for (const [path] of fresh) kept.add(path);
  const { longestStepMs: ms } = host;
  const giveUp = (): void => thread.end(new RigError('The compiler did not finish in time.'));
  const timer = ms === undefined ? undefined : setTimeout(giveUp, ms);
  try {
    return await thread.ask({ ...request, keep: Object.fromEntries(fresh) });
  } catch (cause) {
    if (!(cause instanceof ThreadLost)) throw cause;
    throw new RigError(`${cause.message} It needs 500 MB of memory.`, { cause });
  } finally {
    clearTimeout(timer);
  }
}
