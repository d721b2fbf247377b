import type { Item } from './item.ts';

export const ORIGINS = ['canvas', 'moodle', 'blackboard', 'folder', 'roster'] as const;

export interface Student {
  id: string;
  name: string;
  /** What gave the id. An LMS's ids mean something only in that LMS's gradebook. */
  origin: (typeof ORIGINS)[number];
  late?: boolean;
  /** Canvas's number for one of the files, by which it takes feedback back. */
  fileId?: string;
}

export interface Submission {
  student: Student;
  /** Under the names that the student gave them, as far as the layout tells. */
  items: Item[];
  notes: string[];
}

/** Finds the submissions of one layout among a download's top items, and returns the rest. */
export type Layout = (items: Item[]) => Promise<{ submissions: Submission[]; rest: Item[] }>;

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
