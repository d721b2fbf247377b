import type { Student } from '../people/student.ts';

const slug = (text: string): string =>
  (text.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []).join('-').replace(/^(.{30}).+$/u, '$1');

/** A name that is fit for any file system and is not `taken`, to which it is added. */
export function folderFor({ id, name }: Student, taken: Set<string>): string {
  const wanted = [...new Set([slug(name), slug(id)])].filter(Boolean).join('_') || 'student';
  let folder = wanted.replace(/^(con|prn|aux|nul|com\d|lpt\d)$/i, '$1_');
  for (let copy = 2; taken.has(folder.toLowerCase()); copy++) folder = `${wanted}-${copy}`;
  taken.add(folder.toLowerCase());
  return folder;
}
