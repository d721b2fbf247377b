// Builds a sketch for an Uno in the IDE's steps, with its compiler, core and flags.
import { posix } from 'node:path';
import { host } from '../../../common/host.ts';
import type { Board } from '../../../profile/board.ts';
import {
  ASSEMBLY,
  INCLUDE_FOLDERS,
  isUnit,
  PROPERTIES_FILE,
  TAB,
} from '../../../upload/source-text.ts';
import type { Purpose, TriedBuild } from '../../build.ts';
import { firstErrorPath, problem, TOO_BIG } from '../../compiler/diagnostics.ts';
import { withExactIncludes } from '../../compiler/includes.ts';
import {
  folderOf,
  libraryAt,
  ownFilesOf,
  ownPath,
  placed,
  SKETCH_FOLDER,
} from '../../compiler/paths.ts';
import { joinTabs, withPrototypes } from '../../compiler/tabs.ts';
import { BuildFailure } from '../../compiler/tool-runs.ts';
import { COMPILED_FOLDERS } from '../../compiler/units.ts';
import { warningsIn } from '../../compiler/warnings.ts';
import { type Library, sourceFolderOf, unitsOf, usedIn } from '../../libraries/library.ts';
import { resolveLibraries } from '../../libraries/resolve.ts';
import type { UnoProgram } from '../../program.ts';
import type { SketchSource } from '../../sketch-source.ts';
import { mapCode, type Owner } from '../binary/code-map.ts';
import { type Elf, readElf } from '../binary/elf.ts';
import { FLASH_BYTES, flashOf } from '../binary/hex.ts';
import { TOO_LONG, verdictOn } from './errors.ts';
import { inLinkOrder } from './link-order.ts';
import type { Platform } from './platform.ts';
import { DEBUG_DATA, Workshop } from './workshop.ts';

type Texts = Record<string, string>;

/** In place of the IDE's -w. None changes the code. */
const WARNINGS = '-Wparentheses -Wshadow -Wempty-body -Wno-narrowing';
/** A build that holds many edits: the one that is made is set from outside, and the flash is larger. */
const SWITCHED = {
  header:
    'namespace __sim { extern struct Shared { unsigned edit; } shared asm("__simShared"); }\n',
  unit: '.section .noinit,"aw",@nobits\n.global __simShared\n__simShared: .skip 2\n',
  flashBytes: 4 * FLASH_BYTES,
};

/** The objects of one library, in base 64, and the other libraries that it entered. */
interface Compiled {
  objects: string[];
  entered: string[];
}

const includeFolderOf = (library: Library): string =>
  posix.join(folderOf(library), sourceFolderOf(Object.keys(library.files)));

/** The linker then takes only the units that are called, so the others' `ISR()`s claim no interrupt. */
const isArchived = ({ files }: Library): boolean =>
  /^\s*dot_a_linkage\s*=\s*true\s*$/m.test(files[PROPERTIES_FILE] ?? '');

class Builder {
  /** The libraries that the compiler has been seen to enter, in that order. */
  readonly used = new Set<Library>();
  /** The instructor's library that is being compiled, or has failed to. */
  library?: string;
  messages = '';
  readonly ownFiles: Texts;
  readonly #source: SketchSource;
  readonly #board: Board;
  readonly #platform: Platform;
  readonly #offered: Library[];
  readonly #isSwitched: boolean;

