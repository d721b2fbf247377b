import { avrInstruction, CPU } from 'avr8js';
import { Agenda } from './agenda.ts';
import { type Countdown, countdownAt } from './countdown.ts';

export type Interrupt = Parameters<CPU['setInterruptFlag']>[0];

export const CYCLES_PER_US = 16;
export const RAM_START = 0x100;
export const RAM_BYTES = 2048;
const SREG = 0x5f;
const SREG_I = 0x80;
const SMCR = 0x53;
const [SMCR_SE, SMCR_MODE] = [0x01, 0x0e];

const [RETI, SLEEP, WDR, SPM, CBI] = [0x9518, 0x9588, 0x95a8, 0x95e8, 0x9800];

/** The shortest and the longest stretch for which the program is watched for an idle loop. */
const WINDOW_CYCLES = { least: 32, most: 16_000 };

/** Follows the program through its code. */
export interface Follower {
  /** The instruction at this word is about to run. */
  at(pc: number): void;
  /** The processor has just gone to an interrupt's vector. */
  interrupted(): void;
  returned(): void;
  /** All that ran from `sinceCycles` on has been repeated for this many more. */
  repeated(sinceCycles: number, cycles: number): void;
}

/**
 * The ATmega328P's processor: avr8js's instructions, with the datasheet's interrupt timing, sleep
 * and self-programming added. Time that changes nothing is skipped: sleep, whole turns of a loop
 * that comes back to the very same registers and memory, and those of a plain countdown.
 */
export class Core extends CPU {
  /** The cycle of the last WDR. */
  watchdogFedAt = 0;
  /** How many instructions have been run, and not skipped. */
  instructions = 0;
  isAsleep = false;
  /** Until this cycle only handlers run. No chip does that: it hastens a trial. */
  restsUntil = 0;
  follower?: Follower;
  onSpm: () => void = () => undefined;
  /** A sleep mode that stops the clock of the timers and the USART, as SMCR has it; or 0 on waking. */
  onDeepSleep: (mode: number) => void = () => undefined;
  /** The flag of the interrupt at this address goes up. */
  onFlagRaised: (address: number) => void = () => undefined;

  readonly #agenda = new Agenda();
  #limit = 0;
  #interruptsWereOn = false;
  #handlers = 0;

  readonly #memory = new Int32Array(this.data.buffer);
  readonly #memoryAtMark = new Int32Array(this.#memory.length);
  #markPc = -1;
  #markCycles = 0;
  #nextMarkCycles = 0;
  #windowCycles = WINDOW_CYCLES.least;
  #misses = 0;
  #countdown?: Countdown;
  #isIdle = false;

  constructor(flash: Uint8Array) {
    super(new Uint16Array(flash.buffer), RAM_BYTES);
    // V8 is slow to read past the end of an array, as each use of RAM would.
    for (const hooks of [this.readHooks, this.writeHooks])
      Object.assign(hooks, { length: this.data.length });
  }

  /** Until this cycle the program does nothing that shows, unless it is disturbed. */
  get quietUntil(): number {
    return this.isAsleep || this.#isIdle ? this.#agenda.nextTime : this.cycles;
  }

  /** Something has happened that memory alone does not show, so the program may not be idle. */
  disturb(): void {
    this.#markPc = -1;
    this.#isIdle = false;
    // One turn of the last idle loop brings the registers up to date.
    this.#nextMarkCycles = this.cycles + this.#windowCycles;
  }

  override addClockEvent(action: () => void, cycles: number): () => void {
    this.#agenda.add(this.cycles + cycles, action);
    this.disturb();
    return action;
  }

  override clearClockEvent(action: () => void): boolean {
    this.#agenda.cancel(action);
    return true;
  }

  override setInterruptFlag(interrupt: Interrupt): void {
    const wasUp = (this.data[interrupt.flagRegister] ?? 0) & interrupt.flagMask;
    super.setInterruptFlag(interrupt);
    if (!wasUp) this.onFlagRaised(interrupt.address);
  }

  /** Adds to what a write to a register does. */
  afterWrite(register: number, action: (value: number) => void): void {
    const write = this.writeHooks[register];
    this.writeHooks[register] = (value, old, address, mask) => {
      if (!write?.(value, old, address, mask)) this.data[register] = value;
      action(value);
      return true;
    };
  }

  /** Runs no instruction for a while. */
  pause(cycles: number): void {
    this.isAsleep = true;
    this.addClockEvent(() => (this.isAsleep = false), cycles);
  }

  /** Makes `run` return early. */
  stopBy(cycles: number): void {
    this.#limit = Math.min(this.#limit, cycles);
  }

