// How a spec names signals and lines.
import { listed, quoted } from '../common/text.ts';
import { type Signal, signalsOf } from '../profile/signal.ts';
import { current } from './api.ts';

export function signalNamed(name: string, kind: Signal['kind']): Signal {
  const signals = signalsOf(current('profile'), kind);
  const signal = signals.find((each) => each.name === name);
  if (signal) return signal;
  const names = listed(signals.map((each) => quoted(each.name))) || 'none';
  const noun = kind === 'analog' ? 'analog input' : kind;
  throw new Error(`The profile has no ${noun} ${quoted(String(name))}; it has ${names}.`);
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
