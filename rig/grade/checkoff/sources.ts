import { join } from 'node:path';
import { InputError } from '../../common/errors.ts';
import { listed } from '../../common/text.ts';
import { openDownload } from '../download/download.ts';
import { saveSketch } from '../../upload/save-sketch.ts';
import type { Submission } from '../download/submission.ts';
import { sketchIn } from '../grade-class.ts';
import { type List, studentOf } from '../people/list.ts';
import { fits } from '../people/names.ts';
import { pairById, pairWithRoster } from '../people/pair.ts';
import { ByStudent, idKey, type Student } from '../people/student.ts';
import { nameAndId } from '../record/standing.ts';

export interface Places {
  download: string;
  within?: string;
  out: string;
  attemptDir: string;
}

/** The one upload that is surely this student's, or why there is none. */
export function uploadOf(student: Student, roster: List, all: Submission[]): Submission | string {
  const person = ByStudent.of(roster.people, (each) => studentOf(roster, each)).get(student);
  const pairings = pairWithRoster(
    all.map((each) => each.student),
    roster,
  );
  const isTheirs = ({ student: upload }: Submission): boolean => {
    const members = (upload.members ?? []).map((each): Student => ({ ...each, origin: 'member' }));
    const together = members.length > 0 ? [...pairById(members, roster).values()] : [];
    return [pairings.get(upload), ...together].some((each) => person && each?.person === person);
  };
  const own = all.filter(isTheirs);
  if (own.length === 1) return own[0] as Submission;
  if (own.length > 1)
    return `${listed(own.map((each) => nameAndId(each.student)))} are all theirs.`;
  const doubts = all.flatMap(({ student: upload }) => {
    const { doubt } = pairings.get(upload) ?? {};
    const isNear = fits(upload.name, student.name) || idKey(upload.id) === idKey(student.id);
    return doubt && isNear ? `${nameAndId(upload)}: ${doubt}` : [];
  });
  return ['No upload is surely theirs.', ...doubts].join(' ');
}

/**
 * Copies a student's sketch out of a download into an attempt's folder. Gives its path and whose
 * upload it was, or why there is none. The download is read anew each time, since students hand in
 * during the lab.
 */
export async function fetchSource(
  student: Student,
  roster: List,
  places: Places,
): Promise<{ path: string; from: string } | InputError> {
  const download = await openDownload(places.download, places.out, places.within);
  try {
    const upload = uploadOf(student, roster, download.submissions);
    if (typeof upload === 'string') return new InputError(upload);
    const sketch = await sketchIn(download, upload);
    if (sketch instanceof InputError) return sketch;
    const path = await saveSketch(sketch, join(places.attemptDir, 'source'));
    return { path, from: `the upload of ${nameAndId(upload.student)}, ${sketch.main}` };
  } finally {
    download.close();
  }
}
