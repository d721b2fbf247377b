import { posix } from 'node:path';
import { InputError } from '../../common/errors.ts';
import { quoted } from '../../common/text.ts';
import { decode, SOURCE_LIMITS, TAB, withoutComments } from '../../simulator/sketch-source.ts';
import { handedInLibraries } from './handed-in-libraries.ts';
import { MEGABYTE } from './limits.ts';
import type { SourceFile } from './unpack.ts';

export interface ChosenSketch {
  /** The file that defines `setup()`. */
  main: string;
  /** By their paths from the sketch's folder. */
  files: Map<string, Buffer>;
  notes: string[];
}

/** What an LMS or a browser adds to a name that it has seen before: `-1`, `-<uuid>`, ` (1)`. */
const REPEAT_MARK = /(-[\da-f]{8}-[\da-f-]{27}|-\d+| ?\(\d+\)){1,4}(?=\.\w+$)/i;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm;

export const pathOf = ({ folder, name }: SourceFile): string => folder + name;

/** The same for a name before and after an upload has changed it. */
const plainName = (name: string): string =>
  name.replace(REPEAT_MARK, '').replaceAll(' ', '_').toLowerCase();

/** The first of these files, if they are all copies of it. */
function theOne([one, ...others]: (SourceFile | undefined)[]): SourceFile | undefined {
  const other = others.find((file) => one && file && !file.content.equals(one.content));
  if (!one || !other) return one;
  const names = `${quoted(pathOf(one))} and ${quoted(pathOf(other))}`;
  throw new InputError(`${names} look like versions of one file, so it is unclear which is meant.`);
}

function checkSize(count: number, bytes: number): void {
  const { files: mostFiles, bytes: mostBytes } = SOURCE_LIMITS;
  if (count > mostFiles) throw new InputError(`The sketch has over ${mostFiles} source files.`);
  if (bytes > mostBytes) {
    throw new InputError(`The sketch has over ${mostBytes / MEGABYTE} MB of source.`);
  }
}

/** The paths, from the sketch's folder, of the files that this one includes from there. */
function includedBy(path: string, { content }: SourceFile): string[] {
  return [...withoutComments(decode(content)).matchAll(INCLUDE)]
    .map(([, name = '']) => posix.join(posix.dirname(path), name))
    .filter((included) => !included.startsWith('..'));
}

/**
 * The files beside `main` and in its `src` folder. A header that they include and lack is sought
 * among all the sources, under any name that an upload may have given it. A library comes whole.
 */
export function sketchAround(main: SourceFile, sources: SourceFile[]): ChosenSketch {
  const files = new Map<string, SourceFile>();
  for (const file of sources) {
    if (file.folder !== main.folder && !file.folder.startsWith(`${main.folder}src/`)) continue;
    const path = pathOf(file).slice(main.folder.length);
    files.set(path, theOne([file, files.get(path)]) ?? file);
  }

  const namesakes = new Map(sources.map(({ name }) => [plainName(name), [] as SourceFile[]]));
  for (const file of sources) namesakes.get(plainName(file.name))?.push(file);
  const called = (name: string): SourceFile[] => namesakes.get(name) ?? [];
  const libraries = handedInLibraries(main, files.values(), sources);
  const inLibraries = new Set([...libraries.values()].map(({ name }) => plainName(name)));
  const included = new Set<string>();
  const notes: string[] = [];
  let bytes = 0;
  // A map's iterator also visits what is added on the way, so a found header is searched in turn.
  for (const [path, file] of files) {
    checkSize(files.size, (bytes += file.content.length));
    for (const wanted of includedBy(path, file)) {
      const isKnown = included.has(wanted) || files.has(wanted);
      included.add(wanted);
      const name = plainName(posix.basename(wanted));
      const header = isKnown || inLibraries.has(name) ? undefined : theOne(called(name));
      if (!header) continue;
      checkSize(files.set(wanted, header).size, bytes);
      notes.push(`${quoted(pathOf(header))} was taken as ${quoted(wanted)}.`);
      const asCode = (headerPath: string): string => headerPath.replace(/\.\w+$/, '.cpp');
      const code = called(asCode(name)).find(({ folder }) => folder === header.folder);
      if (code && ![...files.values()].includes(code)) files.set(asCode(wanted), code);
    }
  }

  for (const [path, file] of files) {
    const original = files.get(path.replace(REPEAT_MARK, ''));
    const isRepeat = REPEAT_MARK.test(path) && !TAB.test(path) && !included.has(path);
    const wasRenamed = isRepeat && [...included].some((wanted) => files.get(wanted) === file);
    if (wasRenamed || (isRepeat && theOne([original, file]))) files.delete(path);
  }
  const contents = new Map([...files, ...libraries].map(([path, { content }]) => [path, content]));
  return { main: main.name, files: contents, notes };
}
