// How a spec names signals and lines.
import { listed, quoted } from '../common/text.ts';
import type { Input } from '../parts/part.ts';
import { partOf } from '../parts/parts.ts';
import { type Signal, signalsOf } from '../profile/signal.ts';
import { current } from './api.ts';

function among(signals: Signal[], name: string, noun: string): Signal {
  const signal = signals.find((each) => each.name === name);
  if (signal) return signal;
  const names = listed(signals.map((each) => quoted(each.name))) || 'none';
  throw new Error(`The profile has no ${noun} ${quoted(String(name))}; it has ${names}.`);
}

export function signalNamed(name: string, kind?: 'output' | 'button'): Signal {
  const profile = current('profile');
  return among(kind ? signalsOf(profile, kind) : profile.signals, name, kind ?? 'signal');
}

export function inputNamed(name: string): { signal: Signal; input: Input<unknown> } {
  const inputs = current('profile').signals.filter((each) => partOf(each).input);
  const signal = among(inputs, name, 'analog input or sensor');
  return { signal, input: partOf(signal).input as Input<unknown> };
}

export function needsConsole(): void {
  if (!current('profile').console) throw new Error('The profile has no console.');
}

/** Text matches a whole line. */
export function lineMatcher(wanted: string | RegExp): (line: string) => boolean {
  if (typeof wanted === 'string') return (line) => line === wanted.trim();
  // Unlike test(), search() keeps no position from one line to the next.
  if (wanted instanceof RegExp) return (line) => line.search(wanted) >= 0;
  throw new TypeError('A line is given as text or as a RegExp.');
}
