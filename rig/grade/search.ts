interface Student {
  id: string;
  name: string;
}

/** Letters that Unicode does not split into a plain letter and an accent. */
// prettier-ignore
const PLAIN: Record<string, string> = {
  ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ð: 'd', þ: 'th', ı: 'i', ς: 'σ', '’': "'",
};

/** Without accents and letter case, as people type a name in a hurry. */
export const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);

/** Those whose name or id holds every word typed. One whose id is just that comes first. */
export function searchStudents<Found extends Student>(students: Found[], typed: string): Found[] {
  // Canvas's downloads leave these out of a name, and so do people.
  const bare = (text: string): string => folded(text).replace(/['.-]/g, '');
  const words = bare(typed).split(/[\s,]+/);
  const isExact = ({ id }: Student): number => Number(folded(id) === folded(typed.trim()));
  return students
    .filter(({ name, id }) => words.every((word) => bare(`${name} ${id}`).includes(word)))
    .sort((one, other) => isExact(other) - isExact(one));
}

/** As in a dictionary: `Émile` beside `Emil`, and `Team 2` before `Team 10`. */
export const compareNames = new Intl.Collator('en', { numeric: true }).compare;
