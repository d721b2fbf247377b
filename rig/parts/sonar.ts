// An HC-SR04, which answers a pulse on TRIG with one on ECHO that lasts as long as its sound was away.
import { z } from 'zod';
import { pin } from './fields.ts';
import { definePart } from './part.ts';

/** The data sheet asks for 10 µs, which a board's own delay falls a little short of. */
const SHORTEST_TRIGGER_US = 8;
/** It first sends eight cycles at 40 kHz, and lets them die away. */
const BURST_US = 450;
/** There and back at 343 m/s. */
const US_PER_CM = 2e4 / 343;
const [NEAREST_CM, FARTHEST_CM] = [2, 400];
const NO_ECHO_US = 38_000;
const OUT_OF_RANGE_CM = 500;

/** Its value is the centimetres to what is in front of it. */
export const sonar = definePart({
  schema: z.strictObject({
    kind: z.literal('sonar'),
    pins: z.strictObject({ trigger: pin, echo: pin }),
  }),
  noun: 'sonar',
  drives: ['echo'],
  isTimed: true,
  initial: () => OUT_OF_RANGE_CM,
  model: (_signal, socket) => {
    let [cm, roseUs, isBusy] = [OUT_OF_RANGE_CM, Infinity, false];
    const echo = (us: number): void => {
      socket.hold('echo', 'high');
      const widthUs = cm > FARTHEST_CM ? NO_ECHO_US : Math.max(cm, NEAREST_CM) * US_PER_CM;
      socket.alarm(us + Math.ceil(widthUs), () => {
        socket.hold('echo', 'low');
        isBusy = false;
      });
    };
    socket.hold('echo', 'low');
    return {
      set: (_us, given) => (cm = given),
      edge: (us, role, isHigh) => {
        if (role !== 'trigger') return;
        if (isHigh) roseUs = us;
        else if (!isBusy && us - roseUs >= SHORTEST_TRIGGER_US) {
          isBusy = true;
          socket.alarm(us + BURST_US, echo);
        }
      },
    };
  },
  input: {
    take: (cm) => {
      if (typeof cm === 'number' && cm >= 0) return cm === Infinity ? OUT_OF_RANGE_CM : cm;
      throw new RangeError(`set() takes centimetres. Over ${FARTHEST_CM}, no echo comes back.`);
    },
    dials: () => [
      { unit: 'centimetres', least: NEAREST_CM, most: OUT_OF_RANGE_CM, step: 1, stride: 10 },
    ],
  },
  text: (cm) => (cm > FARTHEST_CM ? 'out of range' : `${Number(cm.toFixed(1))} cm`),
  sentence: (cm, label) => `the ${label} had something ${Number(cm.toFixed(1))} cm away`,
  height: (cm) => cm,
  drawing: () => ({ element: 'hc-sr04' }),
  fiveVolts: ['echo'],
  onBench: 'leave 4 m clear in front of it',
});
