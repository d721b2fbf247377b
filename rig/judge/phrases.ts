import type { EventOf } from '../trace/events.ts';

/** ` at sketch.ino:12`, or nothing. */
export function inSource({ file, line }: { file?: string; line?: number }): string {
  return file === undefined ? '' : ` at ${file}${line === undefined ? '' : `:${line}`}`;
}

const HALTS: Record<EventOf<'halt'>['reason'], string> = {
  hang: 'hung in an endless loop',
  trap: 'crashed',
  crash: 'crashed',
  exit: 'ended',
  stack: 'ran out of stack',
  memory: 'ran out of memory',
  unsupported: 'reached something that the virtual bench cannot run',
};

export function halted(halt: EventOf<'halt'>): string {
  return `The sketch ${HALTS[halt.reason]}${inSource(halt)}: ${halt.detail.replace(/\.$/, '')}.`;
}

export function delayCall(call: EventOf<'delay'>): string {
  return (
    (call.isMicroseconds
      ? `${call.name ?? 'delayMicroseconds'}() for ${call.ms} ms on end`
      : `delay(${call.ms})`) + inSource(call)
  );
}
