import { runLLVM } from '@yowasp/clang';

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

/**
 * Loads clang into a process that does nothing else. The package streams its 100 MB through
 * `Response`s, whose copies would raise the peak by 250 MB: too much for a 768 MB autograder.
 */
export async function loadLlvm(): Promise<void> {
  Object.defineProperty(globalThis, 'Response', { value: HeldBytes });
  Object.assign(WebAssembly, {
    compileStreaming: ({ bytes }: HeldBytes) => new WebAssembly.Module(bytes),
  });
  await runLLVM(undefined, {}, { fetchProgress: () => undefined });
  globalThis.gc?.();
}
