// Where the parts of a memory game stand in a sketch, as far as its text shows.
import type { CodeLine } from '../../lab/mistakes.ts';
import { type LineKind, wantedLine } from '../reader/wording.ts';
import type { Case } from './case.ts';

const INDEXED = /\w+\s*\[\s*(?:\+\+)?\s*([\w.]+)/;
const SINCE = /-\s*([A-Za-z_][\w.]*)/;

export function printing({ code, profile, startups }: Case, kind: LineKind): CodeLine[] {
  const printed = startups.flatMap(({ boot }) => boot.lines).find((line) => line.kind === kind);
  const found = code.printing(printed?.text ?? wantedLine(profile, kind, ''));
  // A short string, such as `OK`, is part of many a line.
  return found.filter((line, at) => at === 0 || line.strings.some(({ length }) => length >= 4));
}

/** What prints a line's number, and what gives that its value. */
export function numberOf(facts: Case, kind: LineKind): CodeLine[] {
  const { code } = facts;
  const prints = code
    .beside(printing(facts, kind), 0, 1)
    .filter(
      (line) =>
        /print|<</.test(line.code) &&
        /[A-Za-z_]\w*[^"]*\)\s*;/.test(line.code.replace(/.*"|.*print\w*/, '')),
    );
  return [
    ...prints,
    ...code
      .assignments(prints, /([A-Za-z_]\w*)\s*(?:[-+]\s*\d+\s*)?\)+\s*;/)
      .filter((line) => !/^(int|byte|uint)/.test(line.code)),
  ];
}

export function draws({ code }: Case): CodeLine[] {
  const calls = code.matching(/\b(random|rand)\s*\(/);
  return calls.length > 0
    ? calls
    : code.matching(/(seq|pattern|colou?r|steps|moves)\w*\s*\[[^\]]*\]\s*=(?!=)/i);
}

/** Where a press is held against the sequence. */
export function comparisons({ code }: Case): CodeLine[] {
  const all = code
    .matching(/[!=]=/, /\w\s*\[[^\]]+\]/)
    .filter((line) => !/HIGH|LOW|digital/.test(line.code));
  const named = all.filter((line) => /seq|patt|colou?r|step|move|answer|expect/i.test(line.code));
  const unnamed = all.filter((line) => !/last|prev|raw|stable|state|read/i.test(line.code));
  return [...named.filter((line) => unnamed.includes(line)), ...named, ...unnamed];
}

/** What sets the place in the sequence that a press is held against. */
export function answerIndex(facts: Case): CodeLine[] {
  return facts.code
    .assignments(comparisons(facts).slice(0, 1), INDEXED)
    .filter((line) => !/^\w+\s+\w+\s*=/.test(line.code));
}

export const lighting = ({ code }: Case): CodeLine[] =>
  code.matching(/\bdigitalWrite\b/).filter((line) => !/LOW\s*\)/.test(line.code));

export function buttonReads({ code }: Case): CodeLine[] {
  const reads = code.matching(/\bdigitalRead\b/);
  return [...reads.slice(0, 1), ...code.beside(reads.slice(0, 1), 1, 2), ...reads];
}

/** Where a time is tested: by its number, or else by its name. */
export function tests({ code }: Case, us: number | undefined, topic: RegExp): CodeLine[] {
  const byNumber = code.uses(code.numbers([(us ?? NaN) / 1000, us ?? NaN], topic));
  return byNumber.length > 0 ? byNumber : code.matching(topic, /[<>]/);
}

export const TOPICS = {
  debounce: /bounc|steady|stable|settle/i,
  timeout: /time_?out|limit|idle|patien|last_?(press|input|action)|answer/i,
  restart: /restart|new_?game|game_?over|over|reset/i,
  gap: /round|gap|pause|wait|between|before/i,
  on: /on(?![a-z])|on_?time|flash|lit|light|show|%/i,
  off: /off|gap|period|step|slot|cycle|dark|[/%]/i,
};

export const timeoutTests = (facts: Case): CodeLine[] =>
  tests(facts, facts.profile.timing.timeoutUs, TOPICS.timeout);

/** What starts the timeout. */
export function timeoutStarts(facts: Case): CodeLine[] {
  return facts.code
    .assignments(timeoutTests(facts), SINCE)
    .filter((line) => !/^(unsigned|long|uint|int)/.test(line.code));
}

export function newGame(facts: Case): CodeLine[] {
  const { code, profile } = facts;
  const starts = code.matching(
    /\bvoid\s+\w*(new|start|reset|begin|init)_?game\w*\s*\([^)]*\)\s*(\{|$)/i,
  );
  const waits = tests(facts, profile.timing.restartUs, TOPICS.restart);
  return [...code.beside(starts, 0, 1), ...code.beside(waits, 0, 1)];
}
