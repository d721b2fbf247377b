import { usart0Config } from 'avr8js';
import type { Core, Interrupt } from './core.ts';

const { UCSRA, UCSRB, UBRRL, UDR } = usart0Config;
const [RXC, TXC, UDRE, DOR, U2X] = [0x80, 0x40, 0x20, 0x08, 0x02];
const [RXEN, TXEN] = [0x10, 0x08];
const BITS_PER_BYTE = 10;
/** Two bytes in the buffer and one in the shift register. */
const RECEIVE_CAPACITY = 3;

/** Each enable bit of UCSRB lies where its flag lies in UCSRA. */
function interrupt(address: number, mask: number, constant: boolean): Interrupt {
  return {
    address,
    flagRegister: UCSRA,
    flagMask: mask,
    enableRegister: UCSRB,
    enableMask: mask,
    constant,
  };
}

const RECEIVED = interrupt(usart0Config.rxCompleteInterrupt, RXC, true);
const EMPTY = interrupt(usart0Config.dataRegisterEmptyInterrupt, UDRE, true);
const SENT = interrupt(usart0Config.txCompleteInterrupt, TXC, false);

/**
 * The serial port to the host, in 8N1. Unlike that of avr8js it has the chip's buffers, which decide
 * whether a byte is lost while interrupts are off.
 */
export class Usart {
  readonly #core: Core;
  readonly #onSent: (byte: number) => void;
  readonly #received: number[] = [];
  /** The byte on the wire, then the one in UDR. */
  readonly #sending: number[] = [];

  constructor(core: Core, onSent: (byte: number) => void) {
    this.#core = core;
    this.#onSent = onSent;
    core.data[UCSRA] = UDRE;
    core.writeHooks[UCSRA] = (value, old) => {
      core.data[UCSRA] = (old & ~U2X) | (value & U2X);
      core.clearInterruptByFlag(SENT, value);
      return true;
    };
    core.writeHooks[UCSRB] = (value) => {
      for (const each of [RECEIVED, EMPTY, SENT]) core.updateInterruptEnable(each, value);
    };
    core.writeHooks[UDR] = (value) => {
      this.#write(value);
      return true;
    };
    core.readHooks[UDR] = () => this.#read();
  }

  /** Undefined while the port is off. */
  get activeByteCycles(): number | undefined {
    return this.#has(UCSRB, RXEN | TXEN) ? this.#byteCycles : undefined;
  }

  /** A whole byte has arrived. Returns false if it overran the buffer. */
  receive(byte: number): boolean {
    if (!this.#has(UCSRB, RXEN)) return true;
    const overrun = this.#received.length === RECEIVE_CAPACITY;
    if (overrun) {
      this.#received.pop();
      this.#core.data[UCSRA] = (this.#core.data[UCSRA] ?? 0) | DOR;
    }
    this.#received.push(byte);
    this.#core.setInterruptFlag(RECEIVED);
    this.#core.disturb();
    return !overrun;
  }

  #has(register: number, mask: number): boolean {
    return ((this.#core.data[register] ?? 0) & mask) !== 0;
  }

  get #byteCycles(): number {
    const divisor = this.#core.dataView.getUint16(UBRRL, true) + 1;
    return divisor * (this.#has(UCSRA, U2X) ? 8 : 16) * BITS_PER_BYTE;
  }

  #read(): number {
    const byte = this.#received.shift() ?? 0;
    if (this.#received.length === 0) this.#core.clearInterrupt(RECEIVED);
    this.#core.data[UCSRA] = (this.#core.data[UCSRA] ?? 0) & ~DOR;
    this.#core.disturb();
    return byte;
  }

  #write(byte: number): void {
    if (!this.#has(UCSRB, TXEN) || !this.#has(UCSRA, UDRE)) return;
    if (this.#sending.push(byte) === 1) this.#core.addClockEvent(this.#finish, this.#byteCycles);
    else this.#core.clearInterrupt(EMPTY);
  }

  readonly #finish = (): void => {
    this.#onSent(this.#sending.shift() ?? 0);
    if (this.#sending.length === 0) return this.#core.setInterruptFlag(SENT);
    this.#core.addClockEvent(this.#finish, this.#byteCycles);
    this.#core.setInterruptFlag(EMPTY);
  };
}
