import type { EventOf } from '../../trace/events.ts';
import { HEADER, PROPERTIES_FILE, UNIT } from '../../upload/source-text.ts';

/** An Arduino library, as plain data. */
export interface Library {
  /** Its folder's name, with nothing in it that a path could not hold. */
  folder: string;
  /** From library.properties, or else the folder's. */
  name: string;
  version?: string;
  architectures: string[];
  /** Of the files' names and texts. */
  sha256: string;
  /** Whether it came with the sketch, and not from the instructor. */
  handedIn: boolean;
  /** The source files, and library.properties, by their path in its folder. */
  files: Record<string, string>;
}

const isHeaderIn = (folder: string, path: string): boolean =>
  HEADER.test(path) && path.startsWith(folder) && !path.includes('/', folder.length);

/**
 * `src/` in the IDE's newer layout, and the library's own folder in the older one. The IDE tells
 * them apart by library.properties, which a student may not have handed in.
 */
export function sourceFolderOf(paths: readonly string[]): '' | 'src/' {
  const hasHeader = (folder: string): boolean => paths.some((path) => isHeaderIn(folder, path));
  return hasHeader('src/') && (paths.includes(PROPERTIES_FILE) || !hasHeader('')) ? 'src/' : '';
}

/** The names by which an #include finds the library. */
export function headersOf(paths: readonly string[]): string[] {
  const folder = sourceFolderOf(paths);
  return paths.filter((path) => isHeaderIn(folder, path)).map((path) => path.slice(folder.length));
}

/** The newer layout compiles all of `src`; the older one its own folder and `utility`. */
export function unitsOf({ files }: Library, isUnit = (path: string) => UNIT.test(path)): string[] {
  const paths = Object.keys(files);
  const compiled = sourceFolderOf(paths) === 'src/' ? /^src\// : /^(utility\/)?[^/]+$/;
  return paths.filter((path) => isUnit(path) && compiled.test(path));
}

/** For a build's event. */
export function usedIn(used: readonly Library[]): Pick<EventOf<'build'>, 'libraries'> {
  const libraries = used.map(({ name, version, sha256, handedIn }) => ({
    name,
    ...(version !== undefined && { version }),
    sha256,
    handedIn,
  }));
  return libraries.length > 0 ? { libraries } : {};
}

/** What library.properties says. */
export function describedBy(
  properties: string,
  folder: string,
): Pick<Library, 'name' | 'version' | 'architectures'> {
  const field = (key: string): string | undefined =>
    new RegExp(`^${key}[ \\t]*=(.{1,200})`, 'm').exec(properties)?.[1]?.trim() || undefined;
  const version = field('version');
  return {
    name: field('name') ?? folder,
    ...(version !== undefined && { version }),
    architectures: (field('architectures') ?? '*').split(',').map((name) => name.trim()),
  };
}
