import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError, messageOf } from '../common/errors.ts';
import { quoted } from '../common/text.ts';

export const SOURCE_LIMITS = { files: 200, bytes: 1024 * 1024, folderDepth: 8 };

/** A sketch's source files, as plain data. */
export interface SketchSource {
  name: string;
  /** Of the files' names and texts. Encoding and line endings do not change it. */
  sha256: string;
  /** The main tab, or the file that defines `setup()` where there is no tab. */
  main: string;
  /** Texts by their path in the sketch's folder, with `/` between folders. */
  files: Record<string, string>;
}

export const TAB = /^[^/]+\.(ino|pde)$/i;
export const UNIT = /\.(c|cpp|cc|cxx)$/i;
const INCLUDED = /\.(h|hpp|hh|tpp|ipp|inc)$/i;

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'\\?.'/g;

export function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_STRING, (match) => (match.startsWith('/') ? ' ' : match));
}

export function definesSetup(text: string): boolean {
  return /\bvoid\s+setup\s*\(\s*(void\s*)?\)\s*\{/.test(text.replace(COMMENT_OR_STRING, ' '));
}

export function isSourceFile(name: string): boolean {
  return [TAB, UNIT, INCLUDED].some((kind) => kind.test(name));
}

/** A source file's text, with LF for its line endings. */
export function decode(bytes: Buffer): string {
  const byteOrderMark = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  const encoding = byteOrderMark ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  const text = new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n');
  // A UTF-8 mark may head a file that an editor has since saved in Windows-1252.
  return text.replace(/^ï»¿/, '');
}

/** Links are not followed, because one could lead to any file of the host. */
async function listSources(root: string, folder = ''): Promise<string[]> {
  const depth = folder.split('/').length - 1;
  if (depth > SOURCE_LIMITS.folderDepth) {
    throw new InputError(`${root} has folders more than ${SOURCE_LIMITS.folderDepth} deep.`);
  }
  const paths: string[] = [];
  for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
    const path = folder + entry.name;
    if (entry.name.startsWith('.')) continue;
    if (entry.isFile() && isSourceFile(path)) paths.push(path);
    if (entry.isDirectory() && (depth > 0 || path === 'src' || path === 'include')) {
      paths.push(...(await listSources(root, `${path}/`)));
    }
  }
  return paths.sort();
}

async function readTexts(folder: string, paths: string[]): Promise<Record<string, string>> {
  if (paths.length > SOURCE_LIMITS.files) {
    throw new InputError(`${folder} has over ${SOURCE_LIMITS.files} source files.`);
  }
  const files: Record<string, string> = {};
  let bytes = 0;
  for (const path of paths) {
    // The compiler's messages and #line have no way to quote these.
    if (/[\p{Cc}"\\]/u.test(path)) throw new InputError(`Rename the file ${quoted(path)}.`);
    bytes += (await stat(join(folder, path))).size;
    if (bytes > SOURCE_LIMITS.bytes) {
      throw new InputError(`${folder} has over ${SOURCE_LIMITS.bytes >> 20} MB of source.`);
    }
    files[path] = decode(await readFile(join(folder, path)));
  }
  return files;
}

const stem = (path: string): string => basename(path).replace(/\.[^.]*$/, '');

function findMain(folder: string, files: Record<string, string>): string {
  const paths = Object.keys(files);
  const tabs = paths.filter((path) => TAB.test(path));
  const named = tabs.find((path) => stem(path) === basename(folder));
  if (named) return named;
  const candidates = tabs.length > 0 ? tabs : paths.filter((path) => UNIT.test(path));
  const withSetup = candidates.filter((path) => definesSetup(files[path] ?? ''));
  if (withSetup.length > 1) {
    const names = withSetup.slice(0, 3).map((path) => quoted(path));
    throw new InputError(`${folder} holds several sketches (${names.join(', ')}): name one.`);
  }
  const main = withSetup[0] ?? candidates[0];
  if (!main) throw new InputError(`${folder} holds no .ino or .cpp file.`);
  return main;
}

/** The sketch's own files that `path` includes, at any depth, with itself first. */
export async function withIncluded(
  path: string,
  read: (path: string) => Promise<string | undefined> | string | undefined,
): Promise<string[]> {
  const found = new Set([path]);
  const existing: string[] = [];
  for (const next of found) {
    const text = await read(next);
    if (text === undefined) continue;
    existing.push(next);
    for (const [, name = ''] of withoutComments(text).matchAll(/#\s*include\s*["<]([^">\n]+)/g)) {
      found.add(join(dirname(next), name).replaceAll('\\', '/')).add(name);
    }
  }
  return existing;
}

/**
 * A file in a folder that is named after it brings the whole folder, as in the Arduino IDE. A file
 * elsewhere may lie among unrelated ones, so it brings only what looks like its own.
 */
async function pathsWith(folder: string, file: string): Promise<string[]> {
  const all = await listSources(folder);
  if (stem(file) === basename(folder)) return [...new Set([file, ...all])].sort();
  const read = async (path: string): Promise<string | undefined> =>
    path === file || all.includes(path) ? (await readTexts(folder, [path]))[path] : undefined;
  const others = all.filter((path) => path !== file && (TAB.test(path) || UNIT.test(path)));
  let sketches = Number(definesSetup((await read(file)) ?? ''));
  for (const path of others) {
    if (sketches < 2 && definesSetup((await read(path)) ?? '')) sketches++;
  }
  if (sketches < 2) return [...new Set([file, ...all])].sort();
  const included = await withIncluded(file, read);
  const stems = included.slice(1).map(stem);
  const units = others.filter((path) => UNIT.test(path) && stems.includes(stem(path)));
  const paths = await Promise.all([file, ...units].map((path) => withIncluded(path, read)));
  return [...new Set(paths.flat())].sort();
}

async function read(path: string): Promise<SketchSource> {
  const isFolder = (await stat(path)).isDirectory();
  if (!isFolder && !TAB.test(basename(path)) && !UNIT.test(path)) {
    throw new InputError(`${path} is not a sketch: give an .ino or .cpp file, or its folder.`);
  }
  const folder = isFolder ? path : dirname(path);
  const paths = isFolder ? await listSources(folder) : await pathsWith(folder, basename(path));
  const files = await readTexts(folder, paths);
  const sha256 = createHash('sha256').update(JSON.stringify(files)).digest('hex');
  return { name: basename(path), sha256, main: findMain(folder, files), files };
}

/** Reads a sketch, given as its folder or as one of its files. */
export async function readSketch(path: string): Promise<SketchSource> {
  try {
    return await read(resolve(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    if (code === 'ENOENT') throw new InputError(`There is no sketch at ${path}.`);
    throw new InputError(`Cannot read the sketch at ${path}: ${messageOf(error)}`);
  }
}
