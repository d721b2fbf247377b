import { readFileSync } from 'node:fs';
import * as avr from 'avr8js';
import { openVirtualBench } from '../../rig/bench/virtual-bench.ts';
import { loadProfile } from '../../rig/cli/labs.ts';
import { buildSketch } from '../../rig/simulator/build.ts';
import type { Program } from '../../rig/simulator/program.ts';
import { readSketch } from '../../rig/simulator/sketch-source.ts';
import { scratch } from '../../testing/scratch.ts';
import { unoProgramAt } from '../../testing/uno.ts';

const UNO_HZ = 16e6;
/** Both play the game with nobody at the buttons, which takes this long to lose. */
const GAME_S = 6.1;
const REPEATS = 5;

const profile = loadProfile();
const sketch = profile.sketch ?? '';

/** An Uno has one port, so that is its Serial1. */
async function buildForUno(): Promise<Uint8Array> {
  const text = readFileSync(sketch, 'utf8').replaceAll('Serial1', 'Serial');
  return (await unoProgramAt(scratch({ 'sketch.ino': text }))).flash;
}

/** Plays some games, and returns the console's text. */
function playInAvr8js(flash: Uint8Array, games: number): string {
  const cpu = new avr.CPU(new Uint16Array(flash.buffer));
  new avr.AVRTimer(cpu, avr.timer0Config);
  new avr.AVRADC(cpu, avr.adcConfig);
  new avr.AVRIOPort(cpu, avr.portDConfig);
  const buttons = new avr.AVRIOPort(cpu, avr.portBConfig);
  for (const bit of [0, 1, 2]) buttons.setPin(bit, true);
  let text = '';
  new avr.AVRUSART(cpu, avr.usart0Config, UNO_HZ).onByteTransmit = (byte) => {
    text += String.fromCharCode(byte);
  };
  while (cpu.cycles < games * GAME_S * UNO_HZ) {
    avr.avrInstruction(cpu);
    cpu.tick();
  }
  return text;
}

async function playOnVirtualBench(program: Program, games: number): Promise<string> {
  let text = '';
  const bench = await openVirtualBench({ program, profile, seed: 1 }, (event) => {
    if (event.type === 'line') text += event.text;
  });
  await bench.reset();
  const untilUs = games * GAME_S * 1e6;
  while ((await bench.advance(untilUs)) < untilUs);
  await bench.close();
  return text;
}

async function timed<Value>(work: () => Value | Promise<Value>): Promise<[number, Value]> {
  const runs: [number, Value][] = [];
  while (runs.length < REPEATS) {
    const startMs = performance.now();
    const value = await work();
    runs.push([(performance.now() - startMs) / 1000, value]);
  }
  return runs.sort(([a], [b]) => a - b)[REPEATS >> 1] as [number, Value];
}

/** The reference sketch on the virtual bench, beside the same game in avr8js. Each is a median. */
export async function benchSimulation(): Promise<Record<string, string>> {
  const { program } = await buildSketch(await readSketch(sketch), profile.board);
  if (!program) throw new Error('The reference sketch does not build.');

  const flash = await buildForUno();
  const [avrS, avrText] = await timed(() => playInAvr8js(flash, 1));
  const [ourS, ourText] = await timed(() => playOnVirtualBench(program, 100));
  if (!avrText.includes('GAME OVER') || !ourText.startsWith(avrText)) {
    throw new Error(`The two did not play the same game. avr8js printed: ${avrText}`);
  }
  const [avrPace, ourPace] = [GAME_S / avrS, (100 * GAME_S) / ourS];
  return {
    'Simulated seconds per second':
      `${ourPace.toFixed(0)}, ${(ourPace / avrPace).toFixed(0)} x ` +
      `the ${avrPace.toFixed(1)} of avr8js`,
  };
}
