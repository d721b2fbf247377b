// Runs clang and its tools, which see only the files that a request holds. It is a process of its
// own so that V8's flags can cap its memory, and so that its crash is not the rig's.
import { runInThisContext } from 'node:vm';
import { Exit, runLLVM, type Tree } from '@yowasp/clang';
import { messageOf } from '../../common/errors.ts';
import { loadLlvm } from './load-llvm.ts';
import type { Files, ToolRequest, ToolResult } from './toolchain.ts';

const MOST_OUTPUT_BYTES = 8 * 1024 * 1024;
const COLLECT_ABOVE_BYTES = 350 * 1024 * 1024;

const loaded = loadLlvm();
/** Large files that many requests use are sent once. */
const kept: Files = {};

function toTree(files: Files): Tree {
  const root: Tree = Object.create(null);
  for (const [path, content] of Object.entries(files)) {
    const names = path.split('/');
    const file = names.pop() ?? '';
    names.reduce((tree, name) => (tree[name] ??= Object.create(null)) as Tree, root)[file] =
      content;
  }
  return root;
}

function runOnce({ args, files }: ToolRequest, timeout: number): Omit<ToolResult, 'cpuMs'> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  const collect = (chunk: Uint8Array | null): void => {
    if (chunk && (bytes += chunk.length) < MOST_OUTPUT_BYTES) chunks.push(Buffer.from(chunk));
  };
  const messages = (): string => Buffer.concat(chunks).toString();
  const options = { synchronously: true, decodeASCII: false, stdout: collect, stderr: collect };
  const tool = (): Tree => runLLVM(args, toTree({ ...kept, ...files }), options) as Tree;
  try {
    // A script's timeout is the one way to interrupt WebAssembly on its own thread.
    Object.assign(globalThis, { tool });
    const { out } = runInThisContext('tool()', { timeout }) as Tree;
    return { status: 'done', messages: messages(), output: out as Uint8Array | undefined };
  } catch (error) {
    if (error instanceof Exit) return { status: 'refused', messages: messages() };
    const timedOut = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    return { status: timedOut ? 'slow' : 'crashed', messages: messages() + messageOf(error) };
  }
}

/** The limit is on processor time: a busy machine gets more of the clock's. */
function run(request: ToolRequest): ToolResult {
  for (let timeoutMs = request.cpuLimitMs * 1.4; ;) {
    const before = process.cpuUsage();
    const result = runOnce(request, Math.ceil(timeoutMs));
    const { user, system } = process.cpuUsage(before);
    const cpuMs = (user + system) / 1000;
    if (result.status !== 'slow' || cpuMs >= request.cpuLimitMs) return { ...result, cpuMs };
    timeoutMs *= Math.min(10, (1.5 * request.cpuLimitMs) / cpuMs);
  }
}

/** Each tool leaves its memory behind, and a collection takes a tenth as long as a build. */
function collectIfLarge(): void {
  if (process.memoryUsage.rss() > COLLECT_ABOVE_BYTES) globalThis.gc?.();
}

process.on('message', async (request: ToolRequest) => {
  await loaded;
  Object.assign(kept, request.keep);
  process.send?.(run(request), undefined, undefined, collectIfLarge);
});
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group, and is for the rig to handle.
process.on('SIGINT', () => undefined);
