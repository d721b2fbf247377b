// An LMS changes a name to put it into a file's name, so names are compared loosely.
import { grouped } from '../../common/lists.ts';
import { folded } from '../search.ts';

const MOST_WORDS = 8;
const LONGEST_NAME = 80;

/** An apostrophe parts no words, since some systems drop it. */
export const wordsOf = (name: string): string[] =>
  folded(name)
    .replaceAll("'", '')
    .match(/[\p{L}\p{N}]+/gu)
    ?.slice(0, MOST_WORDS) ?? [];

/** As Moodle writes a group's name into a folder's. `Team 1.1` stays apart from `Team 11`. */
export const moodleKey = (name: string): string =>
  folded(name)
    .replace(/[&<>"`|':\\/*?]/g, '')
    .replace(/[\s_]+/g, ' ')
    .trim();

/** As Canvas writes it: `Team 3` is `team3`. */
export const runTogether = (name: string): string => folded(name).replace(/[^\p{L}\p{N}]/gu, '');

/** `Sample, Ada` as `adasample`. */
export const asSpoken = (name: string): string => runTogether(name.split(',').reverse().join(''));

/** How many of the words, each used once, make up the text. 0 if they do not. */
function wordsIn(text: string, words: string[]): number {
  for (const word of new Set(words)) {
    if (!text.startsWith(word)) continue;
    if (text === word) return 1;
    const more = wordsIn(text.slice(word.length), words.toSpliced(words.indexOf(word), 1));
    if (more > 0) return more + 1;
  }
  return 0;
}

const isLatin = (name: string): boolean => /[a-z]/.test(folded(name));
const isReadable = (name: string): boolean =>
  !name.includes('\uFFFD') && wordsOf(name).some((word) => !/^([a-z]|\d+)$/.test(word));

/** Canvas runs its words together, and may drop a letter that has an accent. */
function sharesWord(name: string, other: string): boolean {
  const unaccented = wordsOf(other.replace(/[^ -~]/g, ''));
  return [...wordsOf(other), ...unaccented].some(
    (word) => !/^[a-z]$/.test(word) && runTogether(name).includes(word),
  );
}

/**
 * `same` has all the words, in any order. In `part`, one lacks some, such as a middle name.
 * `unknown` is for a name that is missing or spoilt, and for two in different scripts.
 */
export type NameLikeness = 'same' | 'part' | 'overlap' | 'strangers' | 'unknown';

export function likeness(one: string, other: string): NameLikeness {
  if (!isReadable(one) || !isReadable(other) || isLatin(one) !== isLatin(other)) return 'unknown';
  const [ones, others] = [wordsOf(one), wordsOf(other)];
  const [ofOthers, ofOnes] = [wordsIn(ones.join(''), others), wordsIn(others.join(''), ones)];
  if (ofOthers === others.length || ofOnes === ones.length) return 'same';
  if (ofOthers > 1 || ofOnes > 1) return 'part';
  return sharesWord(one, other) || sharesWord(other, one) ? 'overlap' : 'strangers';
}

/** As `Ada` or `A. Sample` is, which no more than overlaps with the whole name. */
export const isOneWord = (name: string): boolean =>
  wordsOf(name).filter((word) => !/^[a-z]$/.test(word)).length === 1;

export const fits = (one: string, other: string): boolean =>
  ['same', 'part'].includes(likeness(one, other));

/**
 * Finds, without looking at everyone, those whose name fits another. Half a class may share a word,
 * so each search goes by the rarest.
 */
export function nameIndex<Named extends { name: string }>(all: Named[]): (name: string) => Named[] {
  const keysOf = ({ name }: Named): string[] => [...wordsOf(name), wordsOf(name).join('')];
  const byWord = grouped(all.flatMap((each) => keysOf(each).map((word) => [word, each])));
  const having = (words: string[]): Named[] => words.flatMap((word) => byWord.get(word) ?? []);
  const count = (words: string[]): number =>
    words.reduce((sum, word) => sum + (byWord.get(word)?.length ?? 0), 0);
  const rarest = (choices: string[][]): string[] =>
    choices.sort((one, other) => count(one) - count(other))[0] ?? [];
  const byRarest = grouped(
    all.map((each) => [rarest(wordsOf(each.name).map((word) => [word]))[0], each]),
  );
  return (name) => {
    const whole = wordsOf(name).join('').slice(0, LONGEST_NAME);
    const startsOf = (text: string): string[] => Array.from(text, (_, at) => text.slice(0, at + 1));
    const ends = Array.from(whole, (_, at) => whole.slice(at));
    // Either this name holds all of theirs, or its start, its end and each word are words of theirs.
    const shorter = ends.flatMap(startsOf).flatMap((part) => byRarest.get(part) ?? []);
    const words = wordsOf(name).filter((word) => word !== whole && byWord.has(word));
    const signs = rarest([startsOf(whole), ends, ...words.map((word) => [word])]);
    const near = new Set([...shorter, ...having(signs)]);
    return [...near].filter((each) => fits(name, each.name));
  };
}

export const soundsLikeTeam = (name: string): boolean =>
  /^(lab|project)?(team|group|grp|gruppe|groupe|grupo|equipe|equipo|pair)|(team|group|pair)\d+$/.test(
    runTogether(name),
  );
