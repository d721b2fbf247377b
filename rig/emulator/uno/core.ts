import { avrInstruction, CPU } from 'avr8js';
import { Agenda } from './agenda.ts';

export type Interrupt = Parameters<CPU['setInterruptFlag']>[0];

const SRAM_BYTES = 2048;
const SREG = 0x5f;
const SREG_I = 0x80;
const SMCR = 0x53;
const SMCR_SE = 0x01;

const SLEEP = 0x9588;
const WDR = 0x95a8;
const SPM = 0x95e8;
const CBI = 0x9800;

/** How long the program must run undisturbed before it is watched for an idle loop. */
const SETTLE_CYCLES = 200;
const LONGEST_LOOP_CYCLES = 8000;

/**
 * The ATmega328P's processor: avr8js's instructions, with the datasheet's interrupt timing, sleep
 * and self-programming added. Time that changes nothing is skipped: sleep, and whole turns of a
 * loop that comes back to the very same registers and memory.
 */
export class Core extends CPU {
  /** The cycle of the last WDR. */
  watchdogFedAt = 0;
  onSpm: () => void = () => undefined;

  readonly #agenda = new Agenda();
  #limit = 0;
  #asleep = false;
  #interruptsWereOn = false;

  readonly #memory = Buffer.from(this.data.buffer);
  readonly #memoryAtMark = Buffer.alloc(this.data.length);
  #markPc = -1;
  #markCycles = 0;
  #nextMarkCycles = 0;
  #idleLoopCycles = 0;

  constructor(flash: Uint8Array) {
    super(new Uint16Array(flash.buffer), SRAM_BYTES);
  }

  /** Until this cycle the program does nothing that shows, unless it is disturbed. */
  get quietUntil(): number {
    const idle = this.#asleep || this.#idleLoopCycles > 0;
    return idle ? this.#agenda.nextTime : this.cycles;
  }

  /** Something has happened that memory alone does not show, so the program may not be idle. */
  disturb(): void {
    this.#markPc = -1;
    this.#idleLoopCycles = 0;
    this.#nextMarkCycles = this.cycles + SETTLE_CYCLES;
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

  /** Runs no instruction for a while. */
  pause(cycles: number): void {
    this.#asleep = true;
    this.addClockEvent(() => (this.#asleep = false), cycles);
  }

  /** Makes `run` return early. */
  stopBy(cycles: number): void {
    this.#limit = Math.min(this.#limit, cycles);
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
      if (this.#asleep) this.cycles = Math.min(this.#limit, agenda.nextTime);
      else this.#step();
    }
  }

  #enterInterrupt(): void {
    this.tick();
    // The response takes 4 cycles, of which avr8js counts 2, and waking takes 4 more.
    this.cycles += this.#asleep ? 6 : 2;
    this.#asleep = false;
    this.disturb();
  }

  #step(): void {
    const opcode = this.progMem[this.pc] ?? 0;
    avrInstruction(this);
    if (opcode >> 12 === 0x9) this.#complete(opcode);
    if (this.pc === this.#markPc) this.#skipIfIdle();
    else if (this.cycles >= this.#nextMarkCycles) this.#mark();
  }

  /** What avr8js leaves out of an instruction. */
  #complete(opcode: number): void {
    if ((opcode & 0xff00) === CBI) this.cycles++;
    else if (opcode === SLEEP) this.#asleep = ((this.data[SMCR] ?? 0) & SMCR_SE) !== 0;
    else if (opcode === WDR) this.watchdogFedAt = this.cycles;
    else if (opcode === SPM) this.onSpm();
  }

  #mark(): void {
    this.#memoryAtMark.set(this.#memory);
    this.#markPc = this.pc;
    this.#markCycles = this.cycles;
    this.#nextMarkCycles = this.cycles + LONGEST_LOOP_CYCLES;
  }

  #skipIfIdle(): void {
    // The registers differ in most turns of a busy loop, and are quicker to compare.
    for (let register = 31; register >= 0; register--) {
      if (this.data[register] !== this.#memoryAtMark[register]) return;
    }
    if (!this.#memory.equals(this.#memoryAtMark)) return;
    const loopCycles = this.cycles - this.#markCycles;
    const spareCycles = Math.min(this.#limit, this.#agenda.nextTime) - this.cycles;
    const skipped = Math.max(0, Math.floor(spareCycles / loopCycles)) * loopCycles;
    if (this.watchdogFedAt > this.#markCycles) this.watchdogFedAt += skipped;
    this.cycles += skipped;
    this.#idleLoopCycles = loopCycles;
    this.#markCycles = this.cycles;
    this.#nextMarkCycles = Infinity;
  }
}
