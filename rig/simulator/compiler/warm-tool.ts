// One instance of LLVM that serves run after run. Making one takes as long as a link does.
import { PAGE_BYTES, PAGES_ADDRESS, STACK_POINTER } from './rewindable.ts';

/** A memory that one large source has grown past this is given back to the machine. */
const LARGEST_KEPT_BYTES = 128 * 1024 * 1024;

type Call = (...args: unknown[]) => unknown;
export type Imports = Record<string, Record<string, Call>>;
type Instantiate = (imports: Imports) => WebAssembly.Instance;

/** An instance of a `rewindable` module, with the state in which it was made. */
export class WarmTool {
  readonly #instance: WebAssembly.Instance;
  readonly #memory: WebAssembly.Memory;
  readonly #stackPointer: WebAssembly.Global;
  readonly #firstBytes: Uint8Array;
  readonly #stackTop: number;
  #imports: Imports;

  constructor(instantiate: Instantiate, imports: Imports) {
    this.#imports = imports;
    const forwarded: Imports = {};
    for (const [from, calls] of Object.entries(imports))
      for (const name of Object.keys(calls))
        (forwarded[from] ??= {})[name] = (...args) => this.#imports[from]?.[name]?.(...args);
    this.#instance = instantiate(forwarded);
    const { exports } = this.#instance;
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#stackPointer = exports[STACK_POINTER] as WebAssembly.Global;
    this.#stackTop = this.#stackPointer.value;
    const { buffer } = this.#memory;
    new DataView(buffer).setUint32(PAGES_ADDRESS, buffer.byteLength / PAGE_BYTES, true);
    this.#firstBytes = new Uint8Array(buffer).slice();
  }

  get isWorthKeeping(): boolean {
    return this.#memory.buffer.byteLength <= LARGEST_KEPT_BYTES;
  }

  /** The instance as if new, with these imports, however its last run ended. */
  rewound(imports: Imports): WebAssembly.Instance {
    const { buffer } = this.#memory;
    const usedBytes = new DataView(buffer).getUint32(PAGES_ADDRESS, true) * PAGE_BYTES;
    new Uint8Array(buffer).fill(0, this.#firstBytes.length, usedBytes).set(this.#firstBytes);
    this.#stackPointer.value = this.#stackTop;
    this.#imports = imports;
    return this.#instance;
  }
}
