import { loadBoard } from '../../profile/board.ts';
import { toSignal } from '../../profile/signal.ts';
import { Breadboard } from '../breadboard.ts';
import { partOf } from '../parts.ts';
import { pinNumbersOf } from '../plug.ts';

const BOARD = loadBoard('xiao-esp32c3');

/** One part, as a profile writes it, with hands in place of a sketch. */
export function desk(written) {
  const part = partOf(written);
  const signal = toSignal('it', part.schema.parse(written), BOARD);
  const [events, pins] = [[], pinNumbersOf(signal)];
  const parts = new Breadboard([signal], (event) => events.push(event));
  const bus = signal.bus && parts.busesFrom(0).i2c(signal.bus.sda, signal.bus.scl);
  /** What the part does to its pins. */
  const held = [];
  const note = (level) => (pin, isHeld) => {
    const role = Object.keys(pins).find((each) => pins[each] === pin);
    held.push({ us: self.us, role, [level]: isHeld });
  };
  const self = {
    us: 0,
    events,
    held,
    parts,
    wait(us: number) {
      const endUs = self.us + us;
      while (parts.dueUs <= endUs) parts.passTo((self.us = Math.max(self.us, parts.dueUs)));
      self.us = endUs;
      return self;
    },
    write(role: string, level, pwm = undefined) {
      parts.drive(self.us, pins[role], level ? 'high' : 'low', pwm);
      return self;
    },
    pulse: (role: string, us: number) => self.write(role, 1).wait(us).write(role, 0),
    wave: (periodUs: number, highUs: number, role = 'pin') =>
      self.write(role, 1, { periodUs, highUs }),
    set(value) {
      parts.set(self.us, 'it', value);
      return self;
    },
    /** At 400 kHz. Returns whether the address was acknowledged. */
    send(bytes, address = signal.i2c) {
      const isThere = bus.start(self.wait(25).us, address, false);
      for (const byte of bytes) bus.write(self.wait(22.5).us, byte);
      bus.stop(self.us);
      return isThere;
    },
    fetch(count: number, register = undefined, address = signal.i2c) {
      if (register !== undefined) self.send([register], address);
      bus.start(self.wait(25).us, address, true);
      return Array.from({ length: count }, () => bus.read(self.wait(22.5).us));
    },
    /** Each change, once the part has had time to tell of it. */
    changes: (afterUs = 100e3) => self.wait(afterUs).events.filter(({ type }) => type === 'value'),
    values: (afterUs = undefined) => self.changes(afterUs).map(({ value }) => value),
    value() {
      const value = self.values().at(-1) ?? part.initial(signal);
      return part.read ? part.read(value) : value;
    },
  };
  parts.connect({
    ground: note('low'),
    raise: note('high'),
    pull() {},
    setVolts() {},
    receive() {},
  });
  return self;
}
