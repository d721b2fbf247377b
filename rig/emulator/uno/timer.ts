import type { AVRTimerConfig } from 'avr8js';
import type { Core, Interrupt } from './core.ts';

type Top = number | 'OCRA' | 'ICR';
type Counting = 'clear' | 'up' | 'up-down';

// prettier-ignore
const MODES: Record<8 | 16, Record<number, [Counting, Top]>> = {
  8: {
    0: ['up', 0xff], 1: ['up-down', 0xff], 2: ['clear', 'OCRA'], 3: ['up', 0xff],
    5: ['up-down', 'OCRA'], 7: ['up', 'OCRA'],
  },
  16: {
    0: ['up', 0xffff], 1: ['up-down', 0xff], 2: ['up-down', 0x1ff], 3: ['up-down', 0x3ff],
    4: ['clear', 'OCRA'], 5: ['up', 0xff], 6: ['up', 0x1ff], 7: ['up', 0x3ff],
    8: ['up-down', 'ICR'], 9: ['up-down', 'OCRA'], 10: ['up-down', 'ICR'], 11: ['up-down', 'OCRA'],
    12: ['clear', 'ICR'], 14: ['up', 'ICR'], 15: ['up', 'OCRA'],
  },
};

/**
 * A timer that works out its count when it is read, and is woken only to raise a flag. The timers
 * of avr8js are woken at every count, which leaves no idle time to skip. No waveform is output:
 * `takesPin` says where one would be.
 */
export class Timer {
  /** A stopped timer was started: its count began at this cycle. */
  onStart?: (cycles: number) => void;

  readonly #core: Core;
  readonly #config: AVRTimerConfig;
  readonly #max: number;
  readonly #overflow: Interrupt;
  readonly #compares: { interrupt: Interrupt; register: number }[];

  #divider = 0;
  #counting: Counting = 'up';
  #top = 0;
  /** The place in the period at `#sinceCycles`. Counting down, it runs on past the top. */
  #place = 0;
  #sinceCycles = 0;
  /** The 16-bit registers are read and written through one shared high byte. */
  #temp = 0;

