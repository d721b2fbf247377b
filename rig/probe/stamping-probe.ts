import type { Board } from 'johnny-five';
import { ClockTracker, RESONATOR_ERROR } from './clock-tracker.ts';
import { every } from './host.ts';
import type { Link } from './link.ts';
import { type Firmware, Probe, type ProbeEvent, type Rise } from './probe.ts';
import { bitTimingValues, type Report, senseMask, waveformValues } from './protocol.ts';
import { POLLED_LAG_US, ReportReader } from './report-reader.ts';
import { Session } from './session.ts';
import { WaveformQueue } from './waveform-queue.ts';

/** Out of step with USB's 16 ms batches, so that some round trips just catch one. */
const PING_PERIOD_US = 21_000;
/** For a waveform to reach the probe, also on a machine that is a little busy. */
const LEAD_US = 15_000;
/** The lead doubles with each waveform that came too late, up to this. */
const LONGEST_LEAD_US = 120_000;
/** How long a line may take to rise through a debouncing capacitor. */
const SLOW_RISE_US = 70_000;
const STOP_WAIT_US = 500_000;

/** A probe with our own firmware, which stamps edges and plays waveforms by its own timer. */
export class StampingProbe extends Probe {
  readonly edgeErrorUs = 100;
  readonly clockError = RESONATOR_ERROR;

  readonly #session: Session;
  readonly #clock = new ClockTracker((ping) => this.emit(ping));
  readonly #rises = new Map<number, boolean>();
  readonly #reader = new ReportReader(
    (event) => this.#pass(event),
    (pin, quick) => this.#rises.set(pin, quick),
  );
  readonly #waveforms = new WaveformQueue(
    (pin, edgesUs) => this.#session.send('play', waveformValues(pin, edgesUs)),
    (unplayed) => {
      this.#leadUs = Math.min(2 * this.#leadUs, LONGEST_LEAD_US);
      this.emit(unplayed);
    },
  );
  #leadUs = LEAD_US;
  #stopPinging?: () => void;

  constructor(link: Link, firmware: Firmware, board: Board) {
    super(link, firmware);
    this.#session = new Session(link, board, (report, sentUs) => this.#take(report, sentUs));
  }

  async start(): Promise<void> {
    await this.#session.start();
    this.#stopPinging = every(this.link.host, PING_PERIOD_US, () => {
      this.#session.resendOverdue();
      if (this.#session.idle) this.#session.send('ping');
      this.countSilence(PING_PERIOD_US);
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
  }

  async listen(pin: number | undefined, baud: number): Promise<void> {
    // The change spoils a byte that is under way, which must not count as a framing error.
    this.#reader.console = undefined;
    await this.#session.run('listen', [senseMask([pin ?? 0]), ...bitTimingValues(baud)]);
    if (pin !== undefined) this.#reader.console = { pin, bitUs: 1e6 / baud };
  }

  isHigh(pin: number): boolean {
    return (this.#reader.levels & (1 << pin)) !== 0;
  }

  hold(pin: number, low: boolean): Promise<void> {
    return this.#session.run('hold', [pin, Number(low)]);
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
    await this.#session.run('test-rise', [pin]);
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
