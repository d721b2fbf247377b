import { usart0Config } from 'avr8js';
import type { Core, Interrupt } from './core.ts';

const { UCSRA, UCSRB, UCSRC, UBRRL, UDR } = usart0Config;
const [RXC, TXC, UDRE, DOR, U2X] = [0x80, 0x40, 0x20, 0x08, 0x02];
const [RXEN, TXEN] = [0x10, 0x08];
const [FORMAT_8N1, USBS, UCPOL] = [0x06, 0x08, 0x01];
export const BITS_PER_BYTE = 10;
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

export interface UsartHooks {
  /** The port is open whatever the program does, and a byte takes this many cycles. */
  fixedByteCycles?: number;
  /** The program has opened the port, or has changed its rate. */
  onOpened?(byteCycles: number): void;
  /** The program has written UBRR. */
  onDivisor?(): void;
  /** A byte begins to leave. With no `byteCycles` the port is closed, and the byte is lost. */
  onSending?(byte: number, byteCycles?: number): void;
  onSent?(byte: number): void;
}

/**
 * The serial port to the host, in 8N1. Unlike that of avr8js it has the chip's buffers, which decide
 * whether a byte is lost while interrupts are off.
 */
export class Usart {
  readonly #core: Core;
  readonly #hooks: UsartHooks;
  readonly #received: number[] = [];
  /** The byte on the wire, then the one in UDR. */
  readonly #sending: number[] = [];
  #isFrozen = false;
  /** When the byte on the wire ends; or, while its clock stands, how long it has left. */
  #endCycles = 0;

  constructor(core: Core, hooks: UsartHooks) {
    this.#core = core;
    this.#hooks = hooks;
    core.data[UCSRC] = FORMAT_8N1;
    core.data[UCSRA] = UDRE;
    core.writeHooks[UCSRA] = (value, old) => {
      core.data[UCSRA] = (old & ~U2X) | (value & U2X);
      core.clearInterruptByFlag(SENT, value);
      if ((value ^ old) & U2X && this.#has(UCSRB, TXEN)) hooks.onOpened?.(this.#ownByteCycles);
      return true;
    };
    core.writeHooks[UCSRB] = (value, old) => {
      for (const each of [RECEIVED, EMPTY, SENT]) core.updateInterruptEnable(each, value);
      if (value & ~old & TXEN) hooks.onOpened?.(this.#ownByteCycles);
    };
    core.writeHooks[UBRRL] = (value) => {
      core.data[UBRRL] = value;
      hooks.onDivisor?.();
      if (this.#has(UCSRB, TXEN)) hooks.onOpened?.(this.#ownByteCycles);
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

  /** To a receiver a second stop bit is only a pause, and there is no clock to have a polarity. */
  get is8N1(): boolean {
    return ((this.#core.data[UCSRC] ?? 0) & ~(USBS | UCPOL)) === FORMAT_8N1;
  }

  /** As in the deeper modes of sleep. */
  freeze(isFrozen: boolean): void {
    if (isFrozen === this.#isFrozen) return;
    this.#isFrozen = isFrozen;
    if (this.#sending.length === 0) return;
    this.#core.clearClockEvent(this.#finish);
    this.#finishIn(this.#endCycles - (isFrozen ? this.#core.cycles : 0));
  }

  /** A whole byte has arrived. Returns false if it overran the buffer. */
  receive(byte: number): boolean {
    if (!this.#has(UCSRB, RXEN) || this.#isFrozen) return true;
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
    return this.#hooks.fixedByteCycles ?? this.#ownByteCycles;
  }

  get #ownByteCycles(): number {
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
    const isOpen = this.#has(UCSRB, TXEN) || this.#hooks.fixedByteCycles !== undefined;
    if (!isOpen) return this.#hooks.onSending?.(byte);
    if (!this.#has(UCSRA, UDRE) || this.#isFrozen) return;
    if (this.#sending.push(byte) === 1) this.#begin();
    else this.#core.clearInterrupt(EMPTY);
  }

  #begin(): void {
    const bits = BITS_PER_BYTE + Number(this.#has(UCSRC, USBS));
    this.#finishIn(Math.round((this.#byteCycles * bits) / BITS_PER_BYTE));
    this.#hooks.onSending?.(this.#sending[0] ?? 0, this.#byteCycles);
  }

  #finishIn(cycles: number): void {
    this.#endCycles = cycles + (this.#isFrozen ? 0 : this.#core.cycles);
    if (!this.#isFrozen) this.#core.addClockEvent(this.#finish, cycles);
  }

  readonly #finish = (): void => {
    const byte = this.#sending.shift() ?? 0;
    this.#hooks.onSent?.(byte);
    if (this.#sending.length === 0) return this.#core.setInterruptFlag(SENT);
    this.#begin();
    this.#core.setInterruptFlag(EMPTY);
  };
}
