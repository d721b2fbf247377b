import { EventEmitter } from 'node:events';
import { messageOf } from '../common/errors.ts';
import type { EventOf } from '../trace/events.ts';
import type { ProbeLink } from './link.ts';
import type { ProbeModel } from './model.ts';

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
  model: ProbeModel;
}

/** Far longer than USB or a busy machine holds bytes back. */
const STALL_US = 5e6;
/** A probe ends its session after 6 s without a command, so a pause of the host's near that is to blame. */
const FATAL_PAUSE_US = 5e6;

/**
 * The second board, with either firmware. Pins go by the protocol's channels, and times by its
 * clock. Once it is lost, its promises reject with a `RigError`.
 */
export abstract class Probe {
  abstract readonly edgeErrorUs: number;
  abstract readonly clockError: number;
  readonly firmware: Firmware;
  protected readonly link: ProbeLink;
  readonly #events = new EventEmitter<{ event: [ProbeEvent] }>().setMaxListeners(0);
  #seenUs = 0;
  #silentUs = 0;
  #tickedUs: number;
  /** The host's latest long pause. */
  #pause = { us: 0, endUs: -Infinity };
  #askedWhy = false;
  #closing?: Promise<void>;

  constructor(link: ProbeLink, firmware: Firmware) {
    this.link = link;
    this.firmware = firmware;
    this.#tickedUs = link.host.nowUs();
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

  /** Gives the probe up for lost, and releases its lines without waiting to be closed. */
  abandon(reason: string, cause?: unknown): void {
    this.link.fail(reason, cause);
    void this.close();
  }

  close(): Promise<void> {
    return (this.#closing ??= this.letGo().then(() => this.link.close()));
  }

  protected emit(event: ProbeEvent): void {
    if (event.type === 'lost' && event.what === 'all') void this.#giveUp();
    try {
      this.#events.emit('event', event);
    } catch (error) {
      // Thrown on into Firmata's parser, it would pass for a damaged message.
      this.abandon(messageOf(error), error);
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
    const nowUs = this.link.host.nowUs();
    const pausedUs = nowUs - this.#tickedUs;
    if (pausedUs >= FATAL_PAUSE_US) this.#pause = { us: pausedUs, endUs: nowUs };
    this.#tickedUs = nowUs;
    const wasAnswering = this.#silentUs < STALL_US;
    this.#silentUs += periodUs;
    if (!wasAnswering || this.#silentUs < STALL_US) return;
    const { path } = this.link;
    void this.#giveUp(
      nowUs - this.#pause.endUs < 4 * STALL_US
        ? `This computer was busy or asleep for ${Math.round(this.#pause.us / 1e6)} s, and the probe on ${path} gave it up. Run again when it has less to do.`
        : `The probe on ${path} stopped answering. Check its USB cable and its power, and run again.`,
    );
  }

  /** With no `reason`, it gives up only if another program is reading the port, and looks but once. */
  async #giveUp(reason?: string): Promise<void> {
    if (reason === undefined && this.#askedWhy) return;
    this.#askedWhy = true;
    const why = (await this.link.rival()) ?? reason;
    if (why !== undefined) this.abandon(why);
  }
}
