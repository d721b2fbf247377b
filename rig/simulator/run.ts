import type { Program, WasmProgram } from './program.ts';
import { Halt, Stop } from './runtime/halt.ts';
import type { HostCall } from './runtime/host-call.ts';
import { hostCalls, systemCall } from './runtime/imports.ts';
import { Machine, type SketchOptions, type SketchExports } from './runtime/machine.ts';
import { placeOf, STACK_FRAMES } from './runtime/places.ts';
import { runOnUno } from './uno/run/board.ts';
import type { Wires } from './wires.ts';

const modules = new WeakMap<Uint8Array, WebAssembly.Module>();

/** A board that has yet to start. Whoever runs it pass by pass gets what it throws. */
export function boot(program: WasmProgram, options: SketchOptions, wires: Wires): Machine {
  const module = modules.get(program.wasm) ?? new WebAssembly.Module(program.wasm);
  modules.set(program.wasm, module);
  const imports: Record<string, Record<string, HostCall>> = Object.create(null);
  // The calls need the instance's memory, and the instance needs its imports first.
  const calls = new Map<string, HostCall>();
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    let call: HostCall | undefined;
    (imports[from] ??= Object.create(null))[name] = (a: number, b: number, c: number, d: number) =>
      (call ??= calls.get(name) ?? systemCall(name))(a, b, c, d);
  }
  const sketch = new WebAssembly.Instance(module, imports).exports as unknown as SketchExports;
  const machine = new Machine(program, sketch, options, wires);
  for (const [name, call] of Object.entries(hostCalls(machine))) calls.set(name, call);
  return machine;
}

/** Undefined for an error that is not the sketch's doing. V8 and Firefox each have their own words. */
function asHalt(error: unknown, machine: Machine): Halt | undefined {
  if (error instanceof Halt) return error;
  const outOfStack =
    error instanceof Error &&
    /^(RangeError: .*call stack|InternalError: too much recursion)/.test(String(error));
  if (outOfStack || (error instanceof WebAssembly.RuntimeError && machine.stackOverflowed)) {
    return new Halt('stack', 'the stack ran out: calls went too deep, or a local array is too big');
  }
  if (!(error instanceof WebAssembly.RuntimeError)) return undefined;
  if (/memory access|^index out of bounds/.test(error.message)) {
    return new Halt('trap', 'an index or a pointer led outside the memory');
  }
  if (/function|table|indirect call/.test(error.message)) {
    return new Halt('trap', 'a call went through a null or damaged function pointer');
  }
  if (error.message.startsWith('unreachable')) {
    return new Halt(
      'trap',
      'it reached a trap, as at the end of a function that must return a String and does not',
    );
  }
  return new Halt('trap', error.message);
}

/** Boots the sketch and runs it in virtual time, until the wires say `stop` or the sketch halts. */
export function runSketch(program: Program, options: SketchOptions, wires: Wires): void {
  if ('flash' in program) return runOnUno(program, options, wires);
  const machine = boot(program, options, wires);
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = STACK_FRAMES;
  try {
    machine.run();
  } catch (error) {
    const { stuck, passes } = machine;
    const loop = error instanceof Error ? stuck.loopOf(error) : undefined;
    if (error instanceof Stop) {
      const within = passes.isLooping ? 'loop' : 'setup';
      if (loop) wires.report({ type: 'stuck', us: stuck.sinceUs ?? 0, within, ...loop });
      return passes.end();
    }
    const halt = asHalt(error, machine);
    if (!halt) throw error;
    const { reason, message: detail } = halt;
    const place = reason === 'hang' && loop?.file ? loop : placeOf(error as Error, program.lines);
    wires.report({ type: 'halt', us: machine.clock.nowUs, reason, detail, ...place });
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}
