import type { Random } from '../common/random.ts';
import type { Profile } from '../profile/profile.ts';
import { signalsOf } from '../profile/signal.ts';
import type { Program } from '../simulator/program.ts';
import { runSketch } from '../simulator/run.ts';
import type { Drive, Wires } from '../simulator/wires.ts';
import { RESET_PIN } from './circuit.ts';
import { serialEdges } from './serial-waveform.ts';
import type { BoardState, TruthEvent } from './truth.ts';
import type { Uno } from './uno/uno.ts';

/** While the probe is busy, the sketch learns of its presses this often. */
const SYNC_US = 10;
/** The pulse that TX gives as the bootloader takes it over, which reads as a junk byte. */
const GLITCH = { afterUs: 1000, shortestUs: 6, longestUs: 70 };

export interface BoardOptions {
  program: Program;
  profile: Profile;
  random: Random;
  onDrive(pin: number, drive: Drive): void;
  onUsb(bytes: Uint8Array): void;
  record(event: TruthEvent): void;
}

/** The board under test: its reset, its bootloader and its sketch, on the probe's time line. */
export class Board {
  readonly #uno: Uno;
  readonly #options: BoardOptions;
  readonly #txPin: number;
  readonly #drives = new Map<number, Drive>();
  readonly #grounded = new Map<number, boolean>();
  #inputsChanged = false;
  #state: BoardState = 'off';
  /** Counts the resets, each of which cancels what was under way. */
  #life = 0;
  #secondReset = false;

  constructor(uno: Uno, options: BoardOptions) {
    this.#uno = uno;
    this.#options = options;
    const { pins, serial1Pins } = options.profile.board;
    this.#txPin = pins[serial1Pins.tx] ?? 0;
  }

  powerUp(): void {
    this.#boot();
  }

  powerDown(): void {
    this.#stop('off');
  }

  /** A reset that does not come through the pin. */
  restart(): void {
    this.ground(RESET_PIN, true);
    this.ground(RESET_PIN, false);
  }

  ground(pin: number, grounded: boolean): void {
    if (pin !== RESET_PIN) {
      this.#grounded.set(pin, grounded);
      this.#inputsChanged = true;
    } else if (this.#state !== 'off') {
      if (grounded) this.#stop('reset');
      else this.#boot();
    }
  }

  /** Lets the probe and the board run together until `isOver`. */
  run(isOver: () => boolean): void {
    const uno = this.#uno;
    while (!isOver()) {
      if (this.#state === 'running') this.#runSketch(isOver);
      else uno.runUntil(this.#nextSyncUs());
    }
  }

  #nextSyncUs(): number {
    return Math.max(this.#uno.quietUntilUs, this.#uno.nowUs + SYNC_US);
  }

  #enter(state: BoardState): void {
    this.#state = state;
    this.#options.record({ type: 'board', us: this.#uno.nowUs, state });
  }

  #stop(state: 'off' | 'reset'): void {
    this.#secondReset = this.#state === 'bootloader' && this.#options.profile.board.resetPin;
    this.#life++;
    this.#enter(state);
    for (const pin of this.#drives.keys()) this.#drive(pin, 'floating');
  }

  #boot(): void {
    const { profile, random } = this.#options;
    const { bootPins, pins, bootloaderMs } = profile.board;
    const startUs = this.#uno.nowUs;
    const strapped = bootPins.some((name) => this.#grounded.get(pins[name] ?? RESET_PIN));
    this.#enter(strapped || this.#secondReset ? 'stranded' : 'bootloader');
    this.#drive(this.#txPin, 'high');
    const glitchUs = startUs + GLITCH.afterUs;
    this.#at(glitchUs, () => this.#drive(this.#txPin, 'low'));
    this.#at(glitchUs + random.between(GLITCH.shortestUs, GLITCH.longestUs), () =>
      this.#drive(this.#txPin, 'high'),
    );
    if (this.#state === 'bootloader')
      this.#at(startUs + bootloaderMs * 1000, () => this.#enter('running'));
  }

  #at(us: number, action: () => void): void {
    const life = this.#life;
    this.#uno.at(us, () => life === this.#life && action());
  }

  #drive(pin: number, drive: Drive): void {
    const wasHigh = this.#drives.get(pin) === 'high';
    this.#drives.set(pin, drive);
    this.#options.onDrive(pin, drive);
    const colour = signalsOf(this.#options.profile, 'output').findIndex(
      ({ pinNumber }) => pinNumber === pin,
    );
    if (colour < 0 || wasHigh === (drive === 'high')) return;
    this.#options.record({ type: 'led', us: this.#uno.nowUs, colour, on: !wasHigh });
  }

  #runSketch(isOver: () => boolean): void {
    const { program, profile, random } = this.#options;
    const [uno, life, startUs] = [this.#uno, this.#life, this.#uno.nowUs];
    /** Brings the probe up to the sketch's time. False if the sketch was reset before it. */
    const reach = (sketchUs: number): boolean => {
      uno.runUntil(startUs + sketchUs);
      return life === this.#life;
    };
    this.#inputsChanged = true;
    const wires: Wires = {
      sync: (nowUs, inputs) => {
        if (!reach(nowUs) || isOver()) return 'stop';
        if (this.#inputsChanged)
          this.#grounded.forEach((grounded, pin) => inputs.ground(pin, grounded));
        this.#inputsChanged = false;
        return this.#nextSyncUs() - startUs;
      },
      drive: (nowUs, pin, drive) => reach(nowUs) && this.#drive(pin, drive),
      transmit: (us, port, bytes, baud) =>
        life === this.#life && this.#transmit(startUs + us, port, bytes, baud),
      report: () => undefined,
    };
    const seed = random.between(0, 2 ** 32 - 1);
    runSketch(program, { seed, usbHost: profile.console?.port === 'Serial' }, wires);
    if (life === this.#life && !isOver()) this.#enter('halted');
  }

  #transmit(us: number, port: 'Serial' | 'Serial1', bytes: Uint8Array, baud: number): void {
    const { profile, record, onUsb } = this.#options;
    const copy = Buffer.from(bytes);
    if (port === profile.console?.port)
      this.#at(us, () => record({ type: 'text', us, text: copy.toString('latin1') }));
    if (port === 'Serial') return this.#at(us, () => onUsb(copy));
    for (const edge of serialEdges(bytes, us, baud)) {
      this.#at(edge.us, () => this.#options.onDrive(this.#txPin, edge.high ? 'high' : 'low'));
    }
  }
}
