import { Halt } from '../../runtime/halt.ts';
import { BLOCKING_US } from '../../runtime/reporters.ts';
import { type CodeMap, ROLE } from '../binary/code-map.ts';
import { type Core, CYCLES_PER_US, type Follower } from '../chip/core.ts';
import { vectorAt } from '../chip/vectors.ts';
import { Delays } from './delays.ts';
import type { Life } from './life.ts';
import { Passes } from './passes.ts';
import { guardStack } from './stack.ts';
import { Stuck } from './stuck.ts';
import { Trail } from './trail.ts';

const WATCHED = ROLE.pass | ROLE.write | ROLE.pinUse | ROLE.landmark | ROLE.call;
/** The registers through which a program learns of the world: pins, flags, counts and buses. */
const SENSES = [
  0x23, 0x26, 0x29, 0x35, 0x36, 0x37, 0x3b, 0x3c, 0x3f, 0x46, 0x4d, 0x7a, 0x84, 0xb2, 0xbc, 0xc0,
];
/** The bits with which the chip works on by itself: outside interrupts, the watchdog, the timers' outputs. */
// prettier-ignore
const WORKING: [register: number, bits: number][] = [[0x3d, 0x03], [0x60, 0x48], [0x44, 0xf0], [0x80, 0xf0], [0xb0, 0xf0]];
const HANG_US = 3_000_000;
/** A loop whose memory keeps changing may be a long sum, which takes this chip a while. */
const BUSY_HANG_FACTOR = 7;
/** After this long in one pass, with nothing done, the lines that run are noted. */
const SUSPECT_US = 1_000_000;
/** Timer 0 overflows this often, and `millis()` then moves on. */
export const TICK_US = 1024;
const Z = 30;
const JMP = 0x940c;

const isStore = (opcode: number): boolean => (opcode & 0xfe0f) === 0x9200;

export interface Listeners {
  usesPin(pin: number): void;
  writesByte(): void;
}

/** Tells from a binary's symbols and debug data what only the source shows on other boards. */
export class Observer implements Follower {
  readonly trail: Trail;
  readonly delays: Delays;
  readonly #life: Life;
  readonly #core: Core;
  readonly #code: CodeMap;
  readonly #roles: Uint16Array;
  readonly #listeners: Listeners;
  readonly #passes: Passes;
  readonly #stuck: Stuck;
  readonly #checkStack: () => void;
  readonly #restCycles: number;
  #watched = WATCHED;
  #starts = 0;
  #needsSalt = true;
  #hasSensed = false;
  #isIdle = false;
  #sensedUs: number;
  #actedUs: number;
  #suspectedUs = Infinity;
  #countingSinceUs = 0;
  /** The last interrupt's vector, and how many instructions had run by then. */
  #vector = 0;
  #vectorInstructions = -Infinity;
  /** Since then an interrupt has been due, and none has run. */
  #dueUs = Infinity;

