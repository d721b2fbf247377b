import type { AVRTimerConfig } from 'avr8js';
import { CompareUnit, OFF, type Output, type Sweep, TOGGLE } from './compare-unit.ts';
import type { Core, Interrupt } from './core.ts';

type Top = number | 'OCRA' | 'ICR';
/** The last three are PWM. `phase` takes a new compare value at its top, and the others at 0. */
type Counting = 'normal' | 'clear' | 'fast' | 'phase' | 'frequency';

// prettier-ignore
const MODES: Record<8 | 16, Record<number, [Counting, Top]>> = {
  8: {
    0: ['normal', 0xff], 1: ['phase', 0xff], 2: ['clear', 'OCRA'], 3: ['fast', 0xff],
    5: ['phase', 'OCRA'], 7: ['fast', 'OCRA'],
  },
  16: {
    0: ['normal', 0xffff], 1: ['phase', 0xff], 2: ['phase', 0x1ff], 3: ['phase', 0x3ff],
    4: ['clear', 'OCRA'], 5: ['fast', 0xff], 6: ['fast', 0x1ff], 7: ['fast', 0x3ff],
    8: ['frequency', 'ICR'], 9: ['frequency', 'OCRA'], 10: ['phase', 'ICR'], 11: ['phase', 'OCRA'],
    12: ['clear', 'ICR'], 14: ['fast', 'ICR'], 15: ['fast', 'OCRA'],
  },
};
const [CLOCK_SELECT, ON_FALLING, ON_RISING] = [0x07, 6, 7];
const [ICF, ICES] = [0x20, 0x40];
const FORCE_BITS = [0x80, 0x40];

/** Each takes the unit: 0 for A, and 1 for B. */
export interface TimerHooks {
  onOutput(unit: number, output: Output): void;
  /** The program has changed what this unit is to do. */
  onSetUp(unit: number): void;
}

/**
 * A timer that works out its count when it is read, and is woken only to raise a flag or to change
 * a pin. The timers of avr8js are woken at every count, which leaves no idle time to skip.
 */
export class Timer implements Sweep {
  isPwm = false;
  isUpDown = false;
  top = 0;
  place = 0;
  divider = 0;
  /** A stopped timer was started: its count began at this cycle. */
  onStart?: (cycles: number) => void;

  readonly #core: Core;
  readonly #config: AVRTimerConfig;
  readonly #max: number;
  readonly #overflow: Interrupt;
  readonly #capture: Interrupt;
  readonly #units: CompareUnit[];
  #counting: Counting = 'normal';
  #topFrom: Top = 0;
  #isFrozen = false;
  #sinceCycles = 0;
  /** The 16-bit registers are read and written through one shared high byte. */
  #temp = 0;

