// An upload goes by USB, and the probe sees only the wires. Nothing but this ties the two together.
import type { SerialBenchOptions } from '../bench/serial-bench.ts';
import { RigError } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { printable } from '../common/text.ts';
import { connectProbe } from '../probe/connect.ts';
import type { ProbeModel } from '../probe/model.ts';
import type { Probe } from '../probe/probe.ts';
import { pressedButtons, usesBoardPort, type Wiring, wiringOf } from '../probe/wiring.ts';
import { hasUsbChip } from '../profile/console.ts';
import type { Profile } from '../profile/profile.ts';

const HOLD_US = 20_000;
/** A waveform is sent this early, so that a busy computer does not lose it. */
const NOTICE_US = 200_000;
/** Longer than any bootloader waits, since a second reset in that time strands a board there. */
const SETTLE_US = 1e6;
/** Time for a computer to notice that a USB device has gone. */
const UNPLUG_US = 1e6;
/** Time for a sketch to start, and to set its pull-ups. */
const START_US = 2e6;
const LOOK_EVERY_US = 100_000;
/** An upload restarts a board twice, and each time TX falls, and may glitch as it wakes. */
const MOST_BREAKS = 4;

/**
 * Watches the wires through an upload. A board that takes one restarts, and so lets go of TX and of its
 * pull-ups for a time. Where the wires have not shown that, holding RST must take the port away.
 */
export class UploadWitness {
  readonly #probe: Probe;
  readonly #profile: Profile;
  readonly #wiring: Wiring;
  /** What each line that is watched has shown: a HIGH or a pull-up, or none. */
  readonly #seen = new Map<number, Set<boolean>>();
  /** Console bytes with no stop bit. */
  #breaks = 0;
  #isWatching = true;
  #watching?: Promise<void>;

  private constructor(probe: Probe, profile: Profile, wiring: Wiring) {
    this.#probe = probe;
    this.#profile = profile;
    this.#wiring = wiring;
  }

  static async start(options: SerialBenchOptions): Promise<UploadWitness> {
    const { profile, wiring, console } = options;
    const hasPort = console !== undefined || usesBoardPort(profile);
    const wiringFor = (model: ProbeModel): Wiring =>
      wiring?.(model, hasPort) ?? wiringOf(profile, model, hasPort ? { console: null } : {});
    const probe = await connectProbe({ ...options, resetPin: (model) => wiringFor(model).reset });
    const witness = new UploadWitness(probe, profile, wiringFor(probe.firmware.model));
    await witness.#listen().catch(async (error: unknown) => {
      await probe.close();
      throw error;
    });
    return witness;
  }

  /**
   * Resets the board a second time while its bootloader waits, which keeps it there, with a USB port
   * that no sketch can take away. False on a bench with no reset wire.
   */
  async holdInBootloader(): Promise<boolean> {
    const [probe, pin] = [this.#probe, this.#wiring.reset];
    if (pin === undefined) return false;
    const firstUs = probe.earliestUs() + NOTICE_US;
    const secondUs = firstUs + (this.#profile.board.bootloaderMs * 1000) / 2;
    probe.play(pin, [firstUs, firstUs + HOLD_US, secondUs, secondUs + HOLD_US]);
    await probe.until(secondUs + HOLD_US + NOTICE_US);
    // That restart was the rig's own.
    this.#seen.clear();
    this.#breaks = 0;
    return true;
  }

  /**
   * Rejects if the wired board is another than the one on `port`. Resolves with a note if nothing
   * on this bench can tell. `isListed` says whether that port is there now.
   */
  async confirm(port: string, isListed: () => Promise<boolean>): Promise<string | undefined> {
    const probe = this.#probe;
    const hasRestarted = (): boolean =>
      (this.#breaks > 0 && this.#breaks <= MOST_BREAKS) ||
      [...this.#seen.values()].some(({ size }) => size > 1);
    await probe.until(probe.seenUs + START_US, hasRestarted);
    await this.#stopWatching();
    if (hasRestarted()) return undefined;
    const ranOn = [...this.#seen.values()].some((levels) => levels.has(true));
    const isWired = (await this.#resetTakes(isListed)) ?? (ranOn ? false : undefined);
    if (isWired) return undefined;
    if (isWired === undefined)
      return `No wire could show that the board on ${printable(port)}, which was flashed, is the one that is wired. ${hasUsbChip(this.#profile.board) ? 'A button with a pull-up' : 'A reset wire'} would.`;
    throw new RigError(
      `The sketch went to the board on ${printable(port)}, and that is not the one on the probe's wires, which ran on through the upload. Plug in the wired board's USB cable, and name it in a bench file.`,
    );
  }

  async close(): Promise<void> {
    await this.#stopWatching();
    await this.#probe.close();
  }

  async #listen(): Promise<void> {
    const [probe, { console }] = [this.#probe, this.#wiring];
    // An Uno's USB chip holds TX high, and keeps its port, through any restart.
    if (console !== undefined && !hasUsbChip(this.#profile.board)) {
      await probe.listen(console, this.#profile.console?.baud ?? 115200);
      probe.subscribe((event) => {
        if (event.type === 'seen' && probe.isHigh(console)) this.#note(console, true);
        // A board that prints at a wrong rate gives such bytes by the dozen, and a restart a few.
        if (event.type === 'byte' && !event.framed) this.#breaks++;
      });
    }
    await this.#look();
    this.#watching = this.#keepLooking();
  }

  async #keepLooking(): Promise<void> {
    try {
      while (this.#isWatching) await this.#look();
    } catch (error) {
      // Whatever asks the probe next is told of its loss.
      logError('watching an upload', error);
    }
  }

  /** A pin that the board reads as it boots is left alone. */
  async #look(): Promise<void> {
    const probe = this.#probe;
    for (const [index, { pin }] of pressedButtons(this.#profile).entries()) {
      const line = this.#wiring.buttons[index];
      if (line === undefined || this.#profile.board.bootPins.includes(pin)) continue;
      const rise = await probe.testRise(line);
      if (rise) this.#note(line, rise !== 'absent');
    }
    await probe.until(probe.seenUs + LOOK_EVERY_US);
  }

  #note(pin: number, level: boolean): void {
    this.#seen.set(pin, (this.#seen.get(pin) ?? new Set<boolean>()).add(level));
  }

  async #stopWatching(): Promise<void> {
    this.#isWatching = false;
    await this.#watching;
  }

  /** Undefined with no reset wire, or no port to lose. */
  async #resetTakes(isListed: () => Promise<boolean>): Promise<boolean | undefined> {
    const [probe, pin] = [this.#probe, this.#wiring.reset];
    if (pin === undefined || hasUsbChip(this.#profile.board) || !(await isListed()))
      return undefined;
    await probe.hold(pin, true);
    await probe.until(probe.seenUs + UNPLUG_US);
    const isGone = !(await isListed());
    await probe.hold(pin, false);
    await probe.until(probe.seenUs + SETTLE_US);
    return isGone || (probe.isHigh(pin) ? false : undefined);
  }
}
