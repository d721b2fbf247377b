import type { Machine } from './machine.ts';

const MOST_PLACES = 20;
/** Reading the stack is slow, so it is done once for each call in the sketch, and this often for calls with no line. */
const MOST_BLIND_LOOK_UPS = 200;

/** A name with its subscripts and fields, and the operator that changes it, if one follows. */
const ELEMENT =
  /^((?:\w|\.|->)+?)(?=\s*\[)(?:\s*\[(?:[^[\]]|\[[^[\]]*\])*\]|\.\w+)+\s*(\+\+|--|(?:[-+*/%&|^]|<<|>>)?=(?!=))?/;

/** Reports the first `delay()` at each place and in each library, and tells whose a call is. */
export function delayReporter(
  machine: Machine,
): (ms: number, isMicroseconds?: true) => { library?: string } {
  const places = new Set<string>();
  const callers = new Map<number, { library?: string }>();
  let blindLookUps = 0;
  return (ms, isMicroseconds) => {
    const { site } = machine;
    const known = callers.get(site);
    if (known && (site !== 0 || blindLookUps++ >= MOST_BLIND_LOOK_UPS)) return known;
    const library = machine.library();
    const caller = library === undefined ? {} : { library };
    callers.set(site, caller);
    const place = machine.place();
    const key = library ?? `${place.file}:${place.line}`;
    if (places.has(key) || places.size >= MOST_PLACES) return caller;
    places.add(key);
    machine.wires.report({
      type: 'delay',
      us: machine.clock.nowUs,
      ms,
      ...(isMicroseconds && { isMicroseconds }),
      ...place,
      ...caller,
    });
    return caller;
  };
}

/** A wait of this length blocks a sketch, by whatever name it is made. */
export const BLOCKING_US = 50_000;
const TOTAL_STEP_US = 5_000_000;

/** Takes each of the sketch's own waits, and now and then reports how long the blocking ones have taken. */
export function totalReporter({
  wires,
  clock,
}: Pick<Machine, 'wires'> & { clock: { nowUs: number } }): (us: number) => void {
  let [totalUs, reportedUs] = [0, 0];
  return (us) => {
    if (us >= BLOCKING_US) totalUs += us;
    if (totalUs < Math.max(reportedUs + TOTAL_STEP_US, 1.2 * reportedUs)) return;
    reportedUs = totalUs;
    wires.report({ type: 'delayed', us: clock.nowUs, totalUs, sinceUs: clock.nowUs + us });
  };
}

/** clang's check knows the array's type. Its name, and whether it is written, are in the source. */
export function overrunReporter(
  machine: Machine,
): (typeAddress: number, index: number, line: number, column: number) => void {
  let reports = 0;
  return (typeAddress, index, line, column) => {
    if (machine.library() !== undefined || reports++ >= MOST_PLACES) return;
    const place = machine.place();
    const text = machine.program.files[place.file ?? '']?.split('\n')[line - 1] ?? '';
    const bytes = Buffer.from(text);
    const [, name, operator] = ELEMENT.exec(bytes.toString('latin1', column - 1)) ?? [];
    const write =
      operator !== undefined || /(\+\+|--)$/.test(bytes.toString('latin1', 0, column - 1));
    const size = /\[(\d+)\]/.exec(machine.textAt(typeAddress))?.[1];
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
