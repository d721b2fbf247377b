import { charged, type HostCall } from './host-call.ts';
import type { Machine } from './machine.ts';

export const TAKES_HEAP = 'takes memory from the heap';

/** What the core may ask of the pins. */
export function pinCalls(machine: Machine): Record<string, HostCall> {
  const { board, clock, core, interrupts, pins, waves } = machine;
  /** The mbed core makes an object for a pin when the sketch first uses it. */
  const firstUse = (name: string, isFirst: boolean): void => {
    if (isFirst && core.implicitModes) interrupts.forbid(`a pin's first ${name}`, TAKES_HEAP);
  };
  const freeing = (name: string, hasObject: boolean): void => {
    if (hasObject && core.implicitModes) interrupts.forbid(name, 'gives memory back to the heap');
  };
  const allocating = (name: string, call: HostCall): HostCall =>
    charged(machine, (...values) => {
      if (core.implicitModes) interrupts.forbid(name, TAKES_HEAP);
      return call(...values);
    });

  return {
    readPin: (pin) => {
      firstUse('digitalRead()', pins.isUnused(pin));
      return pins.read(pin);
    },
    writePin: (pin, high) => {
      firstUse('digitalWrite()', pins.isUnused(pin));
      if (waves.hasChannel(pin)) {
        machine.note(
          'digitalWrite() after analogWrite() on one pin',
          'may do nothing on the board',
        );
      }
      pins.write(pin, high !== 0);
    },
    timePulse: (pin, isHigh, timeoutUs) => {
      const deadlineUs = clock.nowUs + (timeoutUs >>> 0);
      let edgeUs = 0;
      // Wait out a pulse that is under way, then the gap, then the pulse to measure.
      for (const endsHigh of [!isHigh, !!isHigh, !isHigh]) {
        edgeUs = clock.nowUs;
        clock.passUntil(deadlineUs, () => pins.read(pin) === endsHigh);
        if (pins.read(pin) !== endsHigh) return 0;
      }
      return clock.nowUs - edgeUs;
    },
    setMode: allocating('pinMode()', (pin, mode) => pins.setMode(pin, mode)),
    configure: charged(machine, (pin, mode) => pins.setMode(pin, mode)),

    readAnalog: charged(machine, (pin, referenceVolts) => {
      interrupts.forbid('analogRead()', 'takes a mutex');
      const share = pins.readAnalog(pin);
      return referenceVolts > 0 ? Math.min(1, (share * board.supplyVolts) / referenceVolts) : share;
    }),
    pwm: charged(machine, (pin, periodUs, duty, byAnalogWrite) => {
      firstUse('analogWrite()', byAnalogWrite !== 0 && !waves.hasChannel(pin));
      interrupts.doubt();
      waves.pwm(pin, periodUs, duty);
    }),
    freePwm: (pin) => waves.free(pin),
    tone: allocating('tone()', (pin, hertz, ms) => waves.tone(pin, hertz >>> 0, ms >>> 0)),
    noTone: charged(machine, () => {
      freeing('noTone()', waves.holdsTone);
      waves.noTone();
    }),

    attach: allocating('attachInterrupt()', (pin, mode) => pins.attach(pin, mode)),
    detach: charged(machine, (pin) => {
      freeing('detachInterrupt()', interrupts.isArmed(pin));
      pins.watch(pin, undefined);
    }),
    watch: charged(machine, (pin, watches) => pins.watch(pin, watches ? 'change' : undefined)),
  };
}