  constructor(life: Life, code: CodeMap, listeners: Listeners) {
    const core = (this.#core = life.chip.core);
    this.#life = life;
    this.#code = code;
    this.#roles = code.roles;
    this.#restCycles = (life.options.trial?.restUs ?? 0) * CYCLES_PER_US;
    this.#listeners = listeners;
    this.#sensedUs = this.#actedUs = life.nowUs;
    const trail = (this.trail = new Trail(code));
    this.delays = new Delays(life, trail, code);
    this.#passes = new Passes(life, trail);
    this.#stuck = new Stuck(trail, code.roles.length);
    this.#checkStack = guardStack(core, code.symbols);
    for (const register of [...SENSES, code.symbols.millis ?? SENSES[0]] as number[]) {
      const read = core.readHooks[register];
      core.readHooks[register] = (address) => {
        if (trail.handlers === 0) this.#hasSensed = true;
        return read ? read(address) : (core.data[address] ?? 0);
      };
    }
    core.follower = this;
  }

  at(pc: number): void {
    const role = this.#roles[pc] ?? 0;
    if (role === 0) return;
    this.trail.at(pc, role);
    if (role & this.#watched) this.#notice(pc, role);
  }

  interrupted(): void {
    this.#vector = this.#core.pc;
    this.#vectorInstructions = this.#core.instructions;
    this.#dueUs = Infinity;
    this.#checkStack();
    if (this.trail.handlers === 0) this.#passes.sample();
    this.trail.interrupted();
  }

  returned(): void {
    this.trail.returned();
  }

  repeated(sinceCycles: number, cycles: number): void {
    this.#isIdle = true;
    if (this.#passes.startCycles >= sinceCycles) this.#passes.startCycles += cycles;
  }

  acted(): void {
    this.#actedUs = this.#life.nowUs;
  }

  /** Every few milliseconds. It throws if the sketch hangs. */
  look(): void {
    const [{ trail }, { nowUs }] = [this, this.#life];
    this.#dueUs = this.#core.nextInterrupt < 0 ? Infinity : Math.min(this.#dueUs, nowUs);
    if (trail.handlers > 0 && this.#core.interruptsEnabled) return;
    this.#passes.sample();
    if (!(trail.role & ROLE.delay) && trail.handlers === 0) this.delays.end();
    const passUs = this.#passes.startCycles / CYCLES_PER_US;
    this.#suspect(Math.max(passUs, this.#actedUs));

    const isCounting = trail.role & ROLE.countdown && !this.#hasSensed;
    if (!isCounting || this.#countingSinceUs < Math.max(passUs, this.#actedUs))
      this.#countingSinceUs = nowUs;
    else if (nowUs - this.#countingSinceUs >= BLOCKING_US) {
      this.delays.countedDown(trail.originAt(this.#core.pc).countdown);
      this.#countingSinceUs = nowUs;
    }

    if (this.#hasSensed || trail.roles & (ROLE.serial | ROLE.countdown) || this.#core.isAsleep)
      [this.#sensedUs, this.#isIdle] = [nowUs, false];
    [this.#hasSensed, trail.roles] = [false, 0];
    this.#refuseHang(nowUs - Math.max(passUs, this.#sensedUs, this.#actedUs));
  }

  /** The wires have ended the run. */
  stop(): void {
    const { wires, nowUs } = this.#life;
    const loop =
      nowUs - this.#suspectedUs >= SUSPECT_US / 2 && !this.#code.hasOwnMain && this.#stuck.loop;
    const us = Math.floor(Math.max(this.#passes.startCycles / CYCLES_PER_US, this.#actedUs));
    if (loop)
      wires.report({
        type: 'stuck',
        us,
        within: this.#passes.isLooping ? 'loop' : 'setup',
        ...loop,
      });
    if (nowUs - this.#dueUs >= SUSPECT_US && this.#core.nextInterrupt >= 0) this.#noteMasked();
    this.#passes.end();
  }

  /** Where a halt is to be placed. */
  placeOf({ reason }: Halt): ReturnType<Trail['place']> {
    return (reason === 'hang' && this.#stuck.loop) || this.trail.place();
  }

  #noteMasked(): void {
    const why =
      this.trail.handlers > 0
        ? `the handler of ${vectorAt(this.#vector)} had not returned. millis() stands still in a handler`
        : 'interrupts were off. sei() turns them on';
    const text = `When a test ended, ${vectorAt(this.#core.nextInterrupt)} had been kept waiting for over a second, since ${why}.`;
    this.#life.wires.report({ type: 'note', text });
  }

  #suspect(quietSinceUs: number): void {
    const { nowUs } = this.#life;
    const isSuspect = nowUs - quietSinceUs >= SUSPECT_US;
    if (isSuspect === this.#suspectedUs < Infinity) return;
    this.#suspectedUs = isSuspect ? nowUs : Infinity;
    this.#watched ^= ROLE.own;
    if (isSuspect) this.#stuck.forget();
  }

  #refuseHang(silentUs: number): void {
    const { hangUs = HANG_US } = this.#life.options.trial ?? {};
    if (silentUs < hangUs * (this.#isIdle ? 1 : BUSY_HANG_FACTOR) || this.#code.hasHandlers) return;
    // A `main()` whose work is done has no empty `loop()` to rest in, and must not return.
    if (this.#isIdle && this.#code.hasOwnMain) return;
    if (WORKING.some(([register, bits]) => (this.#core.data[register] ?? 0) & bits)) return;
    const seconds = Math.floor(silentUs / 1e6);
    throw new Halt('hang', `a loop ran for ${seconds} s without reading the time or a pin`);
  }

  #notice(pc: number, role: number): void {
    const [core, watched] = [this.#core, role & this.#watched];
    if (watched & ROLE.call) this.#checkStack();
    if (watched & (ROLE.pass | ROLE.loop)) this.#pass();
    if (watched & ROLE.pinUse)
      this.#listeners.usesPin(
        core.dataView.getUint16(Z, true) - (this.#code.symbols.pinTable ?? 0),
      );
    if (watched & ROLE.own) this.#stuck.ran(pc, role, core.SP);
    if (watched & ROLE.write) this.#listeners.writesByte();
    if (watched & ROLE.landmark) this.#reach(2 * pc);
  }

  #pass(): void {
    const passes = this.#passes;
    passes.end();
    if (!passes.isLooping) {
      passes.isLooping = true;
      this.#watched &= ~ROLE.loop;
      this.#setUpDone();
    } else if (this.trail.ownPc > 0 && this.#restCycles > 0) {
      passes.startCycles = this.#core.restsUntil = this.#core.cycles + this.#restCycles;
      this.#core.disturb();
      this.trail.ownPc = 0;
    }
  }

  #setUpDone(): void {
    this.delays.end();
    const own = this.#code.hasOwnMain && !this.#passes.isLooping && ({ hasOwnMain: true } as const);
    if (this.#starts === 1)
      this.#life.wires.report({ type: 'setup-done', us: this.#life.nowUs, ...own });
    this.#life.acted();
  }

  #reach(address: number): void {
    const { symbols } = this.#code;
    if (address === symbols.main) return this.#start();
    if (address === symbols.exit)
      throw new Halt('exit', 'exit() or abort() was called, or main() returned');
    if (address === symbols.badInterrupt) return this.#refuseVector(address / 2);
    if (address === symbols.seedRandom || address === symbols.seedRand) this.#needsSalt = true;
    else if (this.#needsSalt)
      this.#salt(address === symbols.random ? symbols.seedRandom : symbols.seedRand);
  }

  /** Every vector that has no `ISR()` leads to this jump, whose target is 0 or `ISR(BADISR_vect)`. */
  #refuseVector(pc: number): void {
    const { progMem, instructions } = this.#core;
    if (progMem[pc] === JMP && progMem[pc + 1] !== 0) return;
    const name = vectorAt(this.#vector);
    throw new Halt(
      'crash',
      instructions === this.#vectorInstructions + 1
        ? `the interrupt ${name} is enabled and has no ISR(), so it starts the sketch again`
        : 'it jumped into the table of interrupts, as after a push with no pop, or a write past an array',
    );
  }

  /** The variables have their first values by now. */
  #start(): void {
    const [{ wires }, { dataView }, { symbols, hasOwnMain }] = [this.#life, this.#core, this.#code];
    if (++this.#starts === 2) {
      const { file, line } = this.trail.place();
      const where = file === undefined ? '' : ` after ${file}:${line}`;
      wires.report({
        type: 'note',
        text: `The sketch jumped back to its start${where}, as a null function pointer makes it.`,
      });
    }
    this.#passes.isLooping = false;
    if (hasOwnMain) this.#setUpDone();
    else this.#watched |= ROLE.loop;
    if (wires.rolloverUs === undefined || !symbols.millis || !symbols.overflows) return;
    const leftUs = wires.rolloverUs - this.#life.nowUs;
    dataView.setInt32(symbols.millis, -Math.round(leftUs / 1000), true);
    dataView.setInt32(symbols.overflows, -Math.round(leftUs / TICK_US), true);
  }

  /** Gives a generator of the C library another stream for each seed. Its state is where `seed` stores. */
  #salt(seed = 0): void {
    const [{ dataView, progMem }, { randomSalt = 0 }] = [this.#core, this.#life.options];
    const code = progMem.subarray(seed / 2);
    const state = code[code.findIndex(isStore) + 1] ?? 0;
    this.#needsSalt = false;
    if (randomSalt === 0 || seed === 0 || state + 4 > dataView.byteLength) return;
    const salted = dataView.getUint32(state, true) + Math.imul(randomSalt, 0x9e3779b1);
    dataView.setUint32(state, salted & 0x3fffffff, true);
  }
}
