// The compiler, in a worker of its own.
import { RigError } from '../../common/errors.ts';
import type { ToolRequest, ToolResult } from '../../simulator/compiler/toolchain.ts';
import { AskedWorker } from './asked-worker.ts';

export { COMPILER_MEMORY_MB, COMPILER_VERSION, keyOf } from '../../simulator/compiler/toolchain.ts';

/**
 * A page cannot read processor time, and the clock also counts a slow phone and a laptop's sleep.
 * So the sketch is charged for none, and a step that is given up is never held against it.
 */
const LONGEST_STEP_S = 120;

let running: { worker: AskedWorker<Omit<ToolResult, 'cpuMs'>>; kept: Set<string> } | undefined;

export function startToolchain(): NonNullable<typeof running> {
  if (running && !running.worker.isLost) return running;
  const worker = new AskedWorker<ToolResult>('compiler-process.js', 'The compiler');
  return (running = { worker, kept: new Set() });
}

export async function runTool(request: ToolRequest): Promise<ToolResult> {
  const { worker, kept } = startToolchain();
  const fresh = Object.entries(request.keep ?? {}).filter(([path]) => !kept.has(path));
  for (const [path] of fresh) kept.add(path);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const giveUp = (): void => worker.end(`did not finish within ${LONGEST_STEP_S} s`);
  const result = await worker
    .ask((thread) => {
      timer = setTimeout(giveUp, LONGEST_STEP_S * 1000);
      thread.postMessage({ ...request, keep: Object.fromEntries(fresh) });
    })
    .finally(() => clearTimeout(timer));
  // A browser's worker has less stack than the command line's compiler, which might have coped.
  if (result.status === 'crashed' && /call stack|too much recursion/.test(result.messages))
    throw new RigError("The compiler used up this browser's stack. Try another browser.");
  return { ...result, cpuMs: 0 };
}
