import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { saveFile } from '../common/save.ts';
import { feedbackPack, packName } from './feedback-pack.ts';
import { fillGradebook, type Filled } from './gradebook/fill.ts';
import { type Gradebook, readGradebook } from './gradebook/gradebook.ts';
import { recordWarnings } from './overview.ts';
import { classPage } from './page/class-page.ts';
import { gradesCsv } from './record/grades-csv.ts';
import type { ClassRecord } from './record/record.ts';
import { CLASS_FILES } from './record/schema.ts';
import { hasWork, type Standing } from './record/standing.ts';
import { withMembers } from './teams/members.ts';

export interface Published {
  /** One for each person: a team has given way to its members. */
  standings: Standing[];
  filled?: Filled;
  warnings: string[];
  /** Whether there is a zip of feedback for the LMS. */
  packed: boolean;
}

/** Keeps a copy of the export, so that each later change of a mark reaches the file to import. */
export async function keepGradebook(record: ClassRecord, gradebook: Gradebook): Promise<void> {
  const column = gradebook.header[gradebook.column];
  record.claim([CLASS_FILES.exported, CLASS_FILES.gradebook]);
  if (column !== record.file.gradebookColumn) {
    // Should this be cut short, no column of the old export is sought in the new.
    record.file.gradebookColumn = undefined;
    record.file.gradebookPoints = gradebook.givenPoints;
  }
  await record.save();
  await saveFile(join(record.dir, CLASS_FILES.exported), gradebook.bytes);
  record.file.gradebookColumn = column;
  await record.save();
}

export async function keptGradebook({ dir, file }: ClassRecord): Promise<Gradebook | undefined> {
  const { gradebookColumn: column, gradebookPoints: points, profile } = file;
  if (column === undefined) return undefined;
  return readGradebook(join(dir, CLASS_FILES.exported), profile.name, column, points);
}

/** The standings, once each student's files have caught up with a change of penalty or lateness. */
async function withPenalties(record: ClassRecord): Promise<Standing[]> {
  const standings = await record.standings();
  for (const [at, standing] of standings.entries()) {
    const { student, penalty, outcome } = standing;
    if (outcome && !isDeepStrictEqual(penalty, record.penaltyFor(student.late)))
      standings[at] = await record.update(student, {});
  }
  return standings;
}

/** Makes the files for the whole class anew from the students' folders. */
export async function publish(record: ClassRecord): Promise<Published> {
  const { dir, file } = record;
  const [submitted, gradebook] = [await withPenalties(record), await keptGradebook(record)];
  const packed = submitted.some(({ student }) => packName(student));
  record.claim([CLASS_FILES.grades, CLASS_FILES.page, ...(packed ? [CLASS_FILES.feedback] : [])]);
  await record.save();

  const { standings, unplaced, ...teams } = withMembers(submitted, file.teams, gradebook);
  await saveFile(join(dir, CLASS_FILES.grades), gradesCsv(standings));
  // Being on a roster is not a submission.
  const present = standings.filter(
    (each) => (each.student.origin !== 'roster' || hasWork(each)) && !unplaced.includes(each),
  );
  const filled = gradebook && fillGradebook(gradebook, present, file.profile.fullMarks);
  if (filled) await saveFile(join(dir, CLASS_FILES.gradebook), filled.bytes);
  const warnings = [
    ...teams.warnings,
    ...(filled?.warnings ?? []),
    ...recordWarnings(file, submitted),
  ];
  const published = { standings, filled, warnings, packed };
  await saveFile(join(dir, CLASS_FILES.page), classPage(file, published));
  if (packed)
    await saveFile(join(dir, CLASS_FILES.feedback), await feedbackPack(record, submitted));
  return published;
}
