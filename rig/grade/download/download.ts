import { parse, resolve } from 'node:path';
import { InputError, messageOf } from '../../common/errors.ts';
import { printable, quoted } from '../../common/text.ts';
import { decode, definesSetup } from '../../upload/source-text.ts';
import { digestOf } from '../digest.ts';
import { ByStudent } from '../people/student.ts';
import { blackboard } from './blackboard.ts';
import { brightspace } from './brightspace.ts';
import { canvas } from './canvas.ts';
import { github } from './github.ts';
import { gradescope } from './gradescope.ts';
import { byName, isZip, type Item } from '../../upload/item.ts';
import { itemAt } from '../../upload/disk.ts';
import { LIMITS, MEGABYTE } from '../../upload/limits.ts';
import { moodle } from './moodle.ts';
import { mayBeStudents, plain } from './plain.ts';
import type { DownloadLayout, Submission } from './submission.ts';
import { refuseUnknown } from './unknown-layouts.ts';
import { unpack } from '../../upload/unpack.ts';
import { type Open, within } from './within.ts';
import { type OpenZip, openZip } from '../../upload/zip.ts';

export interface Download {
  /** One for each student, in the order of their names. */
  submissions: Submission[];
  /** The names of the items that belong to no student. */
  strays: string[];
  /** What it calls the assignment, where it says. */
  assignment?: string;
  /** The pattern of `--within`. */
  within?: string;
  /** A digest of its path, where it is a folder. */
  place?: string;
  /** The part of a submission that holds this lab. Throws an `InputError` if a person must find it. */
  labIn<Value>(submission: Submission, read: (items: Item[]) => Promise<Value>): Promise<Value>;
  close(): void;
}

/** A folder or a zip, and what is in it. */
interface Level {
  name: string;
  items: Item[];
}

/** What tells a file of Microsoft Office or of LibreOffice from other zips. */
const OFFICE_PARTS = ['[Content_Types].xml', 'mimetype'];

/** The most particular first. */
const KNOWN_LAYOUTS = [gradescope, moodle, blackboard, brightspace, github, canvas];
/** More folders or zips than this are students, not sections. */
const MOST_SECTIONS = 20;

async function sortInto(
  layouts: DownloadLayout[],
  { name, items }: Level,
): ReturnType<DownloadLayout> {
  const [submissions, known] = [[] as Submission[], new ByStudent<Submission>()];
  let rest = items;
  for (const layout of layouts) {
    const found = await layout(rest, name);
    for (const submission of found.submissions) {
      const same = known.get(submission.student);
      if (same) same.items = same.items.concat(submission.items);
      else submissions.push(known.add(submission.student, submission));
    }
    rest = found.rest;
  }
  return { submissions, rest };
}

const knownIn = async (level: Level): Promise<Submission[]> =>
  (await sortInto(KNOWN_LAYOUTS, level)).submissions;

/** Opens folders and zips, and keeps the zips in `zips` to be closed. */
function opener(zips: OpenZip[], mostEntries: number, mostBytes: number): Open {
  return async (item) => {
    if (item.kind === 'folder') return item.list();
    if (item.kind === 'refused') throw new InputError(`It ${item.reason}.`);
    if (!item.open && item.bytes > mostBytes)
      throw new InputError(`It holds a zip of over ${mostBytes / MEGABYTE} MB; unpack that first.`);
    const zip = await openZip(item, mostEntries);
    zips.push(zip);
    return zip.root.list();
  };
}

/** Tells a folder that wraps a whole class from the folder of a class's only student. */
async function holdsClass({ name, items }: Level, pattern?: string): Promise<boolean> {
  if (items.some((item) => item.kind === 'file' && item.name === `${parse(name).name}.ino`))
    return false;
  const folders = items.filter(({ kind }) => kind === 'folder');
  const isLab = (): Promise<boolean> =>
    within(folders, pattern ?? '', async () => []).then(Boolean, () => false);
  if (pattern !== undefined && (await isLab())) return false;
  let sketches = 0;
  for (const item of items) {
    const { sources } = await unpack([item]).catch(() => ({ sources: [] }));
    // A loose file with no setup() is a tab of its neighbour.
    const isSketch = sources.some(
      ({ name, folder, content }) =>
        /\.(ino|cpp)$/i.test(name) && (folder !== '' || definesSetup(decode(content))),
    );
    if (isSketch && ++sketches === 2) return true;
  }
  return false;
}