  constructor(core: Core, config: AVRTimerConfig, onOutputChange: () => void) {
    this.#core = core;
    this.#config = config;
    this.#max = this.#top = 2 ** config.bits - 1;
    const interrupt = (address: number, flagMask: number, enableMask: number): Interrupt => {
      return {
        address,
        flagRegister: config.TIFR,
        flagMask,
        enableRegister: config.TIMSK,
        enableMask,
      };
    };
    this.#overflow = interrupt(config.ovfInterrupt, config.TOV, config.TOIE);
    this.#compares = [
      {
        interrupt: interrupt(config.compAInterrupt, config.OCFA, config.OCIEA),
        register: config.OCRA,
      },
      {
        interrupt: interrupt(config.compBInterrupt, config.OCFB, config.OCIEB),
        register: config.OCRB,
      },
    ];
    const interrupts = [this.#overflow, ...this.#compares.map((compare) => compare.interrupt)];

    this.#onWrite(config.TCCRA, (value) => {
      core.data[config.TCCRA] = value;
      onOutputChange();
    });
    this.#onWrite(config.TCCRB, (value) => (core.data[config.TCCRB] = value));
    this.#onWrite(config.TCNT, (value) => (this.#place = (this.#temp << 8) | value));
    this.#onWrite(config.TIFR, (value) => {
      for (const each of interrupts) core.clearInterruptByFlag(each, value);
    });
    this.#onWrite(config.TIMSK, (value) => {
      core.data[config.TIMSK] = value;
      for (const each of interrupts) core.updateInterruptEnable(each, value);
    });
    const wide = config.bits === 16;
    for (const register of [config.OCRA, config.OCRB, ...(wide ? [config.ICR] : [])]) {
      this.#onWrite(register, (value) =>
        core.data.set(wide ? [value, this.#temp] : [value], register),
      );
    }
    core.readHooks[config.TCNT] = () => this.#readCount();
    if (!wide) return;
    core.readHooks[config.TCNT + 1] = () => this.#temp;
    for (const register of [config.TCNT, config.OCRA, config.OCRB, config.ICR]) {
      core.writeHooks[register + 1] = (value) => {
        this.#temp = value;
        return true;
      };
    }
  }

  /** Whether a compare output is connected to this bit of this PORT register. */
  takesPin(port: number, bit: number): boolean {
    const { TCCRA, compPortA, compPinA, compPortB, compPinB } = this.#config;
    const control = this.#core.data[TCCRA] ?? 0;
    if (port === compPortA && bit === compPinA) return (control & 0xc0) !== 0;
    return port === compPortB && bit === compPinB && (control & 0x30) !== 0;
  }

  #onWrite(register: number, write: (value: number) => unknown): void {
    this.#core.writeHooks[register] = (value) => {
      this.#catchUp();
      write(value);
      this.#configure();
      return true;
    };
  }

  #register(address: number): number {
    const { dataView } = this.#core;
    return this.#config.bits === 16
      ? dataView.getUint16(address, true)
      : dataView.getUint8(address);
  }

  #readCount(): number {
    this.#core.disturb();
    this.#catchUp();
    const down = this.#counting === 'up-down' && this.#place > this.#top;
    const count = down ? this.#period - this.#place : this.#place;
    this.#temp = count >> 8;
    return count & 0xff;
  }

  /** A count that has missed its top runs on to the maximum. */
  get #period(): number {
    if (this.#counting === 'up-down') return Math.max(1, 2 * this.#top);
    return (this.#place > this.#top ? this.#max : this.#top) + 1;
  }

  #countsToOverflow(): number {
    const period = this.#period;
    return this.#counting === 'clear' && period <= this.#max ? Infinity : period - this.#place;
  }

  /** A match raises its flag at the count that follows it. */
  #countsToMatch(register: number): number {
    const value = this.#register(register);
    const period = this.#period;
    if (value >= period) return Infinity;
    const rising = (value - this.#place + period) % period;
    const falling = (2 * period - value - this.#place) % period;
    return (this.#counting === 'up-down' ? Math.min(rising, falling) : rising) + 1;
  }

  /** The prescaler runs freely, so counts fall on whole multiples of the divider. */
  #catchUp(): void {
    const core = this.#core;
    const [divider, since] = [this.#divider, this.#sinceCycles];
    this.#sinceCycles = core.cycles;
    const counts = divider && Math.floor(core.cycles / divider) - Math.floor(since / divider);
    if (counts === 0) return;
    if (counts >= this.#countsToOverflow()) core.setInterruptFlag(this.#overflow);
    for (const { interrupt, register } of this.#compares) {
      if (counts >= this.#countsToMatch(register)) core.setInterruptFlag(interrupt);
    }
    this.#place = (this.#place + counts) % this.#period;
  }

  #configure(): void {
    const { TCCRA, TCCRB, bits, dividers } = this.#config;
    const [controlA = 0, controlB = 0] = [this.#core.data[TCCRA], this.#core.data[TCCRB]];
    const mode = ((controlB & (bits === 16 ? 0x18 : 0x08)) >> 1) | (controlA & 0x03);
    const [counting, top] = MODES[bits][mode] ?? ['up', this.#max];
    this.#counting = counting;
    this.#top = typeof top === 'number' ? top : this.#register(this.#config[top]);
    this.#place %= this.#period;
    const divider = dividers[(controlB & 0x07) as keyof typeof dividers];
    if (divider > 0 && this.#divider === 0)
      this.onStart?.(this.#sinceCycles - (this.#sinceCycles % divider));
    this.#divider = divider;
    this.#core.clearClockEvent(this.#wake);
    this.#schedule();
  }

  readonly #wake = (): void => {
    this.#catchUp();
    this.#schedule();
  };

  #schedule(): void {
    const [core, divider] = [this.#core, this.#divider];
    // A flag that is already up, and that no handler will clear, cannot change.
    const awaited = (core.data[this.#config.TIMSK] ?? 0) | ~(core.data[this.#config.TIFR] ?? 0);
    let counts = awaited & this.#overflow.flagMask ? this.#countsToOverflow() : Infinity;
    for (const { interrupt, register } of this.#compares) {
      if (awaited & interrupt.flagMask) counts = Math.min(counts, this.#countsToMatch(register));
    }
    if (divider === 0 || counts === Infinity) return;
    core.addClockEvent(this.#wake, counts * divider - (core.cycles % divider));
  }
}
