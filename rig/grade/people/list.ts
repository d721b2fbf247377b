// The people of a roster or a gradebook, in one shape.
import { z } from 'zod';
import {
  ID_KEYS,
  idIn,
  isPointsRow,
  isTestStudent,
  lmsOfTable,
  nameColumns,
  nameIn,
} from '../gradebook/columns.ts';
import { columnsOf, type TableRow, type Table } from '../gradebook/table.ts';
import { idKey, LMSS, type Student } from './student.ts';

const listedSchema = z.object({
  /** One for each id column, empty where the cell is. In an LMS's table, its own comes first. */
  ids: z.array(z.string()),
  name: z.string(),
  /** What a download calls this person's upload, where the table says. */
  uploads: z.array(z.string()).optional(),
  team: z.string().optional(),
  late: z.boolean().optional(),
});

export const listSchema = z.object({
  /** The system that wrote the table. */
  system: z.enum([...LMSS, 'github']).optional(),
  people: z.array(listedSchema),
});

export type Listed = z.output<typeof listedSchema>;
export interface List<Each extends Listed = Listed> extends z.output<typeof listSchema> {
  people: Each[];
}

/** Someone who is in two sections may have two rows. */
export type InTable = Listed & { rows: [TableRow, ...TableRow[]] };

export const GITHUB_KEYS = ['githubusername', 'studentrepositoryname'];

/** A Moodle worksheet in another language has its identifier first, and then the full name. */
export function idColumnsOf({ header }: Table): number[] {
  const known = columnsOf(header, ID_KEYS);
  return known.length > 0 ? known : [0];
}

export function listOf(table: Table): List<InTable> {
  const { header, rows } = table;
  const system = columnsOf(header, GITHUB_KEYS).length > 0 ? 'github' : lmsOfTable(table);
  const [idColumns, known] = [idColumnsOf(table), nameColumns(header)];
  const isTranslated = system === 'moodle' && columnsOf(header, ['identifier']).length === 0;
  const names = known.length === 0 && isTranslated ? [1] : known;
  const uploadColumns = columnsOf(header, ['upload', ...GITHUB_KEYS]);
  const people = new Map<string, InTable>();
  for (const row of rows) {
    const [ids, name] = [idColumns.map((column) => idIn(row, column)), nameIn(row, names)];
    // Classroom's interface puts the organisation before a repository's name.
    const uploads = uploadColumns.flatMap((column) => idIn(row, column).split('/').at(-1) || []);
    const isEmpty = [...ids, name, ...uploads].join('') === '';
    const isHeader = ids[0] === header[idColumns[0] ?? 0];
    if (isEmpty || isHeader || isPointsRow(row) || isTestStudent(name)) continue;
    const key = JSON.stringify([ids.map(idKey), name, uploads]);
    const same = people.get(key);
    if (same) same.rows.push(row);
    else people.set(key, { ids, name, ...(uploads.length > 0 && { uploads }), rows: [row] });
  }
  return { system, people: [...people.values()] };
}

/** A person of a list as a student. Only Canvas and Moodle list people by a number of their own. */
export function studentOf({ system }: List, { ids, name, uploads = [] }: Listed): Student {
  const [id = uploads[0] ?? name, ...aliases] = ids
    .filter(Boolean)
    .map((id) => id.replace(/^#/, ''));
  const isOwn = (system === 'canvas' || system === 'moodle') && ids[0] !== '';
  return {
    id,
    // Classroom's is the name on a GitHub profile, which may be anything.
    name: system === 'github' ? id : name || id,
    origin: 'roster',
    ...(isOwn && { lms: system }),
    ...(aliases.length > 0 && { aliases }),
  };
}
