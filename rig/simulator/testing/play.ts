import { runSketch } from '../run.ts';
import { programOf, sketchOf } from './sketches.ts';

/** Runs a program with no bench. `presses` are [pin, fromUs, toUs]. */
export function play(
  program,
  { untilUs = 1e6, seed = 1, usbHost = false, presses = [], everyUs = Infinity } = {},
) {
  const edges = presses
    .flatMap(([pin, fromUs, toUs]) => [
      { us: fromUs, pin, grounded: true },
      { us: toUs, pin, grounded: false },
    ])
    .sort((a, b) => a.us - b.us);
  const [events, drives, sent] = [[], [], []];
  runSketch(
    program,
    { seed, usbHost },
    {
      sync(nowUs, inputs) {
        for (; edges[0]?.us <= nowUs; edges.shift()) inputs.ground(edges[0].pin, edges[0].grounded);
        return nowUs >= untilUs
          ? 'stop'
          : Math.min(untilUs, edges[0]?.us ?? Infinity, nowUs + everyUs);
      },
      drive: (us, pin, drive) => drives.push({ us, pin, drive }),
      transmit: (us, port, bytes) => sent.push({ us, port, text: Buffer.from(bytes).toString() }),
      report: (event) => events.push(event),
    },
  );
  const text = sent.map((piece) => piece.text).join('');
  const of = (type) => events.filter((event) => event.type === type);
  return { events, drives, sent, of, lines: text.split('\r\n').slice(0, -1) };
}

export async function playParts(parts, { board = undefined, ...options } = {}) {
  return play(await programOf(sketchOf(parts), board), options);
}

/** Prints each expression in turn, and gives what it printed by the expression. */
export async function printed(expressions: string[], parts = {}, options = {}) {
  const setup = `${parts.setup ?? ''}\n${expressions.map((text) => `say(${text});`).join('\n')}`;
  const { lines } = await playParts({ ...parts, setup }, options);
  return Object.fromEntries(expressions.map((text, index) => [text, lines[index]]));
}
