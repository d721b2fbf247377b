import type { Random } from '../common/random.ts';
import { Breadboard } from '../parts/breadboard.ts';
import { hasUsbChip, wireBaud } from '../profile/console.ts';
import type { Profile } from '../profile/profile.ts';
import { type Signal, fittedTo, sensedSignals } from '../profile/signal.ts';
import { blankEeprom } from '../simulator/eeprom.ts';
import type { Program } from '../simulator/program.ts';
import { runSketch } from '../simulator/run.ts';
import { byteUsAt, type Drive, type Pwm, type Wires } from '../simulator/wires.ts';
import { RESET_PIN } from './circuit.ts';
import type { ProbeBoard } from './probe-board.ts';
import { serialEdges } from './serial-waveform.ts';
import type { BoardState, TruthEvent } from './truth.ts';

/** While the probe is busy, the sketch learns of its presses this often. */
const SYNC_US = 10;
/** The pulse that TX gives as the bootloader takes it over, which reads as a junk byte. */
const GLITCH = { afterUs: 1000, shortestUs: 6, longestUs: 70 };

/** Optiboot's three flashes. */
const FLASHES = { edges: 6, apartUs: 62_500 };

export interface EmulatedBoardOptions {
  program: Program;
  profile: Profile;
  random: Random;
  onDrive(pin: number, drive: Drive): void;
  onUsb(bytes: Uint8Array): void;
  hasUsbHost(): boolean;
  record(event: TruthEvent): void;
}

/** The board under test: its reset, its bootloader and its sketch, on the probe's time line. */
export class EmulatedBoard {
  readonly #probe: ProbeBoard;
  readonly #options: EmulatedBoardOptions;
  readonly #txPin: number;
  readonly #drives = new Map<number, Drive>();
  /** The wave that each pin is making by itself. */
  readonly #waves = new Map<number, Pwm>();
  /** The lab's own parts, which nobody sets. */
  readonly #parts: Breadboard;
  readonly #eeprom = blankEeprom();
  readonly #outputs: Signal[];
  readonly #grounded = new Map<number, boolean>();
  #inputsChanged = false;
  /** What has been typed over USB, and has yet to reach the sketch. */
  #typed: number[] = [];
  #state: BoardState = 'off';
  /** Counts the resets, each of which cancels what was under way. */
  #life = 0;
  #staysInBootloader = false;

