import type { Student } from '../people/student.ts';
import type { Item } from '../../upload/item.ts';

export interface Submission {
  student: Student;
  /** Under the names that the student gave them, as far as the layout tells. */
  items: Item[];
  notes: string[];
  /** Why a person must say which files count. */
  doubt?: string;
  /** What the download calls the assignment, where it says. */
  assignment?: string;
}

/** Finds the submissions of one layout among the items of a folder, and returns the rest. */
export type DownloadLayout = (
  items: Item[],
  folderName: string,
) => Promise<{ submissions: Submission[]; rest: Item[] }>;

/** Groups the items that `parse` understands by the key that it gives them. */
export function sortOut<Parsed extends { key: string }>(
  items: Item[],
  parse: (item: Item) => Parsed | undefined,
): { groups: [Parsed, ...Parsed[]][]; rest: Item[] } {
  const groups = new Map<string, [Parsed, ...Parsed[]]>();
  const rest: Item[] = [];
  for (const item of items) {
    const parsed = parse(item);
    if (!parsed) rest.push(item);
    else if (groups.has(parsed.key)) groups.get(parsed.key)?.push(parsed);
    else groups.set(parsed.key, [parsed]);
  }
  return { groups: [...groups.values()], rest };
}

export const attemptNotes = (count: number, last?: string): string[] =>
  count > 1 ? [`Of ${count} attempts, the last (${last}) counts.`] : [];
