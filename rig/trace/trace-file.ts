import { messageOf, RigError } from '../common/errors.ts';
import { host } from '../common/host.ts';
import type { Trace } from './trace.ts';

/** Keeps a file in step with a trace that is still growing. */
export class TraceFile {
  readonly #path: string;
  #written?: number;

  constructor(path: string) {
    this.#path = path;
  }

  /** Appends what is new since the last call. */
  save({ header, events }: Trace): void {
    const records = this.#written === undefined ? [header, ...events] : events.slice(this.#written);
    const write = this.#written === undefined ? host.fs.writeFileSync : host.fs.appendFileSync;
    try {
      write(this.#path, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
    } catch (error) {
      throw new RigError(`Cannot write the trace (${messageOf(error)}). Is the disk full?`);
    }
    this.#written = events.length;
  }
}
