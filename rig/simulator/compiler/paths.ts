import { posix } from 'node:path';

/** Where the sketch lies in the compiler's file system. */
export const SKETCH_FOLDER = 'sketch';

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
