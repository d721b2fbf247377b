import type { EventOf } from '../trace/events.ts';
import { LineAssembler } from '../trace/line-assembler.ts';
import type { SourcePlace } from './program.ts';

const MOST_LINES = 40;

/** Reports the first lines that a port printed and the console did not get. */
export class UnheardLines {
  readonly #assembler: LineAssembler;
  #lines = 0;

  constructor(port: EventOf<'unheard'>['port'], emit: (event: EventOf<'unheard'>) => void) {
    this.#assembler = new LineAssembler(({ us, text, file, line }) => {
      if (this.#lines++ < MOST_LINES)
        emit({ type: 'unheard', us, port, text, ...(file !== undefined && { file, line }) });
    });
  }

  push(bytes: Uint8Array, us: number, by?: SourcePlace): void {
    if (this.#lines < MOST_LINES) this.#assembler.push(bytes, us, 0, 0, by);
  }

  silentUntil(us: number): void {
    this.#assembler.silentUntil(us);
  }
}
