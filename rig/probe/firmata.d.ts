// Neither package ships types. These cover what the rig uses, and leave out on purpose the calls
// that can put 5 V on a pin, such as digitalWrite.

declare module 'firmata-io' {
  import { EventEmitter } from 'node:events';

  export interface Transport extends EventEmitter {
    write(bytes: Buffer, done: () => void): void;
  }

  export class Firmata extends EventEmitter {
    constructor(
      transport: Transport,
      options: { skipCapabilities: true; pinCount: number; analogPins: number[] },
    );
    isReady: boolean;
    /** The message that is being parsed. */
    buffer: number[];
    firmware: { name: string; version: { major: number; minor: number } };
    pins: { mode?: number }[];
    reportVersionTimeoutId: NodeJS.Timeout;
    reportDigitalPin(pin: number, enabled: 0 | 1): void;
    reportAnalogPin(channel: number, enabled: 0 | 1): void;
    clearSysexResponse(id: number): void;
  }

  const bindTransport: { Firmata: typeof Firmata };
  export default bindTransport;
}

declare module 'firmata-io/lib/encoder7bit.js' {
  const encoder: {
    to7BitArray(bytes: Iterable<number>): number[];
    from7BitArray(septets: readonly number[]): number[];
  };
  export default encoder;
}

declare module 'johnny-five' {
  import type { Firmata } from 'firmata-io';
  import { EventEmitter } from 'node:events';

  export class Board extends EventEmitter {
    constructor(options: { io: Firmata; repl: false; sigint: false; debug: false });
    /** Gives a component its `board` and `pin`, and enters it in the board's `register`. */
    static Component(
      this: object,
      options: { board: Board; pin: number },
      setUp: { normalizePin: boolean; requestPin: boolean },
    ): void;
    io: Firmata;
    register: object[];
    pinMode(pin: number, mode: 0 | 1): void;
    sysexCommand(message: number[]): void;
    sysexResponse(id: number, handler: (this: Firmata, septets: number[]) => void): void;
  }

  const five: { Board: typeof Board };
  export default five;
}
