import { runSketch } from '../run.ts';
import { programOf, sketchOf } from './sketches.ts';

/** Runs a program with no bench. `presses` are [pin, fromUs, toUs], and `acts` [us, use of Inputs]. */
export function play(
  program,
  {
    untilUs = 1e6,
    seed = 1,
    usbHost = false,
    randomSalt = 0,
    presses = [],
    acts = [],
    everyUs = Infinity,
  } = {},
) {
  const edges = presses
    .flatMap(([pin, fromUs, toUs]) => [
      { us: fromUs, act: (inputs) => inputs.ground(pin, true) },
      { us: toUs, act: (inputs) => inputs.ground(pin, false) },
    ])
    .concat(acts.map(([us, act]) => ({ us, act })))
    .sort((a, b) => a.us - b.us);
  const [events, drives, sent] = [[], [], []];
  runSketch(
    program,
    { seed, usbHost, randomSalt },
    {
      sync(nowUs, inputs) {
        for (; edges[0]?.us <= nowUs; edges.shift()) edges[0].act(inputs);
        return nowUs >= untilUs
          ? 'stop'
          : Math.min(untilUs, edges[0]?.us ?? Infinity, nowUs + everyUs);
      },
      drive: (us, pin, drive, pwm) => drives.push({ us, pin, drive, ...pwm }),
      transmit: (us, port, bytes) => sent.push({ us, port, text: Buffer.from(bytes).toString() }),
      report: (event) => events.push(event),
    },
  );
  const text = sent.map((piece) => piece.text).join('');
  const of = (type) => events.filter((event) => event.type === type);
  return { events, drives, sent, of, lines: text.split('\r\n').slice(0, -1) };
}

export async function playParts(parts, { board = undefined, ...options } = {}) {
  return play(await programOf(sketchOf(parts, board), board), options);
}

/** Prints each expression in turn, and gives what it printed by the expression. */
export async function printed(expressions: string[], parts = {}, options = {}) {
  const setup = `${parts.setup ?? ''}\n${expressions.map((text) => `say(${text});`).join('\n')}`;
  const { lines } = await playParts({ ...parts, setup }, options);
  return Object.fromEntries(expressions.map((text, index) => [text, lines[index]]));
}
