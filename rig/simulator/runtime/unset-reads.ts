import type { HostCall } from './host-call.ts';
import type { Machine } from './machine.ts';

/** What clang's `-ftrivial-auto-var-init=pattern` puts in each byte on a 32-bit target. */
export const UNSET_BYTE = 0xff;

/** No text in UTF-8 has the byte at all, and one or two may be `read()`'s -1. */
const UNSET_RUN = Buffer.alloc(3, UNSET_BYTE);
/** A display's full block is this character, so a sketch may mean it. */
const WRITTEN_OUT = /\\xff|\\377|(char\s*[()]|\]\s*=|memset\s*\([^,]*,)\s*(0xff|255)\b/i;
const MOST_LOOK_UPS = 20;

/** Reports each place that reads what was never set. */
export function unsetCalls(machine: Machine): Record<string, HostCall> {
  const places = new Set<string>();
  let lookUps = 0;
  const report = (detail: string): void => {
    const place = machine.place();
    const key = `${place.file}:${place.line}`;
    if (places.has(key) || machine.library() !== undefined) return;
    places.add(key);
    machine.wires.report({ type: 'unset-read', us: machine.clock.nowUs, detail, ...place });
  };

  return {
    unsetName: (name) => {
      if (lookUps++ < MOST_LOOK_UPS)
        report(`${machine.textAt(name)} is used before it has a value`);
    },
    oddText: (address, length) => {
      const text = Buffer.from(machine.memory.subarray(address >>> 0, (address >>> 0) + length));
      if (!text.includes(UNSET_RUN) || lookUps++ >= MOST_LOOK_UPS) return;
      if (Object.values(machine.program.files).some((file) => WRITTEN_OUT.test(file))) return;
      report(
        text[0] === UNSET_BYTE
          ? 'a buffer is used as text before anything was put in it'
          : 'text in a buffer has no 0 at its end, and runs on into memory that was never set',
      );
    },
  };
}
