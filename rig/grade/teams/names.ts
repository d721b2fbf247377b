// An LMS changes a name to put it into a file's name, so names are compared loosely.
import { folded } from '../search.ts';

const wordsOf = (name: string): string[] => folded(name).match(/[\p{L}\p{N}]+/gu) ?? [];

/** As Moodle writes a group's name into a folder's. `Team 1.1` stays apart from `Team 11`. */
export const moodleKey = (name: string): string =>
  folded(name)
    .replace(/[&<>"`|':\\/*?]/g, '')
    .replace(/[\s_]+/g, ' ')
    .trim();

/** As Canvas writes it: `Team 3` is `team3`. */
export const canvasKey = (name: string): string => wordsOf(name).join('');

/** Whether a download's name holds all of a person's, in any order. */
export const holdsName = (downloaded: string, person: string): boolean =>
  wordsOf(person).length > 0 && wordsOf(person).every((word) => wordsOf(downloaded).includes(word));

/** Whether two names, both readable, have no word in common. Canvas runs its words together. */
export function areStrangers(downloaded: string, person: string): boolean {
  const words = wordsOf(person).filter((word) => /^[a-z]{2,}$/.test(word));
  if (words.length === 0 || person.includes('\uFFFD') || !/[a-z]/i.test(downloaded)) return false;
  const spellings = [canvasKey(downloaded), downloaded.toLowerCase()];
  const unaccented =
    person
      .toLowerCase()
      .replace(/[^ -~]/g, '')
      .match(/[a-z]{2,}/g) ?? [];
  return ![...words, ...unaccented].some((word) => spellings.some((each) => each.includes(word)));
}

export const soundsLikeTeam = (name: string): boolean =>
  /^(lab|project)?(team|group|grp|gruppe|groupe|grupo|equipe|equipo|pair)|(team|group|pair)\d+$/.test(
    canvasKey(name),
  );