  /** Lets up to `most` turns of a loop go by unrun, short of all that is due. Returns how many did. */
  skip(turnCycles: number, most = Infinity): number {
    if (this.nextInterrupt >= 0 && this.interruptsEnabled) return 0;
    const spareCycles = Math.min(this.#limit, this.#agenda.nextTime) - this.cycles - 1;
    const turns = Math.max(0, Math.min(most, Math.floor(spareCycles / turnCycles)));
    this.cycles += turns * turnCycles;
    return turns;
  }

  run(untilCycles: number): void {
    const agenda = this.#agenda;
    this.#limit = untilCycles;
    while (this.cycles < this.#limit) {
      if (this.cycles >= agenda.nextTime) {
        this.disturb();
        agenda.doNext();
        continue;
      }
      // The instruction after SEI or RETI always runs before the next interrupt.
      const interruptsOn = ((this.data[SREG] ?? 0) & SREG_I) !== 0;
      if (this.nextInterrupt >= 0 && interruptsOn && this.#interruptsWereOn) {
        this.#enterInterrupt();
        continue;
      }
      this.#interruptsWereOn = interruptsOn;
      if (this.isAsleep) this.cycles = Math.min(this.#limit, agenda.nextTime);
      else if (this.cycles >= this.restsUntil || this.#handlers > 0) this.#step();
      else if (this.nextInterrupt < 0 || !interruptsOn)
        this.cycles = Math.min(this.#limit, agenda.nextTime, this.restsUntil);
    }
  }

  #enterInterrupt(): void {
    this.tick();
    // The response takes 4 cycles, of which avr8js counts 2, and waking takes 4 more.
    this.cycles += this.isAsleep ? 6 : 2;
    if (this.isAsleep) this.onDeepSleep(0);
    this.isAsleep = false;
    this.disturb();
    this.#handlers++;
    this.follower?.interrupted();
  }

  #step(): void {
    const opcode = this.progMem[this.pc] ?? 0;
    this.follower?.at(this.pc);
    avrInstruction(this);
    this.instructions++;
    if (opcode >> 12 === 0x9) this.#complete(opcode);
    // A jump to below 0 goes round the flash.
    else if (this.pc < 0) this.pc += this.progMem.length;
    if (this.pc === this.#markPc) this.#backAtMark();
    else if (this.cycles >= this.#nextMarkCycles) this.#mark();
  }

  /** What avr8js leaves out of an instruction. */
  #complete(opcode: number): void {
    if ((opcode & 0xff00) === CBI) this.cycles++;
    else if (opcode === RETI) {
      this.disturb();
      this.#handlers = Math.max(0, this.#handlers - 1);
      this.follower?.returned();
    } else if (opcode === SLEEP) {
      const control = this.data[SMCR] ?? 0;
      this.isAsleep = (control & SMCR_SE) !== 0;
      if (this.isAsleep) this.onDeepSleep(control & SMCR_MODE);
    } else if (opcode === WDR) this.watchdogFedAt = this.cycles;
    else if (opcode === SPM) this.onSpm();
  }

  /** A mark that is never come back to is made again, and in time for longer. */
  #mark(): void {
    if (this.#markPc >= 0 && ++this.#misses > 1)
      this.#windowCycles = Math.min(2 * this.#windowCycles, WINDOW_CYCLES.most);
    this.#countdown = countdownAt(this.progMem, this.pc);
    this.#memoryAtMark.set(this.#memory);
    this.#markPc = this.#countdown?.start ?? this.pc;
    this.#markCycles = this.cycles;
    this.#nextMarkCycles = this.cycles + this.#windowCycles + 1;
  }

  #backAtMark(): void {
    if (this.#countdown) return this.#countDown(this.#countdown);
    // The registers come first, and differ in most turns of a busy loop.
    const [memory, atMark] = [this.#memory, this.#memoryAtMark];
    for (let index = 0; index < memory.length; index++) if (memory[index] !== atMark[index]) return;
    const loopCycles = this.cycles - this.#markCycles;
    const skipped = this.skip(loopCycles) * loopCycles;
    if (this.watchdogFedAt > this.#markCycles) this.watchdogFedAt += skipped;
    this.follower?.repeated(this.#markCycles, skipped);
    this.#isIdle = true;
    this.#windowCycles = Math.max(loopCycles, WINDOW_CYCLES.least);
    this.#misses = 0;
    this.#markCycles = this.cycles;
    this.#nextMarkCycles = Infinity;
  }

  /** The last two turns are run, so that the flags are theirs. */
  #countDown({ registers, turnCycles }: Countdown): void {
    const count = registers.reduceRight((sum, each) => sum * 256 + (this.data[each] ?? 0), 0);
    const left = count - this.skip(turnCycles, count - 2);
    registers.forEach((each, place) => (this.data[each] = left >>> (8 * place)));
    this.#windowCycles = WINDOW_CYCLES.least;
    this.disturb();
  }
}
