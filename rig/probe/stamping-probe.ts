import type { Board } from 'johnny-five';
import { ClockTracker } from './clock-tracker.ts';
import { every } from './host.ts';
import type { ProbeLink } from './link.ts';
import type { Bounds } from './model.ts';
import { OpenDrain } from './open-drain.ts';
import { type Firmware, Probe, type ProbeEvent, type Rise } from './probe.ts';
import { baudValues, type Report, senseMask } from './protocol.ts';
import { POLLED_LAG_US, ReportReader } from './report-reader.ts';
import type { Session } from './session.ts';
import { WaveformQueue } from './waveform-queue.ts';

/**
 * Pings are out of step with USB's batches, so that some round trips just catch one. The sketch reports
 * only in answer, and so is asked more often. `leadUs` lets a waveform reach the probe, also on a
 * machine that is a little busy.
 */
const PACE = {
  image: { pingUs: 21_000, leadUs: 15_000 },
  sketch: { pingUs: 7000, leadUs: 25_000 },
};
/** The lead doubles with each waveform that came too late, up to this. */
const LONGEST_LEAD_US = 120_000;
/** How long a line may take to rise through a debouncing capacitor. */
const SLOW_RISE_US = 70_000;
const STOP_WAIT_US = 500_000;

interface Connection {
  board: Board;
  session: Session;
  bounds: Bounds;
}

/** A probe with our own firmware, which stamps edges and plays waveforms by its own timer. */
export class StampingProbe extends Probe {
  readonly edgeErrorUs: number;
  readonly clockError: number;

  readonly #board: Board;
  readonly #session: Session;
  readonly #pace: (typeof PACE)[keyof typeof PACE];
  readonly #clock: ClockTracker;
  readonly #reader: ReportReader;
  readonly #rises = new Map<number, boolean>();
  readonly #lines = new Map<number, OpenDrain>();
  readonly #waveforms = new WaveformQueue(
    (pin, edgesUs) => this.#line(pin).play(edgesUs),
    (unplayed) => {
      this.#leadUs = Math.min(2 * this.#leadUs, LONGEST_LEAD_US);
      this.emit(unplayed);
    },
  );
  #leadUs: number;
  #stopPinging?: () => void;

  /** Takes a session that has started. */
  constructor(link: ProbeLink, firmware: Firmware, { board, session, bounds }: Connection) {
    super(link, firmware);
    this.edgeErrorUs = bounds.waveformUs;
    this.clockError = bounds.clockPpm / 1e6;
    this.#board = board;
    this.#session = session;
    this.#pace = firmware.model.sketch ? PACE.sketch : PACE.image;
    this.#leadUs = this.#pace.leadUs;
    this.#clock = new ClockTracker(this.clockError, (ping) => this.emit(ping));
    this.#reader = new ReportReader(
      firmware.model,
      bounds,
      (event) => this.#pass(event),
      (pin, quick) => this.#rises.set(pin, quick),
    );
    session.listener = (report, sentUs) => this.#take(report, sentUs);
  }

  async start(): Promise<void> {
    const { pingUs } = this.#pace;
    this.#stopPinging = every(this.link.host, pingUs, () => {
      this.#session.resendOverdue();
      if (this.#session.idle) this.#session.send('ping');
      this.countSilence(pingUs);
    });
    await this.#session.run('ping');
  }

  nowUs(): { lowUs: number; highUs: number } {
    return this.#clock.at(this.link.host.nowUs());
  }

  earliestUs(): number {
    return Math.ceil(this.nowUs().highUs + this.#leadUs);
  }

  async watch(pins: readonly number[]): Promise<void> {
    this.#reader.watch(pins);
    await this.#session.run('watch', [senseMask(pins)]);
    this.#reader.isWatching = true;
  }

  async listen(pin: number | undefined, baud: number): Promise<void> {
    // The change spoils a byte that is under way, which must not count as a framing error.
    this.#reader.console = undefined;
    await this.#session.run('listen', [
      senseMask([pin ?? 0]),
      ...baudValues(baud, this.firmware.model),
    ]);
    if (pin !== undefined) this.#reader.console = { pin, bitUs: 1e6 / baud };
  }

  isHigh(pin: number): boolean {
    return (this.#reader.levels & (1 << pin)) !== 0;
  }

  hold(pin: number, low: boolean): Promise<void> {
    return low ? this.#line(pin).press() : this.#line(pin).release();
  }

  play(pin: number, edgesUs: readonly number[]): void {
    this.#waveforms.add(pin, edgesUs);
  }

  releaseAll(): Promise<void> {
    const released = this.#session.run('release');
    this.#waveforms.clear();
    return released;
  }

  async testRise(pin: number): Promise<Rise | undefined> {
    this.#rises.delete(pin);
    await this.#line(pin).testRise();
    const levels: boolean[] = [];
    const unsubscribe = this.subscribe(({ type }) => {
      if (type === 'seen') levels.push(this.isHigh(pin));
    });
    await this.until(this.seenUs + SLOW_RISE_US).finally(unsubscribe);
    const quick = this.#rises.get(pin);
    if (quick === undefined) return undefined;
    if (quick && levels.every(Boolean)) return 'present';
    // A line that nothing pulls up stays low, or wanders.
    const firstHigh = levels.indexOf(true);
    return firstHigh >= 0 && levels.lastIndexOf(false) < firstHigh ? 'slow' : 'absent';
  }

  protected async letGo(): Promise<void> {
    this.#reader.console = undefined;
    // If this never arrives, the probe lets go by itself once the pings have stopped.
    await this.link.waitFor(this.#session.send('stop'), STOP_WAIT_US, true);
    this.#stopPinging?.();
    // johnny-five keeps every board for ever, and with it every component.
    this.#board.register.length = 0;
  }

  #line(pin: number): OpenDrain {
    const line =
      this.#lines.get(pin) ?? new OpenDrain({ board: this.#board, pin, session: this.#session });
    this.#lines.set(pin, line);
    return line;
  }

  #take(report: Report, sentUs: number | undefined): void {
    const receivedUs = this.link.host.nowUs();
    this.#reader.read(report);
    this.#clock.add(this.#reader.us, sentUs, receivedUs);
    const seenUs = this.#reader.us - POLLED_LAG_US;
    this.#waveforms.review(seenUs);
    this.heard(seenUs, sentUs !== undefined);
  }

  #pass(event: ProbeEvent): void {
    if (event.type === 'played') this.#waveforms.notePlayed(event.pin, event.low, event.us);
    this.emit(event);
  }
}
