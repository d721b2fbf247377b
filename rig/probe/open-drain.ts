import five, { type Board } from 'johnny-five';
import { waveformValues } from './protocol.ts';
import type { Session } from './session.ts';

/**
 * A johnny-five component for one of the probe's lines, which is either low or let go. johnny-five's
 * own `Pin` sends Firmata's pin commands, which have no checksum and can turn on a 5 V pull-up. This
 * sends the probe's, and each resolves once the probe has confirmed it.
 */
export class OpenDrain {
  declare readonly board: Board;
  declare readonly pin: number;
  readonly #session: Session;

  constructor({ session, ...options }: { board: Board; pin: number; session: Session }) {
    // johnny-five would take a channel for an Uno's pin, and rename it.
    five.Board.Component.call(this, options, { normalizePin: false, requestPin: false });
    this.#session = session;
  }

  press(): Promise<void> {
    return this.#session.run('hold', [this.pin, 1]);
  }

  release(): Promise<void> {
    return this.#session.run('hold', [this.pin, 0]);
  }

  /** Low, released, low, released... at these times on the probe's clock. */
  play(edgesUs: readonly number[]): void {
    this.#session.send('play', waveformValues(this.pin, edgesUs));
  }

  /** Pulls low for a moment. The probe then reports whether the line rose at once. */
  testRise(): Promise<void> {
    return this.#session.run('test-rise', [this.pin]);
  }
}