const canBeOpened = (item: Item): boolean => item.kind === 'folder' || isZip(item);

/** The top of the class, below any folder or zip that only wraps it. */
async function topOf(root: Item, open: Open, pattern?: string): Promise<Level> {
  const top = { name: root.name, items: await open(root) };
  if (root.kind === 'file' && top.items.some(({ name }) => OFFICE_PARTS.includes(name))) {
    throw new InputError(
      'It is a workbook or a document, not a download of submissions. A gradebook goes after --gradebook.',
    );
  }
  let level = top;
  const beside: Item[] = [];
  for (let depth = 0; ; depth++) {
    const whole = { ...level, items: [...level.items, ...beside] };
    if ((await knownIn(level)).length > 0) return whole;
    const [only, other] = level.items.filter(mayBeStudents);
    if (!only || other || !canBeOpened(only) || depth === LIMITS.zipDepth)
      return level !== top && (await holdsClass(level, pattern)) ? whole : top;
    beside.push(...level.items.filter((item) => item !== only));
    level = { name: only.name, items: await open(only).catch(() => []) };
  }
}

/** The downloads of several sections, side by side, would each pass for one student. */
async function refuseSections(items: Item[], open: Open): Promise<void> {
  for (const item of items.length > MOST_SECTIONS ? [] : items.filter(canBeOpened)) {
    const inside = await knownIn({ name: item.name, items: await open(item).catch(() => []) });
    // A student's own photographs may be named much as Canvas names files.
    if (new Set(inside.map(({ student }) => student.name)).size < 2) continue;
    const { sources } = await unpack(inside.slice(0, 2).flatMap(({ items }) => items)).catch(
      () => ({
        sources: [],
      }),
    );
    if (sources.length < 2) continue;
    throw new InputError(
      `${quoted(item.name)} is a download of its own. Grade each by itself, or unpack all into one folder.`,
    );
  }
}

/**
 * Finds the students in a folder or zip. `outDir` is left out, should it lie inside. `pattern` is
 * that of `--within`.
 */
export async function openDownload(
  path: string,
  outDir: string,
  pattern?: string,
): Promise<Download> {
  const zips: OpenZip[] = [];
  const close = (): void => zips.forEach((zip) => zip.close());
  const labIn: Download['labIn'] = async ({ items, doubt }, read) => {
    if (doubt) throw new InputError(printable(doubt));
    if (pattern === undefined) return read(items);
    const own: OpenZip[] = [];
    try {
      const open = opener(own, LIMITS.submissionEntries, LIMITS.submissionBytes);
      return await read(await within(items, pattern, open));
    } finally {
      own.forEach((zip) => zip.close());
    }
  };
  try {
    if (resolve(path) === resolve(outDir)) throw new InputError('--out must be another folder.');
    const root = await itemAt(path, resolve(outDir)).catch((cause: unknown) => {
      throw new InputError('There is no such folder or zip.', { cause });
    });
    const open = opener(zips, LIMITS.downloadEntries, LIMITS.wrappedDownloadBytes);
    const top = await topOf({ ...root, name: parse(resolve(path)).base }, open, pattern);
    const lastly: DownloadLayout = async (items, name) => {
      await refuseUnknown(items.filter(mayBeStudents));
      await refuseSections(items, open);
      return plain(items, name);
    };
    const { submissions, rest } = await sortInto([...KNOWN_LAYOUTS, lastly], top);
    if (submissions.length === 0) throw new InputError('It holds no submissions.');
    if (submissions.length > LIMITS.students) {
      throw new InputError(`It holds over ${LIMITS.students} submissions.`);
    }
    submissions.sort((one, other) => byName(one.student, other.student));
    const [first, other] = new Set(submissions.flatMap((each) => each.assignment ?? []));
    const assignment = other === undefined ? first : undefined;
    const place = root.kind === 'folder' ? digestOf([resolve(path)]) : undefined;
    return {
      submissions,
      strays: rest.map(({ name }) => name),
      assignment,
      within: pattern,
      place,
      labIn,
      close,
    };
  } catch (cause) {
    close();
    throw new InputError(printable(`${path}: ${messageOf(cause)}`), { cause });
  }
}
