import { Halt } from './halt.ts';
import type { Machine } from './machine.ts';
import type { Port } from './port.ts';
import { delayReporter, overrunReporter } from './reporters.ts';
import { unsetTextReporter } from './unset-reads.ts';

export type HostCall = (...values: number[]) => unknown;

/** What the core may ask of the host. core/src/host.h and sim/hot.h declare the same. */
export function hostCalls(machine: Machine): Record<string, HostCall> {
  const { clock, pins, passes, random, waves, work } = machine;
  const reportDelay = delayReporter(machine);
  const port = (index: number): Port => (index === 0 ? machine.usb : machine.uart);
  const wait = (us: number): void => {
    clock.passUntil(clock.nowUs + us);
    work.progress();
  };
  const charged =
    (call: HostCall): HostCall =>
    (a, b, c) => {
      clock.chargeCall();
      work.progress();
      return call(a, b, c);
    };
  let polledInPassUs = 0;

  return {
    due: () => machine.onAlarm(),
    nowUs: () => clock.nowUs,
    spin: (us) => wait(us >>> 0),
    sleep: charged((ms) => {
      reportDelay(ms >>> 0);
      passes.waitBy('delay', () => wait((ms >>> 0) * 1000));
    }),
    busyWait: (us) => passes.waitBy('delayMicroseconds', () => wait(Math.max(1, us >>> 0))),
    longPass: () => passes.end(),
    work: (fuel) => work.refuel(fuel),
    entropy: () => random.between(0, 2 ** 32 - 1),

    readPin: (pin) => pins.read(pin),
    writePin: (pin, high) => pins.write(pin, high !== 0),
    setMode: charged((pin, mode) => pins.setMode(pin, mode)),
    readAnalog: charged((pin) => pins.readAnalog(pin)),
    pwm: charged((pin, periodUs, duty) => waves.pwm(pin, periodUs, duty)),
    tone: charged((pin, hertz, ms) => waves.tone(pin, hertz >>> 0, ms >>> 0)),
    noTone: charged(() => waves.noTone()),
    attach: charged((pin, mode) => pins.attach(pin, mode)),
    detach: charged((pin) => pins.detach(pin)),
    enableInterrupts: charged((enabled) => machine.enableInterrupts(enabled !== 0)),

    openPort: charged((index, baud, is8N1) => {
      port(index).begin(baud >>> 0, is8N1 !== 0);
      machine.inputOf(port(index));
    }),
    countInput: (index) => machine.inputOf(port(index)).length,
    peekInput: (index) => machine.inputOf(port(index))[0] ?? -1,
    takeInput: (index) => machine.inputOf(port(index)).shift() ?? -1,
    closePort: charged((index) => port(index).end()),
    flushPort: charged((index) => passes.waitBy('print', () => port(index).flush())),
    isPortReady: charged((index) => {
      if (passes.startUs !== polledInPassUs) port(index).endWait();
      polledInPassUs = passes.startUs;
      return port(index).poll();
    }),
    writePort: charged((index, address, count) => {
      const bytes = machine.memory.subarray(address >>> 0, (address >>> 0) + (count >>> 0));
      passes.waitBy('print', () => port(index).write(bytes));
    }),

    overrun: overrunReporter(machine),
    oddText: unsetTextReporter(machine),
    tooDeep: () => {
      throw new Halt('stack', 'functions called each other so deeply that the stack ran out');
    },
    outOfMemory: () => {
      throw new Halt('memory', 'the memory ran out: something is allocated and never freed');
    },
    thrown: () => {
      const catches = Object.values(machine.program.files).some((text) =>
        /\bcatch\s*\(/.test(text),
      );
      if (catches) throw new Halt('unsupported', 'catching a C++ exception');
      throw new Halt('crash', 'a C++ exception was thrown, and nothing catches it');
    },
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
