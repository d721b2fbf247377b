// What the files, folders and zips that a student gave could mean for the work in the page.
import { posix } from 'node:path';
import { InputError } from '../../common/errors.ts';
import { listed, quoted } from '../../common/text.ts';
import { chooseSketch } from '../../upload/choose-sketch.ts';
import { folderOf, type PathEntry } from '../../upload/item.ts';
import { MEGABYTE } from '../../upload/limits.ts';
import { decode, isSourceFile, TAB } from '../../upload/source-text.ts';
import { unpack } from '../../upload/unpack.ts';
import { isBlank, sketchIn, type Work } from '../work.ts';
import { AS_GIVEN, INSIDE, type Others } from './others.ts';

/** Of the files that are no source code, and that Download gives back. */
const MOST_OTHER_BYTES = 50 * MEGABYTE;

/** A file that was chosen or dropped, by its path from what was. */
export interface Given {
  path: string;
  file: Blob;
}

export interface Opened {
  work: Work;
  others: Others;
  notes: string[];
}

export interface OfferedFiles {
  /** The files as a sketch of their own. */
  opened?: Opened;
  /** The files as tabs of the present work, new or not. */
  tabs?: Work['files'];
}

const bytesOf = async (file: Blob): Promise<Buffer> => Buffer.from(await file.arrayBuffer());

/** The path beside the sketch's folder, or in it, that is most like the one that a file came by. */
function pathBeside(path: string, home: string): string {
  if (path.startsWith(home)) return INSIDE + path.slice(home.length).replace(/\.zip\//gi, '/');
  const [parts, homeParts] = [path.split('/'), home.split('/')];
  const own = parts.slice(parts.findIndex((part, at) => part !== homeParts[at]));
  return own.join('/').replace(/\.zip\//gi, '/');
}

export async function openGiven(given: readonly Given[]): Promise<Opened> {
  const members = given.map(({ path, file }): PathEntry => [
    path.normalize(),
    (name) => ({ kind: 'file', name, bytes: file.size, read: () => bytesOf(file) }),
  ]);
  const [kept, leftOut]: [[string, Buffer][], string[]] = [[], []];
  let bytes = 0;
  const contents = await unpack(await folderOf('', members).list(), async (folder, file) => {
    const content = bytes + file.bytes <= MOST_OTHER_BYTES ? await file.read() : undefined;
    bytes += content?.length ?? 0;
    if (!content) leftOut.push(quoted(file.name));
    else kept.push([folder + file.name, content]);
  });
  const { main, home, files, notes } = chooseSketch(contents);
  const folder = TAB.test(main) ? '' : posix.basename(home).replace(/\.zip$/i, '');
  const name = folder || posix.parse(main).name;
  const texts = [...files].map(([path, content]) => [path, decode(content)]);
  const work = { name, files: Object.fromEntries(texts) };
  if (isBlank(work)) throw new InputError(`${quoted(main)} is empty.`);

  const others: Others = new Map();
  const taken = new Set(files.values());
  for (const file of contents.sources)
    if (!taken.has(file.content)) kept.push([file.folder + file.name, file.content]);
  for (const [path, content] of kept) others.set(pathBeside(path, home), content);
  for (const [path, content] of files)
    if (!content.equals(Buffer.from(work.files[path]))) others.set(AS_GIVEN + path, content);
  const some =
    leftOut.length > 4 ? [...leftOut.slice(0, 3), `${leftOut.length - 3} more`] : leftOut;
  return {
    work,
    others,
    notes:
      some.length > 0
        ? [
            ...notes,
            `Download will not give back ${listed(some)}: the page keeps ${MOST_OTHER_BYTES / MEGABYTE} MB at most.`,
          ]
        : notes,
  };
}

/** Throws where loose source files would not make one sketch with the work. */
async function asTabs(given: readonly Given[], work: Work): Promise<Work['files']> {
  const tabs: Work['files'] = {};
  for (const { path, file } of given) {
    const name = path.normalize();
    const namesakes = Object.keys(work.files).filter((each) => posix.basename(each) === name);
    const text = decode(await bytesOf(file));
    if (!text.trim()) throw new InputError(`${quoted(name)} is empty.`);
    tabs[namesakes.length === 1 ? (namesakes[0] ?? name) : name] = text;
  }
  const { files } = await sketchIn({ ...work, files: { ...work.files, ...tabs } });
  const stray = Object.keys(tabs).find((path) => !files.has(path) && !(path in work.files));
  if (stray) throw new InputError(`${quoted(stray)} is a copy of a tab that is here already.`);
  return tabs;
}

/**
 * Throws an `InputError` if they can be neither a sketch nor tabs of this one. A whole sketch takes the
 * place of work that `isUntouched`.
 */
export async function offerOf(
  given: readonly Given[],
  work: Work,
  isUntouched: boolean,
): Promise<OfferedFiles> {
  const areLoose =
    given.length > 0 &&
    given.every(
      ({ path, file }) => !path.includes('/') && isSourceFile(path) && file.size <= MEGABYTE,
    );
  if (!areLoose || isBlank(work)) return { opened: await openGiven(given) };
  const [tabs, opened] = await Promise.allSettled([asTabs(given, work), openGiven(given)]);
  if (tabs.status === 'rejected' && opened.status === 'rejected')
    throw given.some(({ path }) => TAB.test(path)) ? opened.reason : tabs.reason;
  const isOwnTab = given.every(({ path }) => path in work.files);
  if (isUntouched && !isOwnTab && opened.status === 'fulfilled') return { opened: opened.value };
  return {
    ...(tabs.status === 'fulfilled' && { tabs: tabs.value }),
    ...(opened.status === 'fulfilled' && { opened: opened.value }),
  };
}