  constructor(source: SketchSource, board: Board, platform: Platform, purpose: Purpose) {
    this.#source = source;
    this.#board = board;
    this.#platform = platform;
    this.#isSwitched = purpose === 'switched';
    this.#offered = this.#neededBy(source.files, [
      ...(source.libraries ?? []),
      ...platform.libraries,
    ]);
    this.ownFiles = ownFilesOf(source.files, this.#offered);
  }

  async makeProgram(): Promise<UnoProgram> {
    const elf = await Workshop.use(this.#platform, this.ownFiles, async (workshop) => {
      const objects = await this.#compileSketch(workshop).catch((error: unknown) =>
        this.#tryHeaderAlone(error, workshop),
      );
      // A Set's iterator also visits what is added meanwhile.
      for (const library of this.used) objects.push(...(await this.#addLibrary(library, workshop)));
      workshop.write({ 'core.a': await this.#platform.core() });
      const room = this.#isSwitched
        ? `-Wl,--defsym=__TEXT_REGION_LENGTH__=${SWITCHED.flashBytes}`
        : '';
      const flags = { 'compiler.c.elf.extra_flags': `${DEBUG_DATA} ${room}` };
      await workshop.run('c.combine', { ...flags, object_files: objects });
      return readElf(workshop.read('sketch.elf'));
    });
    this.#checkSizes(elf);
    const flash = flashOf(elf.blocks, this.#isSwitched ? SWITCHED.flashBytes : FLASH_BYTES);
    return {
      board: this.#board,
      flash,
      code: mapCode(elf, flash, () => (path) => this.#ownerOf(path)),
    };
  }

  #neededBy(files: Texts, among: Library[]): Library[] {
    return resolveLibraries(files, among, this.#board, (name) =>
      this.#platform.headers.includes(name),
    );
  }

  /** With the letter case of each #include put right, as Windows and macOS would overlook it. */
  #layOut(own: Texts, libraries: Library[]): Texts {
    const theirs = libraries.map((library) => placed(folderOf(library), library.files));
    const core = Object.fromEntries(this.#platform.headers.map((name) => [name, '']));
    return withExactIncludes(Object.assign({}, ...theirs, placed(SKETCH_FOLDER, own)), core);
  }

  #includes(): string[] {
    const own = INCLUDE_FOLDERS.map((folder) => posix.join(SKETCH_FOLDER, folder));
    return [...this.#platform.includes, ...own, ...this.#offered.map(includeFolderOf)];
  }

  /** A sketch's macro can break a library's header, which is at fault only if it fails alone too. */
  async #tryHeaderAlone(error: unknown, workshop: Workshop): Promise<never> {
    const path = error instanceof BuildFailure ? firstErrorPath(error.message) : '';
    const library = libraryAt(path, this.#offered);
    if (!library || library.handedIn) throw error;
    workshop.write({ 'alone.cpp': `#include <Arduino.h>\n#include "${path}"\n` });
    await workshop.compile('alone.cpp', 'alone.o', this.#includes()).catch(() => {
      this.library = library.name;
    });
    throw error;
  }

  async #compileSketch(workshop: Workshop): Promise<string[]> {
    const { main, files: own } = this.#source;
    const laidOut = this.#layOut(own, this.#offered);
    const files = Object.fromEntries(
      Object.keys(own).map((path) => [path, laidOut[`${SKETCH_FOLDER}/${path}`] ?? '']),
    );
    const includes = this.#includes();
    const units = Object.keys(own)
      .filter((path) => isUnit(path) && COMPILED_FOLDERS.test(path))
      .map((path) => `${SKETCH_FOLDER}/${path}`);
    workshop.write({ ...laidOut, 'switched.h': SWITCHED.header, 'switched.S': SWITCHED.unit });
    const switching = this.#isSwitched ? ['-include', 'switched.h'] : [];
    if (TAB.test(main)) {
      const [source, path] = [{ ...this.#source, files }, `${SKETCH_FOLDER}/${main}.cpp`];
      const write = (tabs: string): void =>
        workshop.write({ [path]: `#include <Arduino.h>\n${tabs}` });
      write(joinTabs(source));
      await workshop.compile(path, 'tabs.ii', includes, ['-E', ...switching]);
      write(await withPrototypes(source, workshop.read('tabs.ii').toString()));
      units.unshift(path);
    }
    if (this.#isSwitched) units.push('switched.S');
    for (const [index, path] of units.entries()) {
      const isCpp = !ASSEMBLY.test(path) && !path.endsWith('.c');
      const { messages, read } = await workshop.compile(
        path,
        `${index}.o`,
        includes,
        isCpp ? switching : [],
        WARNINGS,
      );
      this.messages += messages;
      this.#enter(read);
    }
    return inLinkOrder(units).map((path) => `${units.indexOf(path)}.o`);
  }

  /** `read` names the files that the compiler did. */
  #enter(read: string): void {
    for (const library of this.#offered)
      if (read.includes(`${folderOf(library)}/`)) this.used.add(library);
  }

  /** Resolves with the files that the linker is to be given for it. */
  async #addLibrary(library: Library, workshop: Workshop): Promise<string[]> {
    const made = await this.#compileLibrary(library);
    const named = made.map((object, index) => [`${library.folder}-${index}.o`, object] as const);
    const objects = named.map(([name]) => name);
    workshop.write(Object.fromEntries(named));
    if (!isArchived(library) || objects.length === 0) return objects;
    const archive = `${library.folder}-all.a`;
    await workshop.run('ar', { archive_file: archive, object_file: objects });
    return [archive];
  }

  /** It sees only itself and those that it includes, so the cache has its objects for the whole class. */
  async #compileLibrary(library: Library): Promise<Uint8Array[]> {
    const seen = [
      library,
      ...this.#neededBy(
        library.files,
        this.#offered.filter((other) => other !== library),
      ),
    ];
    const includes = [
      ...this.#platform.includes,
      ...seen.map(includeFolderOf),
      `${folderOf(library)}/utility`,
    ];
    const units = inLinkOrder(unitsOf(library, isUnit));
    const key = host.digest(
      this.#platform.key,
      ...units,
      ...seen.flatMap((each) => [folderOf(each), each.sha256]),
    );
    this.library = library.handedIn ? undefined : library.name;
    const stored = await host.cached(`uno-library-${key[0]}`, key, () =>
      Workshop.use(this.#platform, this.ownFiles, async (workshop) => {
        const compiled: Compiled = { objects: [], entered: [] };
        workshop.write(this.#layOut({}, seen));
        for (const path of units) {
          const { read } = await workshop.compile(
            `${folderOf(library)}/${path}`,
            'unit.o',
            includes,
          );
          compiled.objects.push(workshop.read('unit.o').toString('base64'));
          compiled.entered.push(read);
        }
        return Buffer.from(JSON.stringify(compiled));
      }),
    );
    this.library = undefined;
    const { objects, entered } = JSON.parse(Buffer.from(stored).toString()) as Compiled;
    for (const read of entered) this.#enter(read);
    return objects.map((object) => Buffer.from(object, 'base64'));
  }

  /** The linker allows the whole chip, and the IDE what the bootloader leaves of it. */
  #checkSizes(elf: Elf): void {
    const { properties } = this.#platform.toolchain;
    const limits = [
      [
        TOO_LONG,
        elf.sizeOf('.text', '.data'),
        this.#isSwitched ? Infinity : properties['upload.maximum_size'],
      ],
      [TOO_BIG, elf.sizeOf('.data', '.bss', '.noinit'), properties['upload.maximum_data_size']],
    ] as const;
    for (const [what, bytes, room] of limits) {
      if (bytes > Number(room))
        throw new BuildFailure([
          problem(`${what}: it takes ${bytes} bytes, and there are ${room}`),
        ]);
    }
  }

  #ownerOf(path: string): Owner {
    const file = ownPath(path, this.ownFiles);
    if (file !== undefined) return { file };
    const library = libraryAt(path, this.used);
    return library && { library: library.name };
  }
}

export async function buildForUno(
  source: SketchSource,
  board: Board,
  platform: Platform,
  purpose: Purpose,
): Promise<TriedBuild> {
  const builder = new Builder(source, board, platform, purpose);
  const about = (): Omit<TriedBuild['event'], 'status' | 'diagnostics'> => ({
    type: 'build',
    by: 'simulator',
    ...usedIn([...builder.used]),
  });
  try {
    const program = await builder.makeProgram();
    const warnings = warningsIn(builder.messages, builder.ownFiles);
    return { event: { ...about(), status: 'built', diagnostics: [] }, program, warnings };
  } catch (error) {
    if (!(error instanceof BuildFailure)) throw error;
    const verdict = verdictOn(error, source.files, board, builder.library);
    return { event: { ...about(), diagnostics: error.errors, ...verdict } };
  }
}
