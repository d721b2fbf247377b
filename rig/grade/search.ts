import type { Student } from './download/submission.ts';

/** Without accents and letter case, as people type a name in a hurry. */
const folded = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** Those whose name or id holds every word typed. One whose id is just that comes first. */
export function searchStudents<Found extends Student>(students: Found[], typed: string): Found[] {
  const words = folded(typed).split(/[\s,]+/);
  const isExact = ({ id }: Student): number => Number(folded(id) === folded(typed.trim()));
  return students
    .filter(({ name, id }) => words.every((word) => folded(`${name} ${id}`).includes(word)))
    .sort((one, other) => isExact(other) - isExact(one));
}
