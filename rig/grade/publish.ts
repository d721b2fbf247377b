import { join } from 'node:path';
import { saveFile } from '../common/save.ts';
import { byName } from '../upload/item.ts';
import { feedbackPack, type Recipient, takesPack } from './feedback-pack.ts';
import { fillGradebook, type Filled } from './gradebook/fill.ts';
import { readGradebook } from './gradebook/gradebook.ts';
import type { Gradebook } from './gradebook/table.ts';
import { canvasWarnings, type Published, recordWarnings } from './overview.ts';
import { classPage } from './page/class-page.ts';
import { withoutPaths } from './page/paths.ts';
import { listedAs, type ClassPeople, peopleOf, standingFor } from './people/people.ts';
import { gradesCsv } from './record/grades-csv.ts';
import type { ClassRecord } from './record/record.ts';
import { CLASS_FILES, type ClassFile, type Member } from './record/schema.ts';
import { hasWork, type Standing, sumOf } from './record/standing.ts';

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

export const peopleIn = async (record: ClassRecord): Promise<ClassPeople> =>
  peopleOf(await record.standings(), record.file, await keptGradebook(record));

/** Notes in class.json what the gradebook calls each student, and gives each team member a folder. */
export async function introduce(record: ClassRecord): Promise<void> {
  const { everyone } = await peopleIn(record);
  const names = new Map<Member, Member['listed']>();
  for (const someone of everyone) {
    const { work, own, team, row } = someone;
    if (own) names.set(own.entry, { name: someone.name });
    if (!work) continue;
    // A team is late where none of its members has an extension.
    const late = (names.get(work.entry)?.late ?? true) && row?.late;
    const isMoodle = work.entry.origin === 'moodle';
    names.set(
      work.entry,
      team ? { name: team.name, late: isMoodle ? late : undefined } : listedAs(someone),
    );
  }
  const before = JSON.stringify(record.file.students);
  for (const entry of record.file.students) entry.listed = names.get(entry);
  const newcomers = everyone
    .filter(({ team, own }) => team && !own)
    .map(({ student, name }) => ({ ...student, listed: { name } }));
  if (newcomers.length > 0) await record.enrol(newcomers);
  else if (JSON.stringify(record.file.students) !== before) await record.save();
}

/** Brings each student's files up to date with a change of name, team, lateness or scheme. */
async function caughtUp(
  record: ClassRecord,
  gradebook?: Gradebook,
): Promise<ClassPeople & { readers: Recipient[] }> {
  await introduce(record);
  const entries = await record.standings();
  for (const [at, standing] of entries.entries())
    if (record.isBehind(standing)) entries[at] = await record.update(standing.entry, {});
  const people = peopleOf(entries, record.file, gradebook);
  const readers = people.everyone.map((someone) => ({
    someone,
    standing: standingFor(someone, record.file),
  }));
  readers.sort((one, other) => byName(one.standing.student, other.standing.student));
  const mirrored = new Set<Standing>();
  for (const {
    someone: { own, work },
    standing,
  } of readers) {
    if (!own || !work) continue;
    mirrored.add(own);
    await record.mirror(own, work, standing);
  }
  for (const each of entries)
    if (each.mirrors && !mirrored.has(each)) await record.update(each.entry, {});
  return { ...people, readers };
}

function filledIn(gradebook: Gradebook, people: ClassPeople, file: ClassFile): Filled {
  const marked = people.everyone
    .map((someone) => ({ ...standingFor(someone, file), someone, row: someone.row }))
    // Being on a roster is not a submission.
    .filter((each) => each.someone.work ?? hasWork(each));
  const fullMarks = file.profile.fullMarks + sumOf(file.profile.byHand);
  return fillGradebook(gradebook, people.gradebook?.people ?? [], marked, fullMarks);
}

/** Makes the files for the whole class anew from the students' folders. */
export async function publish(record: ClassRecord): Promise<Published> {
  const { dir, file } = record;
  const gradebook = await keptGradebook(record);
  const isPacked = file.students.some(takesPack);
  record.claim([CLASS_FILES.grades, CLASS_FILES.page, ...(isPacked ? [CLASS_FILES.feedback] : [])]);
  await record.save();

  const { readers, ...people } = await caughtUp(record, gradebook);
  const standings = readers.map(({ standing }) => standing);
  await saveFile(join(dir, CLASS_FILES.grades), gradesCsv(standings));
  const filled = gradebook && filledIn(gradebook, people, file);
  if (filled) await saveFile(join(dir, CLASS_FILES.gradebook), filled.bytes);
  const pack = isPacked ? await feedbackPack(record, readers) : undefined;
  const works = [...new Set(people.everyone.flatMap(({ work }) => work ?? []))];
  const warnings = [
    ...people.warnings,
    ...(filled?.warnings ?? []),
    ...recordWarnings(file, works),
    ...(gradebook?.lms === 'canvas' ? canvasWarnings(standings) : []),
  ];
  const published = { standings, readers, filled, warnings, leftOut: pack?.leftOut };
  await saveFile(join(dir, CLASS_FILES.page), withoutPaths(classPage(file, published), record));
  if (pack) await saveFile(join(dir, CLASS_FILES.feedback), pack.bytes);
  return published;
}