  constructor(core: Core, config: AVRTimerConfig, hooks: TimerHooks) {
    this.#core = core;
    this.#config = config;
    this.#max = this.top = 2 ** config.bits - 1;
    // Each enable bit lies where its flag does.
    const interrupt = (address: number, mask: number): Interrupt => {
      const { TIFR: flagRegister, TIMSK: enableRegister } = config;
      return { address, flagRegister, flagMask: mask, enableRegister, enableMask: mask };
    };
    this.#overflow = interrupt(config.ovfInterrupt, config.TOV);
    this.#capture = interrupt(config.captureInterrupt, config.bits === 16 ? ICF : 0);
    const unit = (index: number, matched: Interrupt, register: number): CompareUnit =>
      new CompareUnit(matched, register, (output) => hooks.onOutput(index, output));
    this.#units = [
      unit(0, interrupt(config.compAInterrupt, config.OCFA), config.OCRA),
      unit(1, interrupt(config.compBInterrupt, config.OCFB), config.OCRB),
    ];
    this.#fitControls(hooks);
    this.#fitValues(hooks);
  }

  /** A count that has missed its top runs on to the maximum. */
  get period(): number {
    if (this.isUpDown) return Math.max(1, 2 * this.top);
    return (this.place > this.top ? this.#max : this.top) + 1;
  }

  /** The count, as the program would read it. */
  get count(): number {
    this.#catchUp();
    return this.isUpDown && this.place > this.top ? this.period - this.place : this.place;
  }

  /** As in the deeper modes of sleep. */
  freeze(isFrozen: boolean): void {
    if (isFrozen !== this.#isFrozen) this.#change(() => (this.#isFrozen = isFrozen));
  }

  /** An edge on the pin that it can count. */
  clockEdge(isRising: boolean): void {
    const source = this.#byte(this.#config.TCCRB) & CLOCK_SELECT;
    if (source === (isRising ? ON_RISING : ON_FALLING)) this.#change(() => this.#advance(1));
  }

  /** An edge on the pin whose time it captures. */
  captureEdge(isRising: boolean): void {
    const { TCCRB, ICR } = this.#config;
    if (this.#topFrom === 'ICR' || isRising !== ((this.#byte(TCCRB) & ICES) !== 0)) return;
    this.#core.dataView.setUint16(ICR, this.count, true);
    this.#core.setInterruptFlag(this.#capture);
  }

  #fitControls({ onSetUp }: TimerHooks): void {
    const [core, { TCCRA, TCCRB, TCCRC, TIFR, TIMSK }] = [this.#core, this.#config];
    const interrupts = [
      this.#overflow,
      this.#capture,
      ...this.#units.map((unit) => unit.interrupt),
    ];
    // `digitalRead()` and `digitalWrite()` write TCCRA each time, mostly with what it holds.
    core.writeHooks[TCCRA] = (value, old) => {
      if (value === old) return true;
      for (const index of [0, 1]) if ((value ^ old) & (0xc0 >> (2 * index))) onSetUp(index);
      return this.#change(() => (core.data[TCCRA] = value));
    };
    core.writeHooks[TCCRB] = (value) => this.#change(() => (core.data[TCCRB] = value));
    core.writeHooks[TCCRC || TCCRB] = (value) =>
      this.#change(() => {
        if (!TCCRC) core.data[TCCRB] = value & 0x3f;
        this.#units.forEach((unit, index) => {
          if (value & (FORCE_BITS[index] ?? 0) && !this.isPwm) unit.matched();
        });
      });
    core.writeHooks[TIFR] = (value, _old, _address, mask) =>
      this.#change(() =>
        interrupts.forEach((each) => core.clearInterruptByFlag(each, value & mask)),
      );
    core.writeHooks[TIMSK] = (value) =>
      this.#change(() => {
        core.data[TIMSK] = value;
        for (const each of interrupts) if (each.flagMask) core.updateInterruptEnable(each, value);
      });
  }

  #fitValues({ onSetUp }: TimerHooks): void {
    const [core, { TCNT, OCRA, OCRB, ICR, bits }] = [this.#core, this.#config];
    const registers = bits === 16 ? [OCRA, OCRB, ICR] : [OCRA, OCRB];
    registers.forEach((register, index) => {
      core.writeHooks[register] = (low) => {
        // With a fixed top, the bits above it are dropped.
        const isCut = register !== ICR && typeof this.#topFrom === 'number';
        const value = ((this.#temp << 8) | low) & (isCut ? this.top : this.#max);
        if (value === this.#register(register)) return true;
        if (register !== ICR) onSetUp(index);
        return this.#change(() => core.data.set([value, value >> 8].slice(0, bits / 8), register));
      };
    });
    core.writeHooks[TCNT] = (low) =>
      this.#change(() => (this.place = ((this.#temp << 8) | low) & this.#max));
    core.readHooks[TCNT] = () => {
      core.disturb();
      const { count } = this;
      this.#temp = count >> 8;
      return count & 0xff;
    };
    if (bits === 8) return;
    core.readHooks[TCNT + 1] = () => this.#temp;
    for (const register of [TCNT, ...registers]) {
      core.writeHooks[register + 1] = (value) => {
        this.#temp = value;
        return true;
      };
    }
  }

  /** Returns what a write hook does that has stored its value. */
  #change(edit: () => unknown): true {
    this.#catchUp();
    edit();
    this.#configure();
    this.#core.clearClockEvent(this.#wake);
    this.#schedule();
    return true;
  }

  #byte(address: number): number {
    return this.#core.data[address] ?? 0;
  }

  #register(address: number): number {
    return this.#byte(address) | (this.#config.bits === 16 ? this.#byte(address + 1) << 8 : 0);
  }

  #countsToOverflow(): number {
    const { period } = this;
    return this.#counting === 'clear' && period <= this.#max ? Infinity : period - this.place;
  }

  /** To where new compare values are taken over. */
  #countsToEnd(): number {
    const { period, place } = this;
    return this.#counting === 'phase' && place < this.top
      ? this.top - place
      : period - place + (this.#counting === 'phase' ? this.top : 0);
  }

  /** The prescaler runs freely, so counts fall on whole multiples of the divider. */
  #catchUp(): void {
    const [{ cycles }, divider, since] = [this.#core, this.divider, this.#sinceCycles];
    this.#sinceCycles = cycles;
    const counts = divider && Math.floor(cycles / divider) - Math.floor(since / divider);
    if (counts > 0) this.#advance(counts);
  }

  #advance(counts: number): void {
    const core = this.#core;
    const hasEnded = counts >= this.#countsToEnd();
    if (counts >= this.#countsToOverflow()) core.setInterruptFlag(this.#overflow);
    if (hasEnded && this.#topFrom === 'ICR') core.setInterruptFlag(this.#capture);
    for (const unit of this.#units) {
      if (counts < unit.countsToMatch(this)) continue;
      core.setInterruptFlag(unit.interrupt);
      unit.matched();
    }
    // Past a missed top, the first period is a long one.
    const pastEnd = this.place + counts - this.period;
    this.place = pastEnd < 0 ? this.place + counts : 0;
    if (hasEnded) this.#takeValues();
    if (pastEnd > 0) this.place = pastEnd % this.period;
    if (hasEnded) for (const unit of this.#units) unit.settle(this, Infinity, true);
  }

  #takeValues(): void {
    for (const unit of this.#units) unit.value = this.#register(unit.register);
    if (this.#topFrom === 'OCRA') this.top = this.#units[0]?.value ?? 0;
  }

  #configure(): void {
    const { TCCRA, TCCRB, ICR, bits, dividers } = this.#config;
    const [controlA, controlB] = [this.#byte(TCCRA), this.#byte(TCCRB)];
    const mode = ((controlB & (bits === 16 ? 0x18 : 0x08)) >> 1) | (controlA & 0x03);
    const [counting, from] = MODES[bits][mode] ?? ['normal', this.#max];
    [this.#counting, this.#topFrom] = [counting, from];
    this.isUpDown = counting === 'phase' || counting === 'frequency';
    this.isPwm = this.isUpDown || counting === 'fast';
    if (!this.isPwm || this.divider === 0) this.#takeValues();
    this.top =
      from === 'OCRA' ? (this.#units[0]?.value ?? 0) : from === 'ICR' ? this.#register(ICR) : from;
    this.place %= this.period;
    this.#units.forEach((unit, index) => {
      const action = (controlA >> (6 - 2 * index)) & 3;
      const mayToggle = !this.isPwm || (index === 0 && (from === 'OCRA' || mode === 14));
      unit.action = action === TOGGLE && !mayToggle ? OFF : action;
    });
    const divider = this.#isFrozen
      ? 0
      : dividers[(controlB & CLOCK_SELECT) as keyof typeof dividers];
    if (divider > 0 && this.divider === 0)
      this.onStart?.(this.#sinceCycles - (this.#sinceCycles % divider));
    this.divider = divider;
  }

  readonly #wake = (): void => {
    this.#catchUp();
    this.#schedule();
  };

  #schedule(): void {
    const [core, { divider }, toEnd] = [this.#core, this, this.#countsToEnd()];
    // A flag that is already up, and that no handler will clear, cannot change.
    const awaited = this.#byte(this.#config.TIMSK) | ~this.#byte(this.#config.TIFR);
    let counts = awaited & this.#overflow.flagMask ? this.#countsToOverflow() : Infinity;
    if (this.#topFrom === 'ICR' && awaited & ICF) counts = Math.min(counts, toEnd);
    for (const unit of this.#units) {
      counts = Math.min(
        counts,
        unit.settle(this, toEnd, false),
        unit.value === this.#register(unit.register) ? Infinity : toEnd,
        awaited & unit.interrupt.flagMask ? unit.countsToMatch(this) : Infinity,
      );
    }
    if (divider === 0 || counts === Infinity) return;
    core.addClockEvent(this.#wake, counts * divider - (core.cycles % divider));
  }
}
