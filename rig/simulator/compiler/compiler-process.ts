// Runs clang and its tools, which see only the files that a request holds. It is a process of its
// own so that V8's flags can cap its memory, and so that its crash is not the rig's.
import { runInThisContext } from 'node:vm';
import { serve } from '../../common/thread.ts';
import { runLlvmTool } from './llvm-tool.ts';
import { loadLlvm } from './load-llvm.ts';
import type { ToolFiles, ToolRequest, ToolResult } from './toolchain.ts';

const MOST_LEFT_BYTES = 48 * 1024 * 1024;

let collectedBytes = 0;
const loaded = loadLlvm();
/** Large files that many requests use are sent once. */
const kept: ToolFiles = {};

function runOnce({ args, files }: ToolRequest, timeout: number): Omit<ToolResult, 'cpuMs'> {
  return runLlvmTool(args, { ...kept, ...files }, (tool) => {
    // A script's timeout is the one way to interrupt WebAssembly on its own thread.
    Object.assign(globalThis, { tool });
    return runInThisContext('tool()', { timeout });
  });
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

async function answer(request: ToolRequest): Promise<ToolResult> {
  await loaded;
  Object.assign(kept, request.keep);
  return run(request);
}

/** Each run leaves an instance of LLVM behind, with all its memory. A collection takes half as long as a link. */
function collect(): void {
  if (process.memoryUsage.rss() < collectedBytes + MOST_LEFT_BYTES) return;
  globalThis.gc?.();
  collectedBytes = process.memoryUsage.rss();
}

serve(answer, { onIdle: collect });
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group, and is for the rig to handle.
process.on('SIGINT', () => undefined);
