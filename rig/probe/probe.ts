import { EventEmitter } from 'node:events';
import { messageOf } from '../common/errors.ts';
import type { EventOf } from '../trace/events.ts';
import type { Link } from './link.ts';

/** What the probe tells of its pins. The true time lies within `errorUs` of `us`. */
export type ProbeEvent =
  | { type: 'edge'; pin: number; high: boolean; us: number; errorUs: number }
  /** While a pin changes too fast to stamp, it counts as high if it is ever high within 1 ms. */
  | { type: 'muted'; pin: number; muted: boolean; us: number }
  /** A pin seemed to change and change back, too quickly to be sure of. */
  | { type: 'blur'; pin: number; us: number; endUs: number }
  | { type: 'played'; pin: number; low: boolean; us: number; errorUs: number }
  /** A waveform was not played as given. */
  | { type: 'unplayed'; pin: number; us: number; endUs: number }
  /** A console byte, from its start. Unless `framed`, it had no stop bit. */
  | { type: 'byte'; value: number; framed: boolean; us: number; errorUs: number }
  /** The console was low for longer than a byte. */
  | { type: 'pulse'; widthUs: number }
  /** `high` is what the digital input read meanwhile, unless it changed. */
  | { type: 'analog'; pin: number; fraction: number; high?: boolean; us: number }
  | { type: 'lost'; what: 'console' | 'all'; us: number; endUs: number }
  | EventOf<'ping'>
  /** Every event up to this time is out. */
  | { type: 'seen'; us: number };

export type Rise = EventOf<'pull-up'>['found'];

export interface Firmware {
  name: string;
  version: string;
  /** StandardFirmata, which stamps nothing: its times are the host's. */
  stock: boolean;
}

/** Far longer than USB or a busy machine holds bytes back. */
const STALL_US = 5e6;

/**
 * The second board, with either firmware. Pins go by the probe's own numbers, and times by its
 * clock. Once it is lost, its promises reject with a `RigError`.
 */
export abstract class Probe {
  abstract readonly edgeErrorUs: number;
  abstract readonly clockError: number;
  readonly firmware: Firmware;
  protected readonly link: Link;
  readonly #events = new EventEmitter<{ event: [ProbeEvent] }>().setMaxListeners(0);
  #seenUs = 0;
  #silentUs = 0;
  #closing?: Promise<void>;

  constructor(link: Link, firmware: Firmware) {
    this.link = link;
    this.firmware = firmware;
  }

  /** Every event up to this time is out. */
  get seenUs(): number {
    return this.#seenUs;
  }

  /** The least and the most that the probe's clock can read at this moment. */
  abstract nowUs(): { lowUs: number; highUs: number };
  /** The earliest time at which a waveform given to `play` now can start. */
  abstract earliestUs(): number;
  /** Reports the edges of these pins alone. One that is high already gives an edge at once. */
  abstract watch(pins: readonly number[]): Promise<void>;
  /** Receives console bytes on a sense pin, or stops. */
  abstract listen(pin: number | undefined, baud: number): Promise<void>;
  abstract isHigh(pin: number): boolean;
  abstract hold(pin: number, low: boolean): Promise<void>;
  /** Low, released, low, released... at these times. Waveforms come in order. */
  abstract play(pin: number, edgesUs: readonly number[]): void;
  /** Forgets every waveform too. */
  abstract releaseAll(): Promise<void>;
  /** Pulls a line low for a moment and sees how it rises. Undefined: this probe cannot tell. */
  abstract testRise(pin: number): Promise<Rise | undefined>;
  /** Releases every line as well as it can, within a second. Never rejects. */
  protected abstract letGo(): Promise<void>;

  subscribe(listener: (event: ProbeEvent) => void): () => void {
    this.#events.on('event', listener);
    return () => this.#events.off('event', listener);
  }

  /** Waits until everything up to `us` is seen, or `stop` holds. */
  until(us: number, stop = (): boolean => false): Promise<void> {
    return this.link.until(() => this.#seenUs >= us || stop());
  }

  /** A sense pin's voltage, as a fraction of the probe's supply. */
  async readAnalog(pin: number): Promise<number> {
    const askedUs = this.nowUs().lowUs;
    let fraction: number | undefined;
    const unsubscribe = this.subscribe((event) => {
      if (event.type !== 'analog' || event.pin !== pin || event.us < askedUs) return;
      fraction = event.fraction;
    });
    await this.link.until(() => fraction !== undefined).finally(unsubscribe);
    return fraction ?? 0;
  }

  /** Gives the probe up for lost, and releases its lines without waiting to be closed. */
  abandon(reason: string): void {
    this.link.fail(reason);
    void this.close();
  }

  close(): Promise<void> {
    return (this.#closing ??= this.letGo().then(() => this.link.close()));
  }

  protected emit(event: ProbeEvent): void {
    try {
      this.#events.emit('event', event);
    } catch (error) {
      // Thrown on into Firmata's parser, it would pass for a damaged message.
      this.abandon(messageOf(error));
    }
  }

  /** `answered`: the probe has also heard the host. */
  protected heard(seenUs: number, answered: boolean): void {
    if (answered) this.#silentUs = 0;
    this.#seenUs = Math.max(this.#seenUs, seenUs);
    this.emit({ type: 'seen', us: this.#seenUs });
  }

  /** Silence is counted in the host's timer periods, so that a host that was held up counts none. */
  protected countSilence(periodUs: number): void {
    this.#silentUs += periodUs;
    if (this.#silentUs < STALL_US) return;
    this.abandon(
      `The probe on ${this.link.path} stopped answering. Check its USB cable and its power, and run again.`,
    );
  }
}
