// A rotary encoder on a board with its pull-ups, such as the KY-040. Both contacts are open in a detent.
import { z } from 'zod';
import { pin } from './fields.ts';
import { CONTACT_US, definePart } from './part.ts';

const MOST_DETENTS = 5000;
const DEGREES_PER_DETENT = 18;

/** Clockwise, which counts up, A closes first. */
function contacts(from: number, to: number): { role: string; isClosed: boolean }[] {
  const order = to > from ? ['a', 'b'] : ['b', 'a'];
  const detent = [true, false].flatMap((isClosed) => order.map((role) => ({ role, isClosed })));
  return Array.from({ length: Math.abs(to - from) }, () => detent).flat();
}

/** Its value is the detent to which it has been told to turn. */
export const encoder = definePart({
  schema: z.strictObject({ kind: z.literal('encoder'), pins: z.strictObject({ a: pin, b: pin }) }),
  noun: 'encoder',
  drives: ['a', 'b'],
  initial: () => 0,
  model: (_signal, socket) => {
    let [position, wanted, isTurning] = [0, 0, false];
    let waiting: ReturnType<typeof contacts> = [];
    const move = (us: number): void => {
      if (waiting.length === 0)
        waiting = contacts(position, (position += Math.sign(wanted - position)));
      const next = waiting.shift();
      isTurning = next !== undefined;
      if (!next) return;
      socket.hold(next.role, next.isClosed ? 'low' : undefined);
      socket.alarm(us + CONTACT_US, move);
    };
    for (const role of ['a', 'b']) socket.pull(role, 'up');
    return {
      set: (us, detent) => {
        wanted = detent;
        if (!isTurning) move(us);
      },
    };
  },
  input: {
    take: (detent) => {
      if (Number.isInteger(detent) && Math.abs(Number(detent)) <= MOST_DETENTS)
        return Number(detent);
      throw new RangeError(`set() takes a whole number of detents, within ±${MOST_DETENTS}.`);
    },
    dials: () => [{ unit: 'detents', least: -40, most: 40, step: 1, stride: 1 }],
    contacts,
  },
  text: (detent) => `detent ${detent}`,
  height: (detent) => detent,
  drawing: (detent) => ({ element: 'ky-040', properties: { angle: detent * DEGREES_PER_DETENT } }),
  onBench: "leave it in a detent, with its pull-ups on the board's own supply",
});
