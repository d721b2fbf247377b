import { posix } from 'node:path';
import { InputError } from '../common/errors.ts';
import { grouped } from '../common/lists.ts';
import { quoted } from '../common/text.ts';
import { handedInLibraries } from './handed-in-libraries.ts';
import { MEGABYTE, SOURCE_LIMITS } from './limits.ts';
import { decode, INCLUDE_FOLDERS, includesIn, isSourceFile, TAB, isUnit } from './source-text.ts';
import { pathOf, type SourceFile } from './unpack.ts';

export interface ChosenSketch {
  /** The tab that is named after the sketch's folder, or else the file that defines `setup()`. */
  main: string;
  /** By their paths from the sketch's folder. */
  files: Map<string, Buffer>;
  /** Those paths that only a library of the student's has brought. */
  libraryPaths: string[];
  /** The sketch's folder in the upload, as `SourceFile` has it. */
  home: string;
  notes: string[];
}

/** What an LMS or a browser adds to a name that it has seen before: `-1`, `-<uuid>`, ` (1)`. */
const REPEAT_MARK = /(-[\da-f]{8}-[\da-f-]{27}|-\d+| ?\(\d+\)){1,4}(?=\.\w+$)/i;
/** arduino-cli compiles what is in `src`. PlatformIO keeps headers in `include`. */
const IN_SKETCH = /^((src|include)\/|[^/]+$)/;
const LONGEST_NAME_BYTES = 200;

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

/** A path that every disk can hold, and the compiler's messages can quote. */
function harmless(path: string): string {
  const long = path.split('/').find((name) => Buffer.byteLength(name) > LONGEST_NAME_BYTES);
  if (long) throw new InputError(`The name ${quoted(long)} is too long for a file.`);
  return path.replace(/[\p{Cc}\\:*?"<>|]/gu, '_');
}

/** Gathers the files of one sketch, by their paths from its folder. */
class Gathering {
  readonly files = new Map<string, SourceFile>();
  readonly notes: string[] = [];
  readonly #included = new Set<string>();
  readonly #inHome = new Map<string, [string, SourceFile]>();
  readonly #namesakes: Map<string, SourceFile[]>;
  /** What the Arduino IDE would take for the sketch. */
  readonly beside = new Map<string, SourceFile>();

  constructor(home: string, sources: SourceFile[]) {
    this.#namesakes = grouped(sources.map((file) => [plainName(file.name), file]));
    for (const file of sources) {
      const path = pathOf(file).slice(home.length);
      if (!file.folder.startsWith(home) || !isSourceFile(path)) continue;
      this.#inHome.set(path.toLowerCase(), [path, file]);
      if (IN_SKETCH.test(path))
        this.beside.set(path, theOne([file, this.beside.get(path)]) ?? file);
    }
  }

  /** Adds the headers that the files include, and their code. `inLibraries` has plain names. */
  followIncludes(inLibraries: Set<string>): void {
    let bytes = 0;
    // A map's iterator also visits what is added on the way, so a found header is searched in turn.
    for (const [path, { content }] of this.files) {
      checkSize(this.files.size, (bytes += content.length));
      for (const { name, isQuoted } of includesIn(decode(content))) {
        const [wanted = '', ...others] = [posix.dirname(path), ...INCLUDE_FOLDERS].map((folder) =>
          posix.join(folder, name.replaceAll('\\', '/')),
        );
        const isThere = [wanted, ...others].some((each) => this.#takeFromHome(each));
        const isOwn = isQuoted && !inLibraries.has(plainName(posix.basename(wanted)));
        if (!isThere && isOwn && !/^\.\.|^\//.test(wanted)) this.#takeFromAnywhere(wanted);
      }
    }
  }

  /** Most students' disks ignore letter case. */
  #takeFromHome(wanted: string): boolean {
    const known = this.files.get(wanted) ?? this.beside.get(wanted);
    const [path, header] = known ? [wanted, known] : (this.#inHome.get(wanted.toLowerCase()) ?? []);
    if (path === undefined || !header) return false;
    if (this.#included.has(path)) return true;
    this.#included.add(path);
    this.files.set(path, header);
    for (const [each, file] of this.beside)
      if (isUnit(each) && posix.parse(each).name === posix.parse(path).name)
        this.files.set(each, file);
    return true;
  }

  #takeFromAnywhere(wanted: string): void {
    const called = (path: string): SourceFile[] =>
      this.#namesakes.get(plainName(posix.basename(path))) ?? [];
    const header = isSourceFile(wanted) && theOne(called(wanted));
    if (!header) return;
    this.#included.add(wanted);
    this.files.set(wanted, header);
    this.notes.push(`${quoted(pathOf(header))} was taken as ${quoted(wanted)}.`);
    const codePath = wanted.replace(/\.\w+$/, '.cpp');
    const code = called(codePath).find(({ folder }) => folder === header.folder);
    if (code && IN_SKETCH.test(codePath) && ![...this.files.values()].includes(code))
      this.files.set(codePath, code);
  }

  /** Drops what an upload numbered, where the sketch has it under its own name. */
  dropRepeats(main: SourceFile): void {
    const { files } = this;
    for (const [path, file] of files) {
      const original = files.get(path.replace(REPEAT_MARK, ''));
      const isRepeat =
        REPEAT_MARK.test(path) && !TAB.test(path) && !this.#included.has(path) && file !== main;
      const wasRenamed = isRepeat && [...this.#included].some((each) => files.get(each) === file);
      if (wasRenamed || (isRepeat && theOne([original, file]))) files.delete(path);
    }
  }
}

/**
 * The files in `home` and in its `src` and `include`; or, `alone`, only those that `main` needs. A
 * header that they lack is sought among all the sources, under any name that an upload may have given
 * it. A library comes whole.
 */
export function sketchAround(
  main: SourceFile,
  home: string,
  sources: SourceFile[],
  alone = false,
): ChosenSketch {
  const gathering = new Gathering(home, sources);
  const { files, beside, notes } = gathering;
  const mainPath = pathOf(main).slice(home.length);
  for (const [path, file] of alone ? [[mainPath, main] as const] : beside) files.set(path, file);
  const offered = handedInLibraries(home, files.values(), sources);
  gathering.followIncludes(new Set([...offered.values()].map(({ name }) => plainName(name))));
  gathering.dropRepeats(main);
  // A header that was found on the way may include one more.
  const libraries = new Map([...offered, ...handedInLibraries(home, files.values(), sources)]);
  return {
    main: harmless(mainPath),
    files: new Map([...files, ...libraries].map(([path, file]) => [harmless(path), file.content])),
    libraryPaths: [...libraries.keys()].filter((path) => !files.has(path)).map(harmless),
    home,
    notes,
  };
}
