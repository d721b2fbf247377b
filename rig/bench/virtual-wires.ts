import { Breadboard } from '../parts/breadboard.ts';
import { FLICKER_GAP_US } from '../parts/flicker.ts';
import type { Board } from '../profile/board.ts';
import { wireBaud } from '../profile/console.ts';
import type { Profile } from '../profile/profile.ts';
import type { Signal } from '../profile/signal.ts';
import { blankEeprom } from '../simulator/eeprom.ts';
import type { SourcePlace } from '../simulator/program.ts';
import { UnheardLines } from '../simulator/unheard.ts';
import {
  byteUsAt,
  type Drive,
  type Inputs,
  type PortName,
  type Pwm,
  type Wires,
} from '../simulator/wires.ts';
import { bytesOf } from '../trace/bytes.ts';
import type { EventOf, SketchEvent, WireEvent } from '../trace/events.ts';
import { LineAssembler } from '../trace/line-assembler.ts';

/** A receiver reads a sender whose rate is this close to its own. */
const BAUD_TOLERANCE = 0.03;
const MOST_FRAMING_REPORTS = 20;
const MOST_REPORTS_PER_OTHER_PIN = 20;

export type VirtualWiring = Pick<Profile, 'signals' | 'console'>;

/** All that lies round a board, from one power-up to the next. It tells what happens on the bench's clock. */
export class VirtualWires {
  readonly parts: Breadboard;

  readonly #wiring: VirtualWiring;
  readonly #emit: (event: WireEvent | SketchEvent) => void;
  readonly #console: LineAssembler;
  readonly #unheard: Record<PortName, UnheardLines>;
  readonly #drives = new Map<number, Drive>();
  readonly #otherPinReports = new Map<number, number>();
  readonly #eeprom = blankEeprom();
  #hasReadEeprom = false;
  #framingReports = 0;
  #inputs?: Inputs;
  /** The bench's time when the sketch's clock reads 0. */
  #bootUs = 0;

  constructor(wiring: VirtualWiring, emit: (event: WireEvent | SketchEvent) => void) {
    this.#wiring = wiring;
    this.#emit = emit;
    this.parts = new Breadboard(wiring.signals, emit);
    this.#console = new LineAssembler(emit);
    this.#unheard = {
      Serial: new UnheardLines('Serial', emit),
      Serial1: new UnheardLines('Serial1', emit),
    };
  }

  /** When `passTo` next has something to do. */
  get dueUs(): number {
    return Math.min(this.parts.dueUs, this.#console.flushDueUs);
  }

  /** Lets the parts act, and gives out what was held back to see what would follow. */
  passTo(benchUs: number): void {
    this.parts.passTo(benchUs);
    this.#silentUntil(benchUs);
  }

  /** Gives out all that is held back, before the power goes. */
  end(benchUs: number): void {
    this.parts.passTo(benchUs + FLICKER_GAP_US);
    this.#silentUntil(Infinity);
  }

  /** Puts a line on the console in the sketch's place. */
  print(benchUs: number, line: string): void {
    this.#console.flush();
    this.#console.push(Buffer.from(`${line}\n`), benchUs, 0);
  }

  /** The board has been reset, and the rest goes on. */
  letGo(benchUs: number): void {
    this.#silentUntil(Infinity);
    this.#drives.clear();
    this.parts.letGo(benchUs);
  }

  /** A sketch has started, or has stopped. */
  connect(inputs: Inputs | undefined): void {
    this.#inputs = inputs;
    this.parts.connect(inputs);
  }

  type(typed: EventOf<'typed'>, board: Board): void {
    const { console } = this.#wiring;
    const startUs = typed.us - this.#bootUs;
    this.#inputs?.receive(
      console?.port ?? 'Serial',
      bytesOf(typed),
      startUs,
      wireBaud(board, console),
    );
  }

  /** For a sketch that starts at this time. */
  forBoot(bootUs: number): Omit<Wires, 'sync'> {
    const { parts } = this;
    this.#bootUs = bootUs;
    return {
      drive: (us, pin, drive, pwm, by) => this.#drive(bootUs + us, pin, drive, pwm, by),
      transmit: (us, port, bytes, baud, by) => this.#transmit(bootUs + us, port, bytes, baud, by),
      report: (event) => this.#emit('us' in event ? { ...event, us: bootUs + event.us } : event),
      ...parts.busesFrom(bootUs),
      eeprom: {
        read: (us, address) => {
          if (!this.#hasReadEeprom) this.#emit({ type: 'eeprom', us: bootUs + us });
          this.#hasReadEeprom = true;
          return this.#eeprom.read(us, address);
        },
        write: this.#eeprom.write,
      },
    };
  }

  /** Whether the pin's own resistor holds a released button at its resting level. */
  isPulled({ pinNumber, active }: Signal): boolean {
    return this.#drives.get(pinNumber) === (active === 'low' ? 'pull-up' : 'pull-down');
  }

  #silentUntil(benchUs: number): void {
    this.#console.silentUntil(benchUs);
    this.#unheard.Serial.silentUntil(benchUs);
    this.#unheard.Serial1.silentUntil(benchUs);
  }

  #drive(us: number, pin: number, drive: Drive, pwm?: Pwm, by?: SourcePlace): void {
    const wasHigh = this.#drives.get(pin) === 'high';
    this.#drives.set(pin, drive);
    this.#silentUntil(us);
    const isHeard = this.parts.drive(us, pin, drive, pwm, by);
    if (!isHeard && wasHigh !== (drive === 'high')) this.#otherPin(us, pin, !wasHigh, by);
  }

  #transmit(us: number, port: PortName, bytes: Uint8Array, baud: number, by?: SourcePlace): void {
    const { console } = this.#wiring;
    const rateFits = baud === 0 || Math.abs(baud / (console?.baud ?? 0) - 1) <= BAUD_TOLERANCE;
    if (port === console?.port && rateFits)
      return this.#console.push(bytes, us, byteUsAt(baud), 0, by);
    this.#unheard[port].push(bytes, us, by);
    if (port !== console?.port || this.#framingReports++ >= MOST_FRAMING_REPORTS) return;
    const shortestPulseUs = Math.round(1e6 / baud);
    this.#emit({ type: 'framing', us: Math.round(us), count: bytes.length, shortestPulseUs });
  }

  #otherPin(us: number, pin: number, high: boolean, by?: SourcePlace): void {
    const reports = this.#otherPinReports.get(pin) ?? 0;
    this.#otherPinReports.set(pin, reports + 1);
    if (reports < MOST_REPORTS_PER_OTHER_PIN)
      this.#emit({ type: 'other-pin', us, pin, high, ...by });
  }
}
