// A zip of feedback, whose files are named as the LMS's own download names them.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { grouped } from '../common/lists.ts';
import { zipOf } from '../upload/zip.ts';
import { FEEDBACK_TYPES } from './download/canvas.ts';
import { withoutWayBack } from './page/standing-banner.ts';
import { fits } from './people/names.ts';
import type { Someone } from './people/people.ts';
import type { Student } from './people/student.ts';
import type { ClassRecord } from './record/record.ts';
import { hasWork, nameAndId, type Standing } from './record/standing.ts';

type Files = [name: string, content: Buffer][];

export interface Recipient {
  someone: Someone;
  standing: Standing;
}

export interface Pack {
  bytes: Buffer;
  /** Those who have feedback that it does not bring them, and why. */
  leftOut: string[];
}

export const takesPack = ({ origin }: Student): boolean =>
  origin === 'canvas' || origin === 'moodle';

/** The start of an upload's file names, or why the LMS cannot take any. */
function startOf({
  origin,
  id,
  name,
  fileId,
  fileType,
}: Student): { start: string } | { why: string } {
  // Each LMS takes the first numbers between underscores for its ids.
  const label =
    name
      .replace(/[^\p{L}\p{M} -]/gu, '')
      .trim()
      .slice(0, 60) || 'student';
  if (origin === 'moodle' && /^\d+$/.test(id))
    return { start: `${label}_${id}_assignsubmission_file_` };
  if (origin !== 'canvas' || !fileId) return { why: 'The LMS has no file of theirs to answer.' };
  if (fileType !== undefined && !FEEDBACK_TYPES.includes(fileType))
    return {
      why: `Canvas would show it under the name of their ${fileType ? `.${fileType} ` : ''}file, as which it does not open.`,
    };
  return { start: `${name === 'anonymous' ? 'anon' : label}_${id}_${fileId}_` };
}

/** Canvas shows a file under the name of the student's own, so it gets one file of that type. */
async function filesFor(record: ClassRecord, upload: Student, from: Standing): Promise<Files> {
  const files: Files = [];
  for (const name of ['feedback.txt', 'report.html']) {
    const file = record.pathOf(from.entry, name);
    if (existsSync(file))
      files.push([name, Buffer.from(withoutWayBack(await readFile(file, 'utf8')))]);
  }
  const [{ origin, fileType = 'txt' }, [text, report = text]] = [upload, files];
  if (origin !== 'canvas' || !text || !report) return files;
  const content =
    fileType === 'zip' ? await zipOf(files) : (fileType === 'html' ? report : text)[1];
  return [[`feedback.${fileType}`, content]];
}

/** Whose files answer an upload, and whom they reach. A group's go to all its members. */
function answerTo(
  work: Standing,
  readers: Recipient[],
): { from?: Standing; reached: Recipient[]; why: string } {
  const [first] = readers as [Recipient];
  const sender = readers.find(
    ({ someone }) => !someone.team || fits(work.entry.name, someone.name),
  );
  if (sender)
    return { from: sender.standing, reached: [sender], why: "The upload was another member's." };
  const isShared = ({ standing: { final, override } }: Recipient): boolean =>
    isDeepStrictEqual([final, override?.reason], [work.final, work.override?.reason]);
  const why = `All of ${first.standing.team} would get one file, and their marks differ.`;
  return readers.every(isShared) ? { from: work, reached: readers, why } : { reached: [], why };
}

export async function feedbackPack(record: ClassRecord, everyone: Recipient[]): Promise<Pack> {
  const byWork = grouped(
    everyone.filter(({ standing }) => hasWork(standing)).map((each) => [each.someone.work, each]),
  );
  const [files, leftOut]: [Files, string[]] = [[], []];
  const leave = (readers: Recipient[], why: string): void => {
    for (const { standing } of readers) leftOut.push(`${nameAndId(standing.student)}: ${why}`);
  };
  for (const [work, readers] of byWork) {
    const place = work && startOf(work.entry);
    if (!work || !place) leave(readers, 'They handed nothing in.');
    else if (work.superseded) leave(readers, 'Their newer upload has not been marked yet.');
    else if ('why' in place) leave(readers, place.why);
    else {
      const { from, reached, why } = answerTo(work, readers);
      for (const [name, content] of from ? await filesFor(record, work.entry, from) : [])
        files.push([place.start + name, content]);
      leave(
        readers.filter((reader) => !reached.includes(reader)),
        why,
      );
    }
  }
  return { bytes: await zipOf(files), leftOut };
}
