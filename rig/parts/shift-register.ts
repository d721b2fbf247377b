// A 74HC595, with its outputs always enabled and its reset tied high.
import { z } from 'zod';
import { pin } from './fields.ts';
import { definePart } from './part.ts';

const bitsOf = (byte: number): string => byte.toString(2).padStart(8, '0');

/** Its value is the latched byte. The bit that went in first is at Q7, and is the highest. */
export const shiftRegister = definePart({
  schema: z.strictObject({
    kind: z.literal('shift-register'),
    pins: z.strictObject({ data: pin, clock: pin, latch: pin }),
  }),
  noun: 'register',
  initial: () => 0,
  model: (_signal, socket) => {
    let shifted = 0;
    return {
      edge: (us, role, isHigh) => {
        if (isHigh && role === 'clock')
          shifted = ((shifted << 1) & 0xff) | Number(socket.isHigh('data'));
        if (isHigh && role === 'latch') socket.show(us, shifted);
      },
    };
  },
  text: bitsOf,
  sentence: (byte, label) => `the ${label} held ${bitsOf(byte)}, from Q7 to Q0`,
  drawing: (byte) => ({
    element: 'led-bar-graph',
    properties: { values: [...bitsOf(byte), '0', '0'].map(Number) },
  }),
});
