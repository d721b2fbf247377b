// A voltage, as from a potentiometer or a light sensor.
import { z } from 'zod';
import { plainPin } from './fields.ts';
import { definePart } from './part.ts';

/** Its value is in volts. */
export const analog = definePart({
  schema: z.strictObject({ kind: z.literal('analog'), ...plainPin }),
  noun: 'input',
  drives: ['pin'],
  initial: () => 0,
  model: (_signal, socket) => {
    socket.setVolts('pin', 0);
    return { set: (_us, volts) => socket.setVolts('pin', volts) };
  },
  input: {
    take: (volts, _before, { name, supplyVolts }) => {
      if (typeof volts === 'number' && volts >= 0 && volts <= supplyVolts + 1e-9) return volts;
      throw new RangeError(`set() takes volts, from 0 to the ${name}'s ${supplyVolts}.`);
    },
    dials: ({ supplyVolts }) => [
      { unit: 'volts', least: 0, most: supplyVolts, step: 0.01, stride: 0.1 },
    ],
  },
  text: (volts) => `${volts.toFixed(2)} V`,
  height: (volts) => volts,
  drawing: (value, _signal, max) => ({ element: 'potentiometer', properties: { max, value } }),
  onBench: 'set it to 0 V',
});
