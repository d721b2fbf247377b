import type { Random } from '../common/random.ts';
import { pressedButtons, type Wiring } from '../probe/wiring.ts';
import { hasUsbChip } from '../profile/console.ts';
import type { Profile } from '../profile/profile.ts';
import { sensedSignals } from '../profile/signal.ts';
import type { Drive } from '../simulator/wires.ts';
import type { WireFault } from './faults.ts';
import type { ProbeBoard } from './probe-board.ts';

/** The board's RST, among the pin numbers of a sketch. */
export const RESET_PIN = -1;

/** A pin that feeds a red LED through 220 Ω. */
const SAGGING_VOLTS = 2.85;
/** The board's 13 kΩ pull-up charges 100 pF of wire, or a 100 nF capacitor. */
const [RISE_US, SLOW_RISE_US] = [3.1, 3100];
/** The board's own threshold is lower than the probe's, and is reached in half the time. */
const BOARD_SHARE_OF_RISE = 0.5;
/** A sense pin's 1 MΩ drains the same 100 pF. */
const DRAIN_US = 10;
/** Or fills it, for an output that is on when it is low. */
const FILL_US = 240;
const HUM_PERIOD_US = 20_000;
const HUM_STEP_US = 1000;
/** The longest stay at one level: of a pin with nothing on it, and of a loose wire beside a busy one. */
const [UNUSED_NOISE_US, CHATTER_US] = [200_000, 400];

/** One pin of the probe and what hangs on it. */
interface Line {
  pin: number;
  /** Where its wire ends. */
  boardPin?: number;
  /** Where its wire goes back to, once it has come off. */
  fellFrom?: number;
  /** Where its 1 MΩ takes it while nothing drives it. */
  restsAt?: 'low' | 'high';
  noisy: boolean;
  highVolts: number;
  riseUs: number;
  /** What sets its level now. */
  source?: Drive;
  /** Counts the changes of `source`, so that a rise that was cut short never ends. */
  changes: number;
}

/** The wires between the probe and the board. */
export class Circuit {
  readonly #probe: ProbeBoard;
  readonly #supplyVolts: number;
  readonly #boardVolts: number;
  /** The board's pins that have a pull-up of the lab's, or of its USB chip's. */
  readonly #pulledUp: number[];
  readonly #random: Random;
  readonly #onGround: (boardPin: number, grounded: boolean) => void;
  readonly #lines = new Map<number, Line>();
  readonly #lineAt = new Map<number, Line>();
  readonly #boardDrives = new Map<number, Drive>();
  /** The board's pins that the probe holds low. */
  readonly #grounded = new Set<number>();
  #commonGround = true;
  #powered = true;
  #isResetPressed = false;

