// One binary on the rig's Uno, in simavr and in plain avr8js, with the same inputs.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as avr from 'avr8js';
import { packagePath } from '../rig/common/package.ts';
import { loadBoard } from '../rig/profile/board.ts';
import { engineOf } from '../rig/simulator/engine.ts';
import type { UnoProgram } from '../rig/simulator/program.ts';
import { runSketch } from '../rig/simulator/run.ts';
import { readSketch } from '../rig/simulator/sketch-source.ts';
import { findToolchain } from '../rig/simulator/uno/build/toolchain.ts';
import type { Pwm } from '../rig/simulator/wires.ts';
import { scratch } from './scratch.ts';
import { Simavr } from './simavr/chip.ts';

export const UNO = loadBoard('uno');
const FOLDER = packagePath('fixtures', 'uno', 'witnessed');
export const WITNESSED = readdirSync(FOLDER).map((name) => join(FOLDER, name));

const BUTTONS = [2, 8];
/** Two presses, of which the first bounces. */
const PRESS_EDGES_US = [200_300, 200_900, 201_500, 350_000, 700_100, 790_700];
const TYPED = { us: 100_000, bytes: Buffer.from('1234.5\n'), baud: 9600 };
const TIMER_PINS = [6, 5, 9, 10, 11, 3];
const A0_VOLTS = 0.8;
const CYCLES_PER_US = 16;

/** Builds one text, or these files, whose first is the main tab. */
export async function buildUno(files: string | Record<string, string>, libraries: string[] = []) {
  const texts = typeof files === 'string' ? { 'lab.ino': files } : files;
  return engineOf(UNO).build(await readSketch(scratch(texts), libraries));
}

export async function unoProgramAt(path: string): Promise<UnoProgram> {
  const { event, program } = await engineOf(UNO).build(await readSketch(path));
  if (program && 'flash' in program) return program;
  throw new Error(`${path} does not build: ${JSON.stringify(event)}`);
}

/** A folder such as the IDE leaves after an export, for a sketch that uses only pins and time. */
export function exportedFolder(text: string): string {
  const cwd = scratch({ 'lab.ino': `#include <Arduino.h>\n${text}`, 'build/notes.txt': '' });
  const { platform } = findToolchain();
  const core = ['main.cpp', 'wiring.c', 'wiring_digital.c', 'hooks.c'].map((name) =>
    join(platform, 'cores', 'arduino', name),
  );
  const includes = ['cores/arduino', 'variants/standard'].map(
    (each) => `-I${join(platform, each)}`,
  );
  const flags = ['-Os', '-w', '-DF_CPU=16000000L', '-mmcu=atmega328p', '-flto', '-gdwarf-4'];
  execFileSync(
    'avr-gcc',
    [...flags, ...includes, ...core, '-x', 'c++', join(cwd, 'lab.ino'), '-o', 'build/lab.ino.elf'],
    { cwd },
  );
  execFileSync('avr-objcopy', ['-O', 'ihex', 'build/lab.ino.elf', 'build/lab.ino.hex'], { cwd });
  return cwd;
}

export class Seen {
  /** By pin, when it rose, fell, rose and so on. */
  readonly edges = new Map<number, number[]>();
  readonly waves = new Map<number, Pwm>();
  text = '';

  level(pin: number, isHigh: boolean, us: number): void {
    const edges = this.edges.get(pin) ?? [];
    if (isHigh === (edges.length % 2 === 0)) this.edges.set(pin, edges).get(pin)?.push(us);
  }
}

export function onRig(program: UnoProgram, untilUs: number): Seen {
  const [seen, due] = [new Seen(), [...PRESS_EDGES_US]];
  runSketch(
    program,
    { seed: 1 },
    {
      sync(nowUs, inputs) {
        if (nowUs === 0) inputs.receive('Serial', TYPED.bytes, TYPED.us, TYPED.baud);
        if (nowUs === 0) inputs.setVolts(14, A0_VOLTS);
        for (; (due[0] ?? Infinity) <= nowUs; due.shift())
          for (const pin of BUTTONS) inputs.ground(pin, due.length % 2 === 0);
        return nowUs >= untilUs ? 'stop' : Math.min(untilUs, due[0] ?? Infinity);
      },
      drive: (us, pin, drive, pwm) =>
        pwm ? seen.waves.set(pin, pwm) : seen.level(pin, drive === 'high', us),
      transmit: (_us, _port, bytes) => (seen.text += String.fromCharCode(...bytes)),
      report: () => undefined,
    },
  );
  return seen;
}

