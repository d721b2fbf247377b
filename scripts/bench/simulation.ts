import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as avr from 'avr8js';
import { openVirtualBench } from '../../rig/bench/virtual-bench.ts';
import { readImage } from '../../rig/emulator/image.ts';
import { loadProfile } from '../../rig/cli/labs.ts';
import { buildSketch } from '../../rig/simulator/build.ts';
import type { Program } from '../../rig/simulator/program.ts';
import { readSketch } from '../../rig/simulator/sketch-source.ts';

const AVR_CORE = '/usr/share/arduino/hardware/arduino/avr';
const CORE_SOURCES = [
  ...['main.cpp', 'abi.cpp', 'HardwareSerial.cpp', 'HardwareSerial0.cpp', 'Print.cpp', 'WMath.cpp'],
  ...['hooks.c', 'wiring.c', 'wiring_analog.c', 'wiring_digital.c'],
];
const UNO_HZ = 16e6;
/** Both play the game with nobody at the buttons, which takes this long to lose. */
const GAME_S = 6.1;
const REPEATS = 5;

const profile = loadProfile();
const sketch = profile.sketch ?? '';

/** With Debian's Arduino core. An Uno has one port, so that is its Serial1. */
function buildForUno(): Uint8Array {
  const folder = mkdtempSync(join(tmpdir(), 'simon-rig-bench-'));
  const [elf, hex] = [join(folder, 'sketch.elf'), join(folder, 'sketch.hex')];
  try {
    const args = [
      ...['-Os', '-flto', '-w', '-mmcu=atmega328p', `-DF_CPU=${UNO_HZ}L`, '-Wl,--gc-sections'],
      ...[`-I${AVR_CORE}/cores/arduino`, `-I${AVR_CORE}/variants/standard`, '-o', elf],
      ...CORE_SOURCES.map((file) => `${AVR_CORE}/cores/arduino/${file}`),
      ...['-x', 'c++', '-std=gnu++11', '-'],
    ];
    const input = `#include <Arduino.h>\n#define Serial1 Serial\n#include "${sketch}"\n`;
    execFileSync('avr-gcc', args, { input });
    execFileSync('avr-objcopy', ['-O', 'ihex', '-j', '.text', '-j', '.data', elf, hex]);
    return readImage(hex).flash;
  } finally {
    rmSync(folder, { recursive: true });
  }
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

  const flash = buildForUno();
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
