import type { Machine } from './machine.ts';

const MOST_PLACES = 20;
/** Reading the stack is slow, so after this many delays only one of a new length is looked up. */
const DELAYS_ALWAYS_PLACED = 200;

/** A name with its subscripts and fields, and the operator that changes it, if one follows. */
const ELEMENT =
  /^((?:\w|\.|->)+?)(?=\s*\[)(?:\s*\[(?:[^[\]]|\[[^[\]]*\])*\]|\.\w+)+\s*(\+\+|--|(?:[-+*/%&|^]|<<|>>)?=(?!=))?/;

/** Reports the first `delay()` at each place. */
export function delayReporter(machine: Machine): (ms: number) => void {
  const places = new Set<string>();
  const lengths = new Set<number>();
  let lookUps = 0;
  return (ms) => {
    if (places.size >= MOST_PLACES || lookUps >= 2 * DELAYS_ALWAYS_PLACED) return;
    if (lookUps >= DELAYS_ALWAYS_PLACED && lengths.has(ms)) return;
    lookUps++;
    lengths.add(ms);
    const place = machine.place();
    const key = `${place.file}:${place.line}`;
    if (places.has(key)) return;
    places.add(key);
    machine.wires.report({ type: 'delay', us: machine.clock.nowUs, ms, ...place });
  };
}

/** clang's check knows the array's type. Its name, and whether it is written, are in the source. */
export function overrunReporter(
  machine: Machine,
): (typeAddress: number, index: number, line: number, column: number) => void {
  let reports = 0;
  return (typeAddress, index, line, column) => {
    if (reports++ >= MOST_PLACES) return;
    const place = machine.place();
    const text = machine.program.files[place.file ?? '']?.split('\n')[line - 1] ?? '';
    const bytes = Buffer.from(text);
    const [, name, operator] = ELEMENT.exec(bytes.toString('latin1', column - 1)) ?? [];
    const write =
      operator !== undefined || /(\+\+|--)$/.test(bytes.toString('latin1', 0, column - 1));
    const type = Buffer.from(machine.memory.subarray(typeAddress, typeAddress + 200)).toString();
    const size = /\[(\d+)\]/.exec(type.split('\0', 1)[0] ?? '')?.[1];
    const room = size === undefined ? '' : `, which has room for ${size}`;
    const detail = `index ${index} is outside ${name ?? 'an array'}${room}`;
    machine.wires.report({
      type: 'overrun',
      us: machine.clock.nowUs,
      detail,
      write,
      ...place,
      line,
    });
  };
}
