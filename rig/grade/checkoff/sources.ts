import { join } from 'node:path';
import { InputError } from '../../common/errors.ts';
import { openDownload } from '../download/download.ts';
import { saveSketch } from '../download/save-sketch.ts';
import type { Submission } from '../download/submission.ts';
import { sketchIn } from '../grade-class.ts';
import { idKey } from '../gradebook/people.ts';
import type { Person } from '../record/schema.ts';
import { folded } from '../search.ts';

const wordsOf = (name: string): string =>
  folded(name)
    .split(/[\s,_-]+/)
    .sort()
    .join(' ');

/** By the id, or else by a name that only one upload has: a roster's ids may not be the LMS's. */
function uploadOf(student: Person, submissions: Submission[]): Submission | undefined {
  const byId = submissions.find((each) => idKey(each.student.id) === idKey(student.id));
  const [only, ...others] = submissions.filter(
    (each) => wordsOf(each.student.name) === wordsOf(student.name),
  );
  return byId ?? (others.length === 0 ? only : undefined);
}

/**
 * Copies a student's sketch out of a download into an attempt's folder. Gives its path, or why there is
 * none. The download is read anew each time, since students hand in during the lab.
 */
export async function fetchSource(
  download: string,
  student: Person,
  { out, attemptDir }: { out: string; attemptDir: string },
): Promise<string | InputError> {
  const { submissions, close } = await openDownload(download, out);
  try {
    const upload = uploadOf(student, submissions);
    const sketch = upload
      ? await sketchIn(upload)
      : new InputError(`${download} has no upload of theirs.`);
    return sketch instanceof InputError
      ? sketch
      : await saveSketch(sketch, join(attemptDir, 'source'));
  } finally {
    close();
  }
}
