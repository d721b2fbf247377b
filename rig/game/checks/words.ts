// The game's colours and times, as the checks word them.
import { game } from '../evidence/evidence.ts';
import { buttonsText, coloursText } from '../evidence/phrases.ts';

export const buttons = (pressed: number[]): string => buttonsText(game(), pressed);
export const colours = (sequence: number[]): string => coloursText(game(), sequence);

const TIMES = ['boot', 'roundGap', 'flashOn', 'flashOff', 'timeout', 'restart', 'answer'] as const;
const DEBOUNCE_TIMES = ['time', 'ignore', 'accept', 'bounce'] as const;

type Figures = Record<(typeof TIMES | typeof DEBOUNCE_TIMES)[number], string>;

/** The game's times as its profile spells them, such as `400 ms` and `3 s`. */
export function spelt(): Figures {
  const { timing, debounce, document } = game();
  const timesUs: Record<string, number | undefined> = { ...timing, ...debounce };
  const written: Partial<Figures> = Object.assign({}, document.timing, document.debounce);
  const spell = (name: keyof Figures): string =>
    written[name] ?? `${(timesUs[`${name}Us`] ?? 0) / 1000} ms`;
  return Object.fromEntries(
    [...TIMES, ...DEBOUNCE_TIMES].map((name) => [name, spell(name)]),
  ) as Figures;
}