export function inSimavr({ flash }: UnoProgram, untilUs: number): Seen {
  const seen = new Seen();
  const pins = new Map(
    Array.from({ length: 12 }, (_, at) => [at + 2, at < 6 ? `D${at + 2}` : `B${at - 6}`]),
  );
  const file = join(scratch({ 'flash.bin': Buffer.from(flash) }), 'flash.bin');
  const chip = new Simavr(
    { mcu: 'atmega328p', flash: file, timerControl: 0, pins },
    {
      onDrive: (pin, drive, us) => seen.level(pin, drive === 'high', us),
      onByte: (byte) => (seen.text += String.fromCharCode(byte)),
    },
  );
  chip.onCompare = (unit, isHigh) => {
    const pin = TIMER_PINS[unit] ?? 0;
    if (chip.driveOf(pin) !== 'floating') seen.level(pin, isHigh, chip.nowUs);
  };
  chip.setAnalog(0, A0_VOLTS);
  [0, ...PRESS_EDGES_US].forEach((us, index) =>
    chip.at(us, () => BUTTONS.forEach((pin) => chip.setVolts(pin, index % 2 ? 0 : 5))),
  );
  chip.at(TYPED.us, () => chip.send(TYPED.bytes));
  chip.runUntil(untilUs);
  chip.close();
  return seen;
}

/** As avr8js's own examples put an Uno together. */
export function inAvr8js({ flash }: UnoProgram, untilUs: number): Seen {
  const [seen, cpu] = [new Seen(), new avr.CPU(new Uint16Array(flash.buffer), 2048)];
  for (const config of [avr.timer0Config, avr.timer1Config, avr.timer2Config])
    new avr.AVRTimer(cpu, config);
  new avr.AVRADC(cpu, avr.adcConfig).channelValues[0] = A0_VOLTS;
  new avr.AVREEPROM(cpu, new avr.EEPROMMemoryBackend(1024));
  const ports = [avr.portDConfig, avr.portBConfig].map((config, index) => {
    const port = new avr.AVRIOPort(cpu, config);
    port.addListener(() => {
      for (let bit = 0; bit < 8; bit++)
        seen.level(
          8 * index + bit,
          port.pinState(bit) === avr.PinState.High,
          cpu.cycles / CYCLES_PER_US,
        );
    });
    return port;
  });
  const usart = new avr.AVRUSART(cpu, avr.usart0Config, CYCLES_PER_US * 1e6);
  usart.onByteTransmit = (byte) => (seen.text += String.fromCharCode(byte));
  const deeds = [
    ...[0, ...PRESS_EDGES_US].map((us, index) => ({
      us,
      act: () => BUTTONS.forEach((pin) => ports[pin >> 3]?.setPin(pin & 7, index % 2 === 0)),
    })),
    ...[...TYPED.bytes].map((byte, index) => ({
      us: TYPED.us + index * 1100,
      act: () => usart.writeByte(byte),
    })),
    { us: untilUs, act: () => undefined },
  ];
  for (const { us, act } of deeds.sort((a, b) => a.us - b.us)) {
    while (cpu.cycles < us * CYCLES_PER_US) {
      avr.avrInstruction(cpu);
      cpu.tick();
    }
    act();
  }
  return seen;
}

/** How far the rig's edges lie from another emulator's. It throws if they differ in more than their times. */
export function compared(ours: Seen, theirs: Seen): { edges: number; worstUs: number } {
  if (ours.text !== theirs.text)
    throw new Error(`It printed ${JSON.stringify([ours.text, theirs.text])}.`);
  const gaps = [
    ...new Set([...ours.edges.keys(), ...theirs.edges.keys(), ...ours.waves.keys()]),
  ].flatMap((pin) => {
    const [own = [], other = [], wave] = [
      ours.edges.get(pin),
      theirs.edges.get(pin),
      ours.waves.get(pin),
    ];
    // A fast wave has no edges of its own, so its shape is compared.
    const [rise = NaN, fall = NaN, next = NaN] = other.slice(10);
    if (wave) return [next - rise - wave.periodUs, fall - rise - wave.highUs];
    if (own.length !== other.length)
      throw new Error(`Pin ${pin} has ${own.length} edges, and ${other.length}.`);
    return own.map((us, index) => us - (other[index] ?? NaN));
  });
  return { edges: gaps.length, worstUs: Math.max(0, ...gaps.map(Math.abs)) };
}
