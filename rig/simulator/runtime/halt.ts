import type { EventOf } from '../../trace/events.ts';

/** Thrown through the sketch when it stops for good. */
export class Halt extends Error {
  readonly reason: EventOf<'halt'>['reason'];

  constructor(reason: Halt['reason'], detail: string) {
    super(detail);
    this.reason = reason;
  }
}

/** Thrown through the sketch when the wires end the run. */
export class Stop extends Error {}
