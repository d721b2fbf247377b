// The worker that runs clang and its tools.
import '../platform/packed.ts';
import { runLLVM } from '@yowasp/clang';
import { runLlvmTool } from '../../simulator/compiler/llvm-tool.ts';
import type { Files, ToolRequest } from '../../simulator/compiler/toolchain.ts';
import { parentPort } from '../platform/worker-threads.ts';

const loaded = runLLVM(undefined, {}, { fetchProgress: () => undefined });
const kept: Files = {};

parentPort.on('message', async ({ args, files, keep }: ToolRequest) => {
  await loaded;
  Object.assign(kept, keep);
  parentPort.postMessage(runLlvmTool(args, { ...kept, ...files }));
});
