import { type ChildProcess, fork } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { RigError } from '../../common/errors.ts';
import { packagePath } from '../../common/package.ts';
import { digest } from './cache.ts';

export const COMPILER_VERSION: string = JSON.parse(
  readFileSync(packagePath('package.json'), 'utf8'),
).dependencies['@yowasp/clang'];

export const COMPILER_MEMORY_MB = 256;

const V8_FLAGS = [
  '--expose-gc',
  // The other cores have workers of their own, and sharing a collection out costs a tenth more.
  '--single-threaded-gc',
  `--wasm-max-mem-pages=${COMPILER_MEMORY_MB * 16}`,
  // Optimising clang's own code costs 100 MB, and more processor time than it ever wins back.
  ...['--no-wasm-tier-up', '--no-wasm-dynamic-tiering', '--wasm-lazy-validation'],
];

/** By path, with `/` between folders. */
export type Files = Record<string, string | Uint8Array>;

export interface ToolRequest {
  /** The tool's name, then its arguments. It writes its product to the file `out`, or ends with `-o -`. */
  args: string[];
  files: Files;
  /** More files, whose paths stand for their content: the process is sent each only once. */
  keep?: Files;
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
  return digest(outline, ...Object.values(files));
}

let running: { child: ChildProcess; kept: Set<string> } | undefined;
let queue: Promise<unknown> = Promise.resolve();

function holdOpen(child: ChildProcess, hold: boolean): void {
  child[hold ? 'ref' : 'unref']();
  child.channel?.[hold ? 'ref' : 'unref']();
}

/** Starts the compiler, which takes a second, unless it is running. */
export function startToolchain(): NonNullable<typeof running> {
  if (running) return running;
  const child = fork(new URL('./compiler-process.js', import.meta.url), {
    execArgv: V8_FLAGS,
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const forget = (): void => {
    if (running?.child === child) running = undefined;
  };
  child.on('error', forget).on('exit', forget);
  holdOpen(child, false);
  return (running = { child, kept: new Set() });
}

function exchange(request: ToolRequest): Promise<ToolResult> {
  const { child, kept } = startToolchain();
  const fresh = Object.entries(request.keep ?? {}).filter(([path]) => !kept.has(path));
  for (const [path] of fresh) kept.add(path);
  return new Promise((resolve, reject) => {
    const settle = (): void => {
      child.off('message', answered).off('exit', lost).off('error', lost);
      holdOpen(child, false);
    };
    const answered = (result: ToolResult): void => {
      settle();
      resolve(result);
    };
    const lost = (cause: Error | number | null, signal?: string): void => {
      settle();
      reject(new RigError(`The compiler stopped (${signal ?? cause}). It needs 500 MB of memory.`));
    };
    child.on('message', answered).on('exit', lost).on('error', lost);
    holdOpen(child, true);
    child.send({ ...request, keep: Object.fromEntries(fresh) });
  });
}

/** Runs one tool. Requests take turns in one process, which never keeps this one alive. */
export function runTool(request: ToolRequest): Promise<ToolResult> {
  const result = queue.then(() => exchange(request));
  queue = result.catch(() => undefined);
  return result;
}
