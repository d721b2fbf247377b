import { Exit, runLLVM, type Tree } from '@yowasp/clang';
import { messageOf } from '../../common/errors.ts';
import type { ToolFiles, ToolResult } from './toolchain.ts';

const STDOUT = '-';
const MOST_OUTPUT_BYTES = 8 * 1024 * 1024;

function toTree(files: ToolFiles): Tree {
  const root: Tree = Object.create(null);
  for (const [path, content] of Object.entries(files)) {
    const names = path.split('/');
    const file = names.pop() ?? '';
    names.reduce((tree, name) => (tree[name] ??= Object.create(null)) as Tree, root)[file] =
      content;
  }
  return root;
}

/** Runs a tool of the loaded LLVM on this thread. `guard` calls it, and may interrupt it. */
export function runLlvmTool(
  args: string[],
  files: ToolFiles,
  guard = (tool: () => Tree): Tree => tool(),
): Omit<ToolResult, 'cpuMs'> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  const collect = (chunk: Uint8Array | null): void => {
    if (chunk && (bytes += chunk.length) < MOST_OUTPUT_BYTES) chunks.push(Buffer.from(chunk));
  };
  const messages = (): string => Buffer.concat(chunks).toString();
  const printed: Buffer[] = [];
  const printsProduct = args.at(-1) === STDOUT;
  const keep = (chunk: Uint8Array | null): void => void (chunk && printed.push(Buffer.from(chunk)));
  const stdout = printsProduct ? keep : collect;
  const options = { synchronously: true, decodeASCII: false, stdout, stderr: collect };
  const tool = (): Tree => runLLVM(args, toTree(files), options) as Tree;
  try {
    const { out } = guard(tool);
    const output = printsProduct ? Buffer.concat(printed) : (out as Uint8Array | undefined);
    return { status: 'done', messages: messages(), output };
  } catch (error) {
    if (error instanceof Exit) return { status: 'refused', messages: messages() };
    const timedOut = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    return { status: timedOut ? 'slow' : 'crashed', messages: messages() + messageOf(error) };
  }
}
