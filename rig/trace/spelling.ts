// Lines that are nearly the ones that a lab asks for.
import type { EventOf, RunEvent } from './events.ts';

const NUMBER = /-?\d+(?:\.\d+)?/g;
const PLACEHOLDER = '{n}';
/** In a shorter word, another letter makes another word. */
const SHORTEST_WITH_A_SLIP = 4;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]+/g) ?? [];

/** Whether one letter was added, left out, changed or swapped with the next. */
export function oneSlipApart(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [restA, restB] = [a.slice(same), b.slice(same)];
  return (
    restA.slice(1) === restB ||
    restA === restB.slice(1) ||
    restA.slice(1) === restB.slice(1) ||
    restA === `${restB[1]}${restB[0]}${restB.slice(2)}`
  );
}

/** A line with `{n}` for each of its numbers. */
export const shapeOf = (text: string): string => text.trim().replace(NUMBER, PLACEHOLDER);

/** Whether two shapes differ only in capitals, spaces, punctuation and one letter. */
export function isMisspelling(printed: string, meant: string): boolean {
  const [own = [], due = []] = [printed, meant].map((shape) => shape.split(PLACEHOLDER));
  const [letters = '', dueLetters = ''] = [own, due].map((parts) =>
    wordsOf(parts.join(' ')).join(''),
  );
  if (own.length !== due.length || dueLetters === '') return false;
  return (
    letters === dueLetters ||
    (dueLetters.length >= SHORTEST_WITH_A_SLIP && oneSlipApart(letters, dueLetters))
  );
}

/** Notes on a line what it was meant to be, if one of these workarounds says. */
export function respelt<Event extends RunEvent>(
  event: Event,
  workarounds: EventOf<'workaround'>[],
): Event {
  if (event.type !== 'line' || !event.text.endsWith('\n')) return event;
  const spelling = workarounds
    .flatMap(({ spellings = [] }) => spellings)
    .find(({ printed }) => printed === shapeOf(event.text));
  if (!spelling) return event;
  const numbers: string[] = event.text.match(NUMBER) ?? [];
  return { ...event, meant: spelling.meant.replaceAll(PLACEHOLDER, () => numbers.shift() ?? '') };
}

/** A line as a scenario and a check read it. */
export const textOf = ({ text, meant }: EventOf<'line'>): string => meant ?? text.trim();
