import { CALL_US } from '../cores.ts';
import { busCalls } from './bus-calls.ts';
import { Halt } from './halt.ts';
import { charged, type HostCall } from './host-call.ts';
import type { Machine } from './machine.ts';
import { pinCalls, TAKES_HEAP } from './pin-calls.ts';
import { portCalls } from './port-calls.ts';
import { BLOCKING_US, delayReporter, overrunReporter, totalReporter } from './reporters.ts';
import { aheadMsOf } from './shared.ts';
import { unsetCalls } from './unset-reads.ts';

/** Both cores' schedulers tick this often. */
const TICK_US = 1000;

function outOfMemory({ core, program, waves }: Machine): Halt {
  const { tones } = waves;
  const byTone = tones * core.toneLeakBytes > program.heapBytes / 2;
  const reason = byTone
    ? `each call of tone() loses a little of it (${core.version}), and there were ${tones} calls`
    : 'something is allocated and never freed';
  return new Halt('memory', `the memory ran out: ${reason}`);
}

/** What the core may ask of the host. core/src/host.h and sim/hot.h declare the same. */
export function hostCalls(machine: Machine): Record<string, HostCall> {
  const { clock, interrupts, passes, random, work } = machine;
  const reportDelay = delayReporter(machine);
  const addToTotal = totalReporter(machine);
  /** The calls of delayMicroseconds() that have followed each other with nothing between. */
  const run = { fromUs: 0, toUs: -1, lentUs: 0 };
  const wait = (us: number): void => {
    clock.passUntil(clock.nowUs + us);
    work.progress();
  };

  return {
    ...busCalls(machine),
    ...pinCalls(machine),
    ...portCalls(machine),
    ...unsetCalls(machine),

    due: () => machine.onAlarm(),
    nowUs: () => clock.nowUs + aheadMsOf(machine.wires) * 1000,
    sleep: charged(machine, (given) => {
      const ms = given >>> 0;
      const { library } = reportDelay(ms);
      interrupts.forbid('delay()', 'waits');
      // It ends on a tick, so the first millisecond is a short one.
      const untilTick = (): void => wait(ms * TICK_US - (clock.nowUs % TICK_US));
      if (library === undefined) addToTotal(ms * 1000);
      if (library === undefined) passes.waitBy('delay', untilTick);
      else passes.excuse(untilTick);
    }),
    busyWait: (given) => {
      const us = Math.max(1, given >>> 0);
      interrupts.doubt();
      if (clock.nowUs !== run.toUs) [run.fromUs, run.lentUs] = [clock.nowUs, 0];
      const beforeUs = clock.nowUs + run.lentUs - run.fromUs;
      const inAllUs = beforeUs + us;
      // Once for each 50 ms of a run of short ones.
      const isBlocking = Math.floor(inAllUs / BLOCKING_US) > Math.floor(beforeUs / BLOCKING_US);
      const ms = Math.round(Math.max(us, BLOCKING_US) / 1000);
      if (isBlocking && reportDelay(ms, true).library === undefined) addToTotal(ms * 1000);
      // The call that follows takes far longer here than on a board, which would stretch a timed pulse.
      run.lentUs = Math.min(us - 1, CALL_US);
      passes.waitBy('delayMicroseconds', () =>
        wait(run.fromUs + inAllUs - run.lentUs - clock.nowUs),
      );
      run.toUs = clock.nowUs;
    },
    longPass: () => passes.end(),
    work: (fuel) => work.refuel(fuel),
    entropy: () => random.between(0, 2 ** 32 - 1),

    enableInterrupts: charged(machine, (enabled) => interrupts.enable(enabled !== 0)),
    unmasked: () => machine.wires.inChip?.('unmasked'),
    // Only the emulated probe has this register.
    startCrystal: () => machine.wires.inChip?.('crystal'),
    setAlarm: charged(machine, (source, us, repeats) =>
      interrupts.setAlarm(source, us, repeats !== 0),
    ),
    clearAlarm: charged(machine, (source) => interrupts.disarm(source)),
    heapBarred: () => interrupts.forbid('a String, a container or new', TAKES_HEAP),

    overrun: overrunReporter(machine),
    tooDeep: () => {
      throw new Halt('stack', 'functions called each other so deeply that the stack ran out');
    },
    outOfMemory: () => {
      throw outOfMemory(machine);
    },
    thrown: () => {
      const catches = Object.values(machine.program.files).some((text) =>
        /\bcatch\s*\(/.test(text),
      );
      if (catches) throw new Halt('unsupported', 'catching a C++ exception');
      throw new Halt('crash', 'a C++ exception was thrown, and nothing catches it');
    },
    noReturn: () => {
      const deed = 'a function that must return a value came to its end without one';
      throw new Halt('crash', `${deed}, which crashes the board (${machine.core.version})`);
    },
    unsupported: (what) => {
      throw new Halt('unsupported', machine.textAt(what));
    },
    warn: (deed, outcome) => machine.note(machine.textAt(deed), machine.textAt(outcome)),
    aborted: () => {
      throw new Halt('crash', 'abort() was called, as after a failed assert() or a bad at()');
    },
  };
}

/** The C library's calls to an operating system. None is carried out, so no file is reachable. */
export function systemCall(name: string): HostCall {
  return (status) => {
    if (name === 'proc_exit') throw new Halt('exit', `exit(${status}) was called`);
    const isInputOutput = /^(fd|path)_/.test(name);
    throw new Halt(
      'unsupported',
      isInputOutput ? 'printf(), std::cout and files' : `the system call ${name}`,
    );
  };
}