  constructor(probe: ProbeBoard, options: EmulatedBoardOptions) {
    this.#probe = probe;
    this.#options = options;
    const { board, signals } = options.profile;
    this.#outputs = sensedSignals(options.profile);
    const unsensed = fittedTo(board, signals).filter((signal) => !this.#outputs.includes(signal));
    this.#parts = new Breadboard(unsensed, () => undefined);
    this.#txPin = board.pins[board.uart.tx] ?? 0;
  }

  powerUp(): void {
    this.#boot();
  }

  powerDown(): void {
    this.#stop('off');
  }

  /** A reset that does not come through the pin. With `toBootloader` it waits there for an upload. */
  holdInReset(held: boolean, toBootloader = false): void {
    if (held === (this.#state === 'reset')) return;
    this.ground(RESET_PIN, held);
    this.#staysInBootloader ||= toBootloader;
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

  type(bytes: Uint8Array): void {
    if (this.#state === 'running') this.#typed.push(...bytes);
  }

  /** Lets the probe and the board run together until `isOver`. */
  run(isOver: () => boolean): void {
    const probe = this.#probe;
    while (!isOver()) {
      if (this.#state === 'running') this.#runSketch(isOver);
      else probe.runUntil(this.#nextSyncUs());
    }
  }

  #nextSyncUs(): number {
    return Math.max(this.#probe.quietUntilUs, this.#probe.nowUs + SYNC_US);
  }

  #enter(state: BoardState): void {
    this.#state = state;
    this.#options.record({ type: 'board', us: this.#probe.nowUs, state });
  }

  #stop(state: 'off' | 'reset'): void {
    const { board } = this.#options.profile;
    this.#staysInBootloader = this.#state === 'bootloader' && board.resetPin && !hasUsbChip(board);
    this.#life++;
    this.#enter(state);
    for (const pin of this.#drives.keys()) this.#drive(pin, 'floating');
  }

  #boot(): void {
    const { profile, random } = this.#options;
    const { bootPins, pins, bootloaderMs, flashedPin = '' } = profile.board;
    const startUs = this.#probe.nowUs;
    const strapped = bootPins.some((name) => this.#grounded.get(pins[name] ?? RESET_PIN));
    this.#enter(strapped || this.#staysInBootloader ? 'stranded' : 'bootloader');
    this.#drive(this.#txPin, 'high');
    const [glitchUs, flashed] = [startUs + GLITCH.afterUs, pins[flashedPin]];
    if (flashed !== undefined) this.#flash(flashed, startUs + bootloaderMs * 1000);
    else {
      this.#at(glitchUs, () => this.#drive(this.#txPin, 'low'));
      this.#at(glitchUs + random.between(GLITCH.shortestUs, GLITCH.longestUs), () =>
        this.#drive(this.#txPin, 'high'),
      );
    }
    if (this.#state === 'bootloader')
      this.#at(startUs + bootloaderMs * 1000, () => this.#enter('running'));
  }

  /** The watchdog ends such a bootloader, and so lets go of the pin. */
  #flash(pin: number, endUs: number): void {
    for (let edge = 0; edge <= FLASHES.edges; edge++)
      this.#at(this.#probe.nowUs + edge * FLASHES.apartUs, () =>
        this.#drive(pin, edge % 2 ? 'high' : 'low'),
      );
    this.#at(endUs, () => this.#drive(pin, 'floating'));
  }

  #at(us: number, action: () => void): void {
    const life = this.#life;
    this.#probe.at(us, () => life === this.#life && action());
  }

  #drive(pin: number, drive: Drive): void {
    const before = this.#drives.get(pin);
    this.#drives.set(pin, drive);
    this.#options.onDrive(pin, drive);
    const index = this.#outputs.findIndex(({ pinNumber }) => pinNumber === pin);
    const output = this.#outputs[index];
    if (!output || (before === output.active) === (drive === output.active)) return;
    const [us, on] = [this.#probe.nowUs, drive === output.active];
    this.#options.record({ type: 'led', us, signal: output.name, colour: index, on });
  }

  #driveWave(pin: number, wave: Pwm, startUs: number): void {
    const { highUs, periodUs } = wave;
    const goesOn = (): boolean => this.#waves.get(pin) === wave;
    this.#drive(pin, 'high');
    this.#at(startUs + highUs, () => goesOn() && this.#drive(pin, 'low'));
    this.#at(startUs + periodUs, () => goesOn() && this.#driveWave(pin, wave, startUs + periodUs));
  }

  #sketchDrives(pin: number, drive: Drive, pwm?: Pwm): void {
    this.#parts.drive(this.#probe.nowUs, pin, drive, pwm);
    this.#waves.delete(pin);
    if (!pwm) return this.#drive(pin, drive);
    const wave = { ...pwm };
    this.#waves.set(pin, wave);
    this.#driveWave(pin, wave, this.#probe.nowUs);
  }

  #runSketch(isOver: () => boolean): void {
    const { program, profile, random, hasUsbHost: usbHost } = this.#options;
    const [probe, life, startUs] = [this.#probe, this.#life, this.#probe.nowUs];
    /** Brings the probe up to the sketch's time. False if the sketch was reset before it. */
    const reach = (sketchUs: number): boolean => {
      probe.runUntil(startUs + sketchUs);
      return life === this.#life;
    };
    const baud = wireBaud(profile.board, profile.console);
    let typedUntilUs = 0;
    this.#inputsChanged = true;
    this.#typed = [];
    const parts = this.#parts;
    const wires: Wires = {
      ...parts.busesFrom(startUs),
      eeprom: this.#eeprom,
      sync: (nowUs, inputs) => {
        if (!reach(nowUs) || isOver()) return 'stop';
        if (nowUs === 0) parts.connect(inputs);
        parts.passTo(startUs + nowUs);
        if (this.#inputsChanged)
          this.#grounded.forEach((grounded, pin) => inputs.ground(pin, grounded));
        this.#inputsChanged = false;
        if (this.#typed.length > 0) {
          const fromUs = baud > 0 ? Math.max(nowUs, typedUntilUs) : nowUs;
          typedUntilUs = fromUs + this.#typed.length * byteUsAt(baud);
          inputs.receive('Serial', Uint8Array.from(this.#typed.splice(0)), fromUs, baud);
        }
        return Math.min(this.#nextSyncUs(), parts.dueUs) - startUs;
      },
      drive: (nowUs, pin, drive, pwm) => reach(nowUs) && this.#sketchDrives(pin, drive, pwm),
      transmit: (us, port, bytes, baud) =>
        life === this.#life && this.#transmit(startUs + us, port, bytes, baud),
      report: () => undefined,
    };
    const seed = random.between(0, 2 ** 32 - 1);
    runSketch(program, { seed, usbHost }, wires);
    parts.connect(undefined);
    if (life === this.#life && !isOver()) this.#enter('halted');
  }

  #transmit(us: number, port: 'Serial' | 'Serial1', bytes: Uint8Array, baud: number): void {
    const { profile, record, onUsb } = this.#options;
    const copy = Buffer.from(bytes);
    if (port === profile.console?.port)
      this.#at(us, () => record({ type: 'text', us, text: copy.toString('latin1') }));
    if (port !== profile.board.uart.port) return this.#at(us, () => onUsb(copy));
    for (const edge of serialEdges(bytes, us, baud)) {
      this.#at(edge.us, () => this.#options.onDrive(this.#txPin, edge.high ? 'high' : 'low'));
    }
  }
}
