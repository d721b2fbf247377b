// A push button or a switch, to GND or to the supply.
import { z } from 'zod';
import { plainPin } from './fields.ts';
import { colourOf } from './output.ts';
import { definePart } from './part.ts';

/** Its value is whether it is pressed. */
export const button = definePart({
  schema: z.strictObject({ kind: z.literal('button'), ...plainPin }),
  noun: 'button',
  drives: ['pin'],
  initial: () => false,
  model: ({ active, pull }, socket) => {
    if (pull === 'external') socket.pull('pin', active === 'low' ? 'up' : 'down');
    return { set: (_us, isPressed) => socket.hold('pin', isPressed ? active : undefined) };
  },
  text: (isPressed) => (isPressed ? 'DOWN' : 'up'),
  sentence: (isPressed, label) => `the ${label} was ${isPressed ? 'down' : 'up'}`,
  drawing: (pressed, signal) => ({
    element: 'pushbutton',
    properties: { color: colourOf(signal) ?? 'grey', pressed },
  }),
});
