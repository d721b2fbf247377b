// As much of node:fs as reads files, over texts that are held in memory.
import { resolve } from 'node:path';

declare const SITE_RIG_DATA: Record<string, string>;

interface Kind {
  isFile(): boolean;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}
type Entry = Kind & { name: string; parentPath: string };
type Status = Kind & { size: number; ctimeMs: number };
type ListOptions = { recursive?: boolean; withFileTypes?: boolean };

const texts = new Map(Object.entries(SITE_RIG_DATA));

const pathsUnder = (folder: string): string[] =>
  [...texts.keys()].filter((path) => path.startsWith(`${folder}/`));

/** Makes these files, by their whole paths, all that a folder holds. */
export function mount(folder: string, files: Record<string, string>): void {
  for (const path of pathsUnder(folder)) texts.delete(path);
  for (const [path, text] of Object.entries(files)) texts.set(resolve(folder, path), text);
}

export const existsSync = (path: string): boolean =>
  texts.has(resolve(path)) || pathsUnder(resolve(path)).length > 0;

function found(path: string): string {
  if (existsSync(path)) return resolve(path);
  throw Object.assign(new Error(`ENOENT: there is no ${path}`), { code: 'ENOENT' });
}

const kindOf = (path: string): Kind => ({
  isFile: () => texts.has(path),
  isDirectory: () => !texts.has(path),
  isSymbolicLink: () => false,
});

export function statSync(path: string): Status {
  const whole = found(path);
  return { ...kindOf(whole), size: Buffer.byteLength(texts.get(whole) ?? ''), ctimeMs: 0 };
}

export function readFileSync(path: string, encoding?: 'utf8'): string | Buffer {
  const text = texts.get(found(path)) ?? '';
  return encoding ? text : Buffer.from(text);
}

function entriesOf(parentPath: string, recursive: boolean): Entry[] {
  const names = pathsUnder(parentPath).map((path) => path.slice(parentPath.length + 1));
  return [...new Set(names.map((name) => name.replace(/\/.*/s, '')))].flatMap((name) => {
    const path = `${parentPath}/${name}`;
    return [{ name, parentPath, ...kindOf(path) }, ...(recursive ? entriesOf(path, true) : [])];
  });
}

export function readdirSync(path: string, options: ListOptions = {}): Entry[] | string[] {
  const folder = found(path);
  const entries = entriesOf(folder, options.recursive ?? false);
  if (options.withFileTypes) return entries;
  return entries.map(({ parentPath, name }) => `${parentPath}/${name}`.slice(folder.length + 1));
}

export const promises = {
  stat: async (path: string): Promise<Status> => statSync(path),
  readFile: async (path: string): Promise<string | Buffer> => readFileSync(path),
  readdir: async (path: string, options: ListOptions): Promise<Entry[] | string[]> =>
    readdirSync(path, options),
};
