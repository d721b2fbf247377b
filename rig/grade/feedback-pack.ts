// A zip of feedback, whose files are named as the LMS's own download names them.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import type { Student } from './download/submission.ts';
import { withoutWayBack } from './page/standing-banner.ts';
import type { ClassRecord } from './record/record.ts';
import type { Standing } from './record/standing.ts';

/** The pack is made anew after each change of a mark, so speed counts for more than size. */
const QUICKLY = { compressionLevel: 1 };

/** The start of a student's file names. Blackboard and a plain folder have no such upload. */
export function packName({ origin, id, name, fileId }: Student): string | undefined {
  // Each LMS takes the first numbers between underscores for its ids.
  const label =
    name
      .replace(/[^\p{L}\p{M} -]/gu, '')
      .trim()
      .slice(0, 60) || 'student';
  if (!/^\d+$/.test(id)) return undefined;
  if (origin === 'moodle') return `${label}_${id}_assignsubmission_file_`;
  return origin === 'canvas' && fileId ? `${label}_${id}_${fileId}_` : undefined;
}

export async function feedbackPack(record: ClassRecord, standings: Standing[]): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const { student, outcome, superseded } of standings) {
    const start = outcome && !superseded && packName(student);
    for (const name of start ? ['feedback.txt', 'report.html'] : []) {
      const file = record.pathOf(student, name);
      if (!existsSync(file)) continue;
      zip.addBuffer(
        Buffer.from(withoutWayBack(await readFile(file, 'utf8'))),
        start + name,
        QUICKLY,
      );
    }
  }
  zip.end();
  return buffer(zip.outputStream);
}
