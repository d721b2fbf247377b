import { resolve } from 'node:path';
import { InputError, messageOf } from '../../common/errors.ts';
import { printable } from '../../common/text.ts';
import { isSourceFile } from '../../simulator/sketch-source.ts';
import { digestOf } from '../digest.ts';
import { blackboard } from './blackboard.ts';
import { canvas } from './canvas.ts';
import { byName, isZip, type Item, itemAt } from './item.ts';
import { LIMITS, MEGABYTE } from './limits.ts';
import { moodle } from './moodle.ts';
import { plain } from './plain.ts';
import type { Layout, Submission } from './submission.ts';
import { unpack } from './unpack.ts';
import { type OpenZip, openZip } from './zip.ts';

export interface Download {
  /** One for each student, in the order of their names. */
  submissions: Submission[];
  /** The names of the items that belong to no student. */
  strays: string[];
  /** Of the students' ids, to tell that shards are parts of one class. */
  digest: string;
  close(): void;
}

/** What tells a file of Microsoft Office or of LibreOffice from other zips. */
const OFFICE_PARTS = ['[Content_Types].xml', 'mimetype'];

/** The most particular first. */
const LMS_LAYOUTS = [moodle, blackboard, canvas];

async function sortInto(layouts: Layout[], items: Item[]): ReturnType<Layout> {
  const byId = new Map<string, Submission>();
  let rest = items;
  for (const layout of layouts) {
    const found = await layout(rest);
    for (const submission of found.submissions) {
      const known = byId.get(submission.student.id);
      if (known) known.items = known.items.concat(submission.items);
      else byId.set(submission.student.id, submission);
    }
    rest = found.rest;
  }
  return { submissions: [...byId.values()], rest };
}

/** Tells a folder that wraps a whole class from the folder of a class's only student. */
async function holdsClass(items: Item[]): Promise<boolean> {
  if ((await sortInto(LMS_LAYOUTS, items)).submissions.length > 0) return true;
  if (items.some(({ name }) => isSourceFile(name))) return false;
  let withSketch = 0;
  for (const item of items) {
    const { sources } = await unpack([item]).catch(() => ({ sources: [] }));
    if (sources.some(({ name }) => /\.(ino|cpp)$/i.test(name)) && ++withSketch === 2) return true;
  }
  return false;
}

/** The items at the top of the class, below any folder or zip that only wraps it. */
async function topItems(root: Item, zips: OpenZip[]): Promise<Item[]> {
  const inside = async (item: Item): Promise<Item[]> => {
    if (item.kind === 'folder') return item.list();
    if (item.kind === 'refused') throw new InputError(`It ${item.reason}.`);
    if (!item.path && item.bytes > LIMITS.wrappedDownloadBytes) {
      const megabytes = LIMITS.wrappedDownloadBytes / MEGABYTE;
      throw new InputError(`It holds a zip of over ${megabytes} MB; unpack that first.`);
    }
    const zip = await openZip(item, LIMITS.downloadEntries);
    zips.push(zip);
    const items = await zip.root.list();
    if (items.some(({ name }) => OFFICE_PARTS.includes(name))) {
      throw new InputError(
        'It is a workbook or a document, not a download of submissions. A gradebook goes after --gradebook.',
      );
    }
    return items;
  };

  const levels = [await inside(root)];
  while (levels.length <= LIMITS.zipDepth) {
    const [only, other] = levels.at(-1) ?? [];
    if (!only || other || !(only.kind === 'folder' || isZip(only))) break;
    if ((await sortInto(LMS_LAYOUTS, [only])).submissions.length > 0) return [only];
    levels.push(await inside(only).catch(() => []));
  }
  const [top = [], ...lower] = levels;
  const lowest = lower.at(-1);
  return lowest && (await holdsClass(lowest)) ? lowest : top;
}

/** Finds the students in a folder or zip. `outDir` is left out, should it lie inside. */
export async function openDownload(path: string, outDir: string): Promise<Download> {
  const zips: OpenZip[] = [];
  const close = (): void => zips.forEach((zip) => zip.close());
  try {
    if (resolve(path) === resolve(outDir)) throw new InputError('--out must be another folder.');
    const root = await itemAt(path, resolve(outDir)).catch(() => {
      throw new InputError('There is no such folder or zip.');
    });
    const { submissions, rest } = await sortInto(
      [...LMS_LAYOUTS, plain],
      await topItems(root, zips),
    );
    if (submissions.length === 0) throw new InputError('It holds no submissions.');
    if (submissions.length > LIMITS.students) {
      throw new InputError(`It holds over ${LIMITS.students} submissions.`);
    }
    submissions.sort((one, other) => byName(one.student, other.student));
    const digest = digestOf(submissions.map(({ student }) => student.id));
    return { submissions, strays: rest.map(({ name }) => name), digest, close };
  } catch (error) {
    close();
    throw new InputError(printable(`${path}: ${messageOf(error)}`));
  }
}