  constructor(
    probe: ProbeBoard,
    { profile, wiring, random }: { profile: Profile; wiring: Wiring; random: Random },
    onGround: (boardPin: number, grounded: boolean) => void,
  ) {
    this.#probe = probe;
    this.#supplyVolts = wiring.probe.supplyVolts;
    this.#boardVolts = profile.board.supplyVolts;
    const txPin = profile.board.pins[profile.board.uart.tx] ?? 0;
    this.#pulledUp = pressedButtons(profile)
      .filter(({ pull }) => pull === 'external')
      .map(({ pinNumber }) => pinNumber);
    if (hasUsbChip(profile.board)) this.#pulledUp.push(txPin);
    this.#random = random;
    this.#onGround = onGround;
    const wire = (
      pin: number | undefined,
      boardPin: number | undefined,
      restsAt?: Line['restsAt'],
    ): void => {
      if (pin === undefined) return;
      const line = {
        pin,
        restsAt,
        noisy: false,
        highVolts: this.#boardVolts,
        riseUs: RISE_US,
        changes: 0,
      };
      this.#lines.set(pin, line);
      // A line that nothing drives or drains keeps whatever charge it has.
      probe.setVolts(pin, restsAt === 'low' ? 0 : this.#boardVolts);
      this.#connect(line, boardPin);
    };
    sensedSignals(profile).forEach(({ pinNumber, active }, n) =>
      wire(wiring.outputs[n], pinNumber, active === 'high' ? 'low' : 'high'),
    );
    pressedButtons(profile).forEach(({ pinNumber }, n) => wire(wiring.buttons[n], pinNumber));
    wire(wiring.console, txPin, 'low');
    wire(wiring.reset, RESET_PIN);
    for (const pin of [...wiring.probe.lines, ...wiring.probe.senses])
      if (!this.#lines.has(pin)) this.#noise(pin, UNUSED_NOISE_US);
  }

  probeChanged(pin: number): void {
    this.#settle(this.#lines.get(pin));
  }

  boardChanged(boardPin: number, drive: Drive): void {
    this.#boardDrives.set(boardPin, drive);
    this.#settle(this.#lineAt.get(boardPin));
  }

  /** Brings a fault about, or ends it. */
  apply(fault: WireFault, isOn: boolean): void {
    const line = 'pin' in fault ? this.#lines.get(fault.pin) : undefined;
    const other = 'otherPin' in fault ? this.#lines.get(fault.otherPin) : undefined;
    if (fault.kind === 'no-power') this.#powered = !isOn;
    if (fault.kind === 'no-gnd') {
      this.#commonGround = !isOn;
      this.#hum();
    }
    if (fault.kind === 'reset') {
      this.#isResetPressed = isOn;
      const wire = this.#lineAt.get(RESET_PIN);
      this.#ground(RESET_PIN, wire !== undefined && this.#probe.driveOf(wire.pin) === 'low');
    }
    if (line && fault.kind === 'marginal-high')
      line.highVolts = isOn ? SAGGING_VOLTS : this.#boardVolts;
    if (line && fault.kind === 'slow-rise') line.riseUs = isOn ? SLOW_RISE_US : RISE_US;
    if (line && (fault.kind === 'missing' || fault.kind === 'chatter')) {
      line.fellFrom = line.boardPin ?? line.fellFrom;
      this.#connect(line, isOn ? undefined : line.fellFrom);
    }
    if (line && fault.kind === 'chatter') {
      line.noisy = isOn;
      this.#noise(line.pin, CHATTER_US);
    }
    if (line && other) {
      const [first, second] = [line.boardPin, other.boardPin];
      this.#connect(other, undefined);
      this.#connect(line, second);
      this.#connect(other, first);
    }
    for (const each of this.#lines.values()) {
      each.source = undefined;
      this.#settle(each);
    }
  }

  #connect(line: Line, boardPin: number | undefined): void {
    if (line.boardPin !== undefined) {
      this.#lineAt.delete(line.boardPin);
      this.#ground(line.boardPin, false);
    }
    line.boardPin = boardPin;
    if (boardPin !== undefined) this.#lineAt.set(boardPin, line);
  }

  #boardDrive({ boardPin }: Line): Drive {
    if (boardPin === undefined) return 'floating';
    // With no supply, a pin's protection diode holds it near ground.
    if (!this.#powered || (boardPin === RESET_PIN && this.#isResetPressed)) return 'low';
    const drive = this.#boardDrives.get(boardPin) ?? 'floating';
    const isPulledUp = boardPin === RESET_PIN || this.#pulledUp.includes(boardPin);
    return isPulledUp && drive !== 'low' && drive !== 'high' ? 'pull-up' : drive;
  }

  #settle(line: Line | undefined): void {
    if (!line || line.noisy) return;
    const { pin, boardPin } = line;
    if (!this.#commonGround) return this.#ground(boardPin, false);
    const held = this.#probe.driveOf(pin) === 'low';
    const source = held ? 'low' : this.#boardDrive(line);
    if (source !== line.source) {
      line.source = source;
      line.changes++;
      const reach = (volts: number) => (): void => this.#probe.setVolts(pin, volts);
      if (source === 'pull-up') this.#after(line, line.riseUs, reach(line.highVolts));
      else if (source !== 'floating') reach(source === 'high' ? line.highVolts : 0)();
      else if (line.restsAt === 'low') this.#after(line, DRAIN_US, reach(0));
      else if (line.restsAt)
        this.#after(line, FILL_US, reach(this.#powered ? this.#boardVolts : 0));
    }
    if (source !== 'pull-up') this.#ground(boardPin, held);
    else this.#after(line, line.riseUs * BOARD_SHARE_OF_RISE, () => this.#ground(boardPin, false));
  }

  #after(line: Line, delayUs: number, action: () => void): void {
    const { changes } = line;
    this.#probe.at(this.#probe.nowUs + delayUs, () => changes === line.changes && action());
  }

  #ground(boardPin: number | undefined, isHeld: boolean): void {
    const grounded = isHeld || (boardPin === RESET_PIN && this.#isResetPressed);
    if (boardPin === undefined || this.#grounded.has(boardPin) === grounded) return;
    this.#grounded[grounded ? 'add' : 'delete'](boardPin);
    this.#onGround(boardPin, grounded);
  }

  #noise(pin: number, longestUs: number, high = true): void {
    if (this.#lines.get(pin)?.noisy === false) return;
    this.#probe.setVolts(pin, high ? this.#supplyVolts : 0);
    const stayUs = this.#random.between(longestUs / 10, longestUs);
    this.#probe.at(this.#probe.nowUs + stayUs, () => this.#noise(pin, longestUs, !high));
  }

  /** With no common ground the whole board swings with the mains, as the probe sees it. */
  #hum(): void {
    if (this.#commonGround) return;
    const swing = Math.sin((2 * Math.PI * this.#probe.nowUs) / HUM_PERIOD_US);
    for (const line of this.#lineAt.values()) {
      line.changes++;
      this.#probe.setVolts(line.pin, (this.#supplyVolts / 2) * (1 + swing));
    }
    this.#probe.at(this.#probe.nowUs + HUM_STEP_US, () => this.#hum());
  }
}
