import type { Board } from 'johnny-five';
import { RigError } from '../common/errors.ts';
import { every } from './host.ts';
import type { ProbeLink } from './link.ts';
import { channelOf } from './model.ts';
import { type Firmware, Probe } from './probe.ts';
import { StockInputs } from './stock-inputs.ts';
import { StockRounds } from './stock-rounds.ts';

const [INPUT, OUTPUT] = [0, 1] as const;
/** A round's answers take two fifths of this on the wire. */
const ROUND_PERIOD_US = 8000;
const LEAD_US = 5000;
/** A waveform is dropped if its first edge is this late, and reported if another one is. */
const LATE_US = 8000;
const RELEASE_WAIT_US = 500_000;

/**
 * A probe that runs StandardFirmata. Its pins are only ever switched between INPUT and OUTPUT, with
 * the output latch at the 0 that it boots with: any write, or PULLUP, could put 5 V on a line.
 */
export class StockProbe extends Probe {
  readonly edgeErrorUs = 15_000;
  /** The host's crystal. */
  readonly clockError = 0.0002;

  readonly #board: Board;
  readonly #rounds: StockRounds;
  readonly #inputs: StockInputs;
  /** The reset line comes last, so that the board boots with its buttons released. */
  readonly #releaseOrder: number[];
  readonly #resetPin?: number;
  readonly #low = new Set<number>();
  readonly #waveforms = new Set<() => void>();
  #stopRounds?: () => void;

  constructor(link: ProbeLink, firmware: Firmware, board: Board, resetPin?: number) {
    super(link, firmware);
    this.#board = board;
    this.#resetPin = resetPin;
    const { lines, senses, resetPin: usualPin } = firmware.model;
    const last = resetPin ?? channelOf(firmware.model, usualPin);
    this.#releaseOrder = [...lines, ...senses].sort(
      (a, b) => Number(a === last) - Number(b === last),
    );
    this.#rounds = new StockRounds(link, board, () => this.heard(this.#inputs.seenUs, true));
    this.#inputs = new StockInputs(link, this.#rounds, (event) => this.emit(event));
  }

  async start(): Promise<void> {
    this.#stopRounds = every(this.link.host, ROUND_PERIOD_US, () => {
      this.#rounds.ask();
      this.countSilence(ROUND_PERIOD_US);
    });
    const others = this.#releaseOrder.filter((pin) => pin !== this.#resetPin);
    await Promise.all(others.map((pin) => this.hold(pin, false)));
    if (this.#resetPin === undefined) return;
    // Opening the port need not have rebooted the probe, and only INPUT clears a latch left at 1.
    let mode: number | undefined | null = null;
    this.#rounds.askMode(this.#resetPin, (found) => (mode = found));
    await this.link.until(() => mode !== null);
    if (mode === OUTPUT) this.#low.add(this.#resetPin);
    else await this.hold(this.#resetPin, false);
  }

  nowUs(): { lowUs: number; highUs: number } {
    const us = this.link.host.nowUs();
    return { lowUs: us, highUs: us };
  }

  earliestUs(): number {
    return Math.ceil(this.link.host.nowUs() + LEAD_US);
  }

  async watch(pins: readonly number[]): Promise<void> {
    this.#inputs.watch(pins);
    await this.until(this.earliestUs());
  }

  async listen(pin: number | undefined): Promise<void> {
    if (pin === undefined) return;
    throw new RigError(
      `The probe on ${this.link.path} runs StandardFirmata, which cannot hear the console. Put the probe firmware on it with \`simon-rig flash\`, or name a USB serial adapter with --console.`,
    );
  }

  isHigh(pin: number): boolean {
    return this.#inputs.isHigh(pin);
  }

  hold(pin: number, low: boolean): Promise<void> {
    return this.link.until(this.#set(pin, low));
  }

  play(pin: number, edgesUs: readonly number[]): void {
    const { host } = this.link;
    let cancelTimer = (): void => undefined;
    const giveUp = (): void => {
      cancelTimer();
      this.#waveforms.delete(giveUp);
      this.emit({ type: 'unplayed', pin, us: edgesUs[0] ?? 0, endUs: edgesUs.at(-1) ?? 0 });
    };
    const playFrom = (index: number): void => {
      const dueUs = edgesUs[index];
      if (dueUs === undefined) return void this.#waveforms.delete(giveUp);
      const waitUs = dueUs - host.nowUs();
      if (waitUs > 0) return void (cancelTimer = host.after(waitUs, () => playFrom(index), true));
      if (waitUs >= -LATE_US) {
        this.#set(pin, index % 2 === 0);
        return playFrom(index + 1);
      }
      if (index % 2 === 1) this.#set(pin, false);
      giveUp();
    };
    this.#waveforms.add(giveUp);
    playFrom(0);
  }

  releaseAll(): Promise<void> {
    return this.link.until(this.#release());
  }

  /** USB is a thousand times too slow to time a pull-up. */
  async testRise(): Promise<undefined> {
    return undefined;
  }

  protected async letGo(): Promise<void> {
    await this.link.waitFor(this.#release(), RELEASE_WAIT_US, true);
    this.#stopRounds?.();
  }

  /** Every line, since after a restart the probe holds them low whatever it was told before. */
  #release(): () => boolean {
    for (const giveUp of this.#waveforms) giveUp();
    const released = this.#releaseOrder.map((pin) => this.#set(pin, false));
    return () => released.every((done) => done());
  }

  /** Returns a test of whether the probe has confirmed it. */
  #set(pin: number, low: boolean): () => boolean {
    const mode = low ? OUTPUT : INPUT;
    const us = this.link.host.nowUs();
    const changes = low !== this.#low.has(pin);
    if (low) this.#low.add(pin);
    else this.#low.delete(pin);
    let done = false;
    const check = (found: number | undefined): void => {
      const endUs = this.link.host.nowUs();
      if (found !== mode) {
        // The command or its answer was damaged.
        this.emit({ type: 'unplayed', pin, us, endUs });
        if (low === this.#low.has(pin)) return send();
      } else if (changes) {
        this.emit({ type: 'played', pin, low, us: (us + endUs) / 2, errorUs: (endUs - us) / 2 });
      }
      done = true;
    };
    const send = (): void => {
      this.#board.pinMode(pin, mode);
      this.#rounds.askMode(pin, check);
    };
    // A probe that has been given up is only ever told to let go.
    if (!low || !this.link.failure) send();
    return () => done;
  }
}
