import { join } from 'node:path';
import { fillGradebook, type Filled } from './gradebook/fill.ts';
import { type Gradebook, readGradebook } from './gradebook/gradebook.ts';
import { classPage } from './page/class-page.ts';
import { gradesCsv } from './record/grades-csv.ts';
import type { ClassRecord } from './record/record.ts';
import { saveFile } from '../common/save.ts';
import type { Standing } from './record/standing.ts';

export const CLASS_FILES = {
  grades: 'grades.csv',
  page: 'index.html',
  gradebook: 'gradebook.csv',
  exported: 'gradebook.original',
} as const;

export interface Published {
  standings: Standing[];
  filled?: Filled;
}

/** Keeps a copy of the export, so that each later change of a mark reaches the file to import. */
export async function keepGradebook(record: ClassRecord, gradebook: Gradebook): Promise<void> {
  await saveFile(join(record.dir, CLASS_FILES.exported), gradebook.bytes);
  record.file.gradebookColumn = gradebook.header[gradebook.column];
  await record.save();
}

async function fill(
  { dir, file }: ClassRecord,
  standings: Standing[],
): Promise<Filled | undefined> {
  if (file.gradebookColumn === undefined) return undefined;
  const exported = join(dir, CLASS_FILES.exported);
  const gradebook = await readGradebook(exported, file.profile.name, file.gradebookColumn);
  // Being on a roster is not a submission.
  const present = standings.filter(
    ({ student, outcome, final }) => student.origin !== 'roster' || outcome || final,
  );
  const filled = fillGradebook(gradebook, present);
  await saveFile(join(dir, CLASS_FILES.gradebook), filled.bytes);
  return filled;
}

/** Makes the files for the whole class anew from the students' folders. */
export async function publish(record: ClassRecord): Promise<Published> {
  const standings = await record.standings();
  await saveFile(join(record.dir, CLASS_FILES.grades), gradesCsv(standings));
  const filled = await fill(record, standings);
  await saveFile(join(record.dir, CLASS_FILES.page), classPage(record.file, standings, filled));
  return { standings, filled };
}
