// The worker that runs clang and its tools.
import '../platform/host.ts';
import { runLLVM } from '@yowasp/clang';
import { RigError } from '../../common/errors.ts';
import { serve } from '../../common/thread.ts';
import { runLlvmTool } from '../../simulator/compiler/llvm-tool.ts';
import type { ToolFiles, ToolRequest, ToolResult } from '../../simulator/compiler/toolchain.ts';

const loaded = runLLVM(undefined, {}, { fetchProgress: () => undefined });
const kept: ToolFiles = {};

serve(async ({ args, files, keep }: ToolRequest): Promise<ToolResult> => {
  await loaded;
  Object.assign(kept, keep);
  const result = runLlvmTool(args, { ...kept, ...files });
  // A browser's worker has less stack than the command line's compiler, which might have coped.
  if (result.status === 'crashed' && /call stack|too much recursion/.test(result.messages))
    throw new RigError("The compiler used up this browser's stack. Try another browser.");
  // A page cannot read processor time, and the clock also counts a slow phone and a laptop's sleep.
  return { ...result, cpuMs: 0 };
});
