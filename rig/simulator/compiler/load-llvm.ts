import { runLLVM } from '@yowasp/clang';
import { rewindable } from './rewindable.ts';
import { type Imports, WarmTool } from './warm-tool.ts';

/** As much of a `Response` as the package's loader uses, with the bytes never copied. */
class HeldBytes {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly body = { pipeThrough: (): Uint8Array => this.bytes };

  constructor(bytes: Uint8Array<ArrayBuffer>) {
    this.bytes = bytes;
  }

  arrayBuffer(): ArrayBuffer {
    return this.bytes.buffer;
  }
}

const { Instance, Module } = WebAssembly;

let warm: WarmTool | undefined;

/** Stands in for `new WebAssembly.Instance`, which the package calls for each module in each run. */
function instantiate(module: WebAssembly.Module, imports: Imports): WebAssembly.Instance {
  if (!Module.exports(module).some(({ kind }) => kind === 'memory'))
    return new Instance(module, imports);
  warm ??= new WarmTool((forwarded) => new Instance(module, forwarded), imports);
  return warm.rewound(imports);
}

/** Call it between runs. */
export function releaseLargeMemory(): void {
  if (warm?.isWorthKeeping !== false) return;
  warm = undefined;
  globalThis.gc?.();
}

/**
 * Loads clang into a process that does nothing else. The package streams its 100 MB through
 * `Response`s, whose copies would raise the peak by 250 MB: too much for a 768 MB autograder.
 */
export async function loadLlvm(): Promise<void> {
  Object.defineProperty(globalThis, 'Response', { value: HeldBytes });
  Object.assign(WebAssembly, {
    compileStreaming: ({ bytes }: HeldBytes) => new Module(rewindable(bytes)),
    Instance: instantiate,
  });
  await runLLVM(undefined, {}, { fetchProgress: () => undefined });
  globalThis.gc?.();
}
