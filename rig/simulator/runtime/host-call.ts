import type { Machine } from './machine.ts';

/** A call from WebAssembly, with up to four numbers. */
export type HostCall = (a: number, b: number, c: number, d: number) => unknown;

/** The call, after the time that any call into the core takes. */
export function charged({ clock, work }: Machine, call: HostCall): HostCall {
  return (a, b, c, d) => {
    clock.chargeCall();
    work.progress();
    return call(a, b, c, d);
  };
}
