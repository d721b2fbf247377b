import { UnheardLines } from '../unheard.ts';
import { byteUsAt, type PortName } from '../wires.ts';
import type { Context } from './context.ts';
import { Halt } from './halt.ts';
import { Receiver } from './receiver.ts';

const USB_BUFFER_BYTES = 256;
const USB_PACKET_BYTES = 64;
const RECEIVE_BUFFER_BYTES = 256;
const BEGIN_REPORTS = 4;
const PORT_WAIT_US = 1_000_000;
/** A longer gap between two polls of a port ends the wait for it. */
const POLL_GAP_US = 1_100_000;

/** Serial1, or USB `Serial`. */
export class Port {
  readonly unheard: UnheardLines;
  readonly receiver: Receiver;
  readonly #context: Context;
  readonly #name: PortName;
  readonly #isUsb: boolean;
  readonly #hasListener: () => boolean;
  readonly #fixedBaud?: number;
  #open: boolean;
  #baud: number;
  #begins = 0;
  #wroteInEntry = 0;
  /** When the last byte that was written will have left. */
  #idleUs = 0;
  #wait = { sinceUs: 0, lastPollUs: -Infinity, reported: false };

  constructor(context: Context, name: PortName, hasListener: () => boolean, fixedBaud?: number) {
    this.#context = context;
    this.#name = name;
    this.#isUsb = name === 'Serial';
    this.#hasListener = hasListener;
    this.#fixedBaud = fixedBaud;
    this.#baud = this.#isUsb ? 0 : (fixedBaud ?? 0);
    this.#open = fixedBaud !== undefined || (this.#isUsb && context.core.usbOpenAtBoot);
    this.receiver = new Receiver(RECEIVE_BUFFER_BYTES, this.#isUsb && context.core.usbHoldsSender);
    if (this.#open) this.receiver.open(0, this.#baud);
    this.unheard = new UnheardLines(name, (event) => context.wires.report(event));
  }

  /** 0 until `begin`, and on USB. */
  get baud(): number {
    return this.#baud;
  }

  /** Whether it is open whatever the sketch does, to get past a mistake. */
  get isForced(): boolean {
    return this.#fixedBaud !== undefined;
  }

  /** `isWired`: whether its TX is the console's pin. */
  begin(baud: number, is8N1: boolean, isWired: boolean): void {
    const { clock, wires } = this.#context;
    if (!this.#isUsb && !is8N1) {
      throw new Halt('unsupported', 'Serial1.begin() with a format other than SERIAL_8N1');
    }
    this.#open = true;
    // The UARTs have nothing slower or faster.
    if (!this.#isUsb) this.#baud = this.#fixedBaud ?? Math.min(Math.max(baud, 300), 2_000_000);
    this.receiver.open(clock.nowUs, this.#baud);
    if (this.#begins++ >= BEGIN_REPORTS) return;
    wires.report({
      type: 'serial-begin',
      us: clock.nowUs,
      port: this.#name,
      baud,
      ...(!isWired && { onOtherPins: true }),
      ...this.#context.deed(),
    });
  }

  end(): void {
    this.flush();
    this.#open = false;
    this.receiver.close();
  }

  flush(): void {
    this.#context.clock.passUntil(this.#idleUs);
  }

  /** `if (Serial)`. */
  poll(): boolean {
    const { clock, core, wires } = this.#context;
    if (this.#isUsb) clock.passUntil(clock.nowUs + core.usbPollUs);
    if (this.#open && this.#hasListener()) return true;
    const [us, wait] = [clock.nowUs, this.#wait];
    if (us - wait.lastPollUs > POLL_GAP_US) wait.sinceUs = us;
    wait.lastPollUs = us;
    if (!wait.reported && us - wait.sinceUs >= PORT_WAIT_US) {
      wait.reported = true;
      wires.report({ type: 'port-wait', us, port: this.#name, ...this.#context.place() });
    }
    return false;
  }

  /** A sketch that comes back to `loop()` between two polls is not waiting. */
  endWait(): void {
    this.#wait.lastPollUs = -Infinity;
  }

  /** Blocks until what is left of `bytes` fits in the port's buffer. */
  write(bytes: Uint8Array, isWired: boolean): void {
    const { clock, core, interrupts, wires } = this.#context;
    if (bytes.length === 0) return;
    if (!this.#open && !this.#isUsb && core.mayCrashBeforeBegin) {
      this.#context.note(
        'printing on Serial1 before its begin()',
        'is lost, and may crash the board',
      );
    }
    if (this.#isUsb && interrupts.inHandler) this.#writeInHandler(bytes.length);
    if (!this.#open || !isWired || !this.#hasListener()) {
      this.unheard.push(bytes, clock.nowUs);
      return;
    }
    if (this.#isUsb && wires.waitUs)
      clock.passUntil(clock.nowUs + wires.waitUs(clock.nowUs, 'usb'));
    const byteUs = byteUsAt(this.#baud);
    const startUs = Math.max(clock.nowUs, this.#idleUs);
    this.#idleUs = startUs + bytes.length * byteUs;
    wires.transmit(startUs, this.#name, bytes, this.#baud, this.#context.deed());
    this.#context.syncSoon();
    const bufferBytes = this.#isUsb ? USB_BUFFER_BYTES : core.uartBufferBytes;
    clock.passUntil(this.#idleUs - (bufferBytes + 1) * byteUs);
  }

  /** A packet leaves by an interrupt of its own, so a handler can send one and no second. */
  #writeInHandler(count: number): void {
    const { interrupts } = this.#context;
    const mustWait = this.#wroteInEntry === interrupts.entries || count > USB_PACKET_BYTES;
    this.#wroteInEntry = interrupts.entries;
    if (this.#hasListener() && mustWait) interrupts.forbid('printing on Serial', 'waits for USB');
    this.#context.note(
      'printing on Serial in an interrupt handler',
      'may crash the board when a computer listens',
    );
  }
}
