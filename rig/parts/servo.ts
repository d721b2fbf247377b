// A hobby servo, which turns to an angle by the width of a pulse that comes some 50 times a second.
import { z } from 'zod';
import { pin } from './fields.ts';
import { definePart, type Model, type Socket } from './part.ts';

type Degrees = number | null;

/** The widths for 0° and 180°, as Arduino's Servo library has them. */
const [FIRST_US, LAST_US] = [544, 2400];
/** A pulse a little outside those drives it to its stop. It takes no other for one. */
const [SHORTEST_US, LONGEST_US] = [400, 2700];
/** Even a digital servo follows only 333 pulses a second, so `analogWrite()` does not drive it. */
const SHORTEST_PERIOD_US = 2900;
const USUAL_PERIOD_US = 20_000;
const PATIENCE_US = 250_000;
/** It does not follow a pulse's jitter. */
const DEAD_BAND_DEGREES = 0.75;

function model(socket: Socket<Degrees>): Model<Degrees> {
  let degrees: Degrees = null;
  let [roseUs, periodUs, hasWave] = [-Infinity, Infinity, false];
  const isPulse = (widthUs: number): boolean =>
    widthUs >= SHORTEST_US && widthUs <= LONGEST_US && periodUs >= SHORTEST_PERIOD_US;
  const turn = (us: number, widthUs: number): void => {
    const exact = 180 * Math.min(Math.max((widthUs - FIRST_US) / (LAST_US - FIRST_US), 0), 1);
    if (degrees === null || Math.abs(exact - degrees) > DEAD_BAND_DEGREES)
      socket.show(us, (degrees = Math.round(exact)));
  };
  const awaitNext = (us: number): void =>
    socket.alarm(us + PATIENCE_US, () => socket.show(us + USUAL_PERIOD_US, (degrees = null)));

  return {
    edge: (us, _role, isHigh) => {
      if (hasWave) awaitNext(us);
      if (isHigh) [periodUs, roseUs] = [us - roseUs, us];
      else if (!hasWave && isPulse(us - roseUs)) {
        turn(us, us - roseUs);
        awaitNext(us);
      }
      hasWave = false;
    },
    wave: (us, pwm) => {
      periodUs = pwm.periodUs;
      const drives = isPulse(pwm.highUs) && periodUs < PATIENCE_US;
      if (drives) {
        turn(us, pwm.highUs);
        socket.alarm(Infinity);
      } else if (hasWave) awaitNext(us);
      hasWave = drives;
    },
  };
}

export const servo = definePart({
  schema: z.strictObject({ kind: z.literal('servo'), pin }),
  noun: 'servo',
  initial: (): Degrees => null,
  model: (_signal, socket) => model(socket),
  read: (degrees) => degrees ?? undefined,
  text: (degrees) => (degrees === null ? 'no pulses' : `${degrees}°`),
  sentence: (degrees, label) =>
    degrees === null
      ? `the ${label} had no pulses that it can follow: ${SHORTEST_US} to ${LONGEST_US} µs long, some 50 times a second`
      : `the ${label} stood at ${degrees}°`,
  height: (degrees) => degrees ?? 0,
  drawing: (degrees) => ({
    element: 'servo',
    properties: degrees === null ? {} : { angle: degrees },
  }),
  isSensed: true,
  onBench: 'give it a 5 V supply of its own, and join the grounds',
});
