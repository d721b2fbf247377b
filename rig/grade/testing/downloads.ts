import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Files } from '../../../testing/zips.ts';
import { packagePath } from '../../common/package.ts';

export { type Files, unzipped, zipOf } from '../../../testing/zips.ts';

export interface SampleStudent {
  id: string;
  first: string;
  last: string;
  username: string;
}

/** The class of fixtures/class. Pat hands nothing in. */
export const [ADA, ZOE, JURGEN] = [
  { id: '4711', first: 'Ada', last: 'Sample', username: 'asample' },
  { id: '4712', first: 'Zoé', last: 'Exemple', username: 'zexemple' },
  { id: '4713', first: 'Jürgen', last: 'Muster', username: 'j_muster' },
];

export function writeFiles(folder: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** The files of a sketch in the package, given as a file or a flat folder. */
export function sketchFiles(path: string): Files {
  const full = packagePath(path);
  const paths = statSync(full).isFile()
    ? [full]
    : readdirSync(full).map((name) => join(full, name));
  return Object.fromEntries(paths.map((file) => [basename(file), readFileSync(file)]));
}

const renamed = (files: Files, rename: (name: string, index: number) => string): Files =>
  Object.fromEntries(Object.entries(files).map(([name, text], at) => [rename(name, at), text]));

/** How each layout names one student's files. */
export const LAYOUTS = {
  canvas: ({ id, first, last }: SampleStudent, files: Files) =>
    renamed(files, (name, at) => `${(last + first).toLowerCase()}_${id}_${90210 + at}_${name}`),
  moodle: ({ id, first, last }: SampleStudent, files: Files) =>
    renamed(files, (name) => `${first} ${last}_${id}_assignsubmission_file_/${name}`),
  blackboard: (student: SampleStudent, files: Files, time = '2026-03-02-09-15-00'): Files => {
    const { first, last, username } = student;
    const start = `Simon_lab_${username}_attempt_${time}`;
    return {
      [`${start}.txt`]: `Name: ${first} ${last} (${username})\nAssignment: Simon_lab\n`,
      ...renamed(files, (name) => `${start}_${name}`),
    };
  },
  folders: ({ username }: SampleStudent, files: Files) =>
    renamed(files, (name) => `${username}/${name}`),
};
