import { posix } from 'node:path';
import type { Library } from '../libraries/library.ts';

type Texts = Record<string, string>;

/** Where the sketch lies in the compiler's file system. */
export const SKETCH_FOLDER = 'sketch';

const LIBRARIES_FOLDER = 'libraries';

/** A library that was handed in lies inside the sketch, since its lines are the student's. */
export function folderOf({ folder, handedIn }: Library): string {
  return posix.join(handedIn ? SKETCH_FOLDER : '', LIBRARIES_FOLDER, folder);
}

export const libraryAt = (path: string, among: Iterable<Library>): Library | undefined =>
  [...among].find((library) => posix.normalize(path).startsWith(`${folderOf(library)}/`));

export function placed(folder: string, files: Texts): Texts {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]),
  );
}

/** A sketch's files, with those of the libraries that were handed in. */
export function ownFilesOf(files: Texts, libraries: readonly Library[]): Texts {
  const handedIn = libraries.filter((library) => library.handedIn);
  const theirs = handedIn.map((one) => placed(`${LIBRARIES_FOLDER}/${one.folder}`, one.files));
  return Object.assign({}, files, ...theirs);
}

/** A path that the compiler gave, as the student knows it. Undefined: not a file of the sketch. */
export function ownPath(path: string, sketchFiles: Record<string, string>): string | undefined {
  const own = posix.normalize(path).replace(new RegExp(`^/?${SKETCH_FOLDER}/`), '');
  return Object.hasOwn(sketchFiles, own) ? own : undefined;
}

/** Between quotes, LLVM's tools write the bytes outside ASCII in octal. */
export function unescapeName(name: string): string {
  return name.replace(/(\\[0-7]{3})+/g, (octal) =>
    Buffer.from(
      octal
        .split('\\')
        .slice(1)
        .map((byte) => parseInt(byte, 8)),
    ).toString(),
  );
}
