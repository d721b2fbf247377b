import type { EventOf } from '../trace/events.ts';
import { LineAssembler } from '../trace/line-assembler.ts';

const MOST_LINES = 40;

/** Reports the first lines that a port printed and the console did not get. */
export class UnheardLines {
  readonly #assembler: LineAssembler;
  #lines = 0;

  constructor(port: EventOf<'unheard'>['port'], emit: (event: EventOf<'unheard'>) => void) {
    this.#assembler = new LineAssembler(({ us, text }) => {
      if (this.#lines++ < MOST_LINES) emit({ type: 'unheard', us, port, text });
    });
  }

  push(bytes: Uint8Array, us: number): void {
    if (this.#lines < MOST_LINES) this.#assembler.push(bytes, us, 0);
  }

  silentUntil(us: number): void {
    this.#assembler.silentUntil(us);
  }
}
