import type * as Fs from 'node:fs';
import { nodeHost } from './node-host.ts';

export interface ThreadLimits {
  stackMb?: number;
  heapMb?: number;
  /** V8 takes these only for a whole process, so the script gets one. */
  v8Flags?: string[];
}

/** The end of a thread that its starter holds. */
export interface Link {
  post(message: unknown): void;
  /** Whether the thread keeps the program alive. */
  hold(isHeld: boolean): void;
  end(): void;
}

/** All that checking a sketch needs of the computer, or of the browser, that it runs on. */
export interface Host {
  /** A page has only the calls that read. */
  fs: typeof Fs;
  /** The folder of the rig's own files. */
  root: string;
  /** The path or address of a package's file. */
  locate(specifier: string): string;
  /** SHA-256. */
  digest(...parts: (string | Uint8Array)[]): Buffer;
  gzip(text: string): Promise<Buffer>;
  /** What `make` gives. `key` stands for all its inputs. */
  cached(name: string, key: Buffer, make: () => Promise<Uint8Array>): Promise<Uint8Array>;
  /** `onEnd` is told how, in words that follow the thread's name. */
  startThread(
    script: URL,
    limits: ThreadLimits,
    listeners: { onMessage(message: unknown): void; onEnd(how: string): void },
  ): Link;
  /** The other end, for a thread's own script. */
  parent: {
    post(message: unknown, onSent?: () => void): void;
    listen(listener: (message: unknown) => void): void;
  };
  /** Where processor time cannot be read: how long a step of the compiler's may take by the clock. */
  longestStepMs?: number;
}

/** Node's, unless another is handed in before anything else is loaded. */
export let host = (globalThis.process?.versions.node && nodeHost()) as Host;

export function handIn(other: Host): void {
  host = other;
}
