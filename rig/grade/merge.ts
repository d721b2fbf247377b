import { existsSync } from 'node:fs';
import { cp, realpath } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { InputError } from '../common/errors.ts';
import { listed, printable, quoted } from '../common/text.ts';
import { isSameColumn } from './gradebook/gradebook.ts';
import type { Gradebook } from './gradebook/table.ts';
import { peopleOf } from './people/people.ts';
import { ByStudent } from './people/student.ts';
import { keptGradebook } from './publish.ts';
import { checkLab, checkUploads, marksHeld } from './record/assignment.ts';
import { dropOthers, isDraft } from './record/draft.ts';
import { ClassRecord } from './record/record.ts';
import { hasRulings, joined, type Rulings } from './record/rulings.ts';
import { type ClassFile, markSchema, type Member } from './record/schema.ts';
import { markText, nameAndId, type Standing } from './record/standing.ts';
import { shardOf } from './shard.ts';

/** What the parts of one class have in common. */
const SHARED: Record<string, (file: ClassFile) => unknown> = {
  profile: ({ profile }) => profile.digest,
  bench: ({ bench }) => bench,
  compiler: ({ compiler }) => compiler,
  plan: ({ plan }) => plan,
  seed: ({ seed }) => seed,
  'number of shards': ({ shard }) => shard?.count,
  download: ({ shard }) => shard?.of,
  'points by hand': ({ profile }) => JSON.stringify(profile.byHand),
  'late penalty': ({ latePenalty, profile }) => JSON.stringify(latePenalty ?? profile.latePenalty),
};

function checkParts(first: ClassRecord, parts: ClassRecord[]): void {
  for (const [what, valueIn] of Object.entries(SHARED)) {
    const odd = parts.find(({ file }) => valueIn(file) !== valueIn(first.file));
    const advice = what === 'download' ? ' Run each shard again on the newest one.' : '';
    if (odd) throw new InputError(`${odd.dir} and ${first.dir} differ in their ${what}.${advice}`);
  }
  const count = first.file.shard?.count ?? 0;
  const missing = Array.from({ length: count }, (_, at) => at + 1)
    .filter((index) => !parts.some(({ file }) => file.shard?.index === index))
    .map((index) => `${index}/${count}`);
  if (missing.length > 0) throw new InputError(`No part is shard ${listed(missing, 'or')}.`);
}

/** Two weeks of check-offs may share their profile and their roster. */
function checkColumns(parts: ClassRecord[]): void {
  const [first, ...others] = parts.filter(({ file }) => file.gradebookColumn !== undefined);
  const columnOf = (part?: ClassRecord): string => part?.file.gradebookColumn ?? '';
  const odd = others.find((part) => !isSameColumn(columnOf(part), columnOf(first)));
  if (!first || !odd) return;
  throw new InputError(
    printable(
      `${first.dir} holds the marks of ${quoted(columnOf(first))}, and ${odd.dir} those of ${quoted(columnOf(odd))}. If they are the same assignment, add --same-assignment.`,
    ),
  );
}

/** A student, as one record has them. */
type Copy = Standing & { part: ClassRecord };

/** Whether the student was played in the shard that their id belongs to. */
function isAtHome({ part: { file }, build, entry }: Copy): boolean {
  return Boolean(file.shard && build && shardOf(entry.id, file.shard.count) === file.shard.index);
}

/** A record of format 1 dealt its shards in turn, so running them again leaves some students in two. */
function theOneToCount(one: Copy, other: Copy): Copy {
  if (!one.outcome || !other.outcome) return other.outcome ? other : one;
  if (isAtHome(one) !== isAtHome(other)) return isAtHome(one) ? one : other;
  const where = `both ${one.part.dir} and ${other.part.dir}`;
  throw new InputError(
    `${nameAndId(one.student)} has a folder in ${where}. Move away the one not to count.`,
  );
}

function latestRulings(copies: Copy[]): Rulings {
  const rulings = joined(copies);
  if (!('between' in rulings)) return rulings;
  const { what, between } = rulings;
  const places = between.map(({ part, override }) =>
    what === 'override' ? `${part.dir} (${override ? markText(override) : 'cleared'})` : part.dir,
  );
  throw new InputError(
    `${nameAndId(between[0].student)}: ${listed(places)} differ in the ${what}, and neither was set after a merge with the other. Use override to make them agree, and merge again.`,
  );
}

/** One folder of the merged record: its copies in the parts, and what the record has already. */
interface Folder {
  copies: Copy[];
  /** The copy whose files count. */
  chosen: Copy;
  merged?: Copy;
}

async function foldersIn(parts: ClassRecord[], earlier?: ClassRecord): Promise<Folder[]> {
  const [folders, known] = [[] as Folder[], new ByStudent<Folder>()];
  for (const part of [...parts, ...(earlier ? [earlier] : [])]) {
    for (const standing of await part.standings()) {
      const [copy, found] = [{ ...standing, part }, known.get(standing.entry)];
      let folder = found?.copies.every((each) => each.part !== part) ? found : undefined;
      if (!folder) folders.push((folder = known.add(standing.entry, { copies: [], chosen: copy })));
      else if (part !== earlier) folder.chosen = theOneToCount(folder.chosen, copy);
      else if (copy.outcome && !folder.chosen.outcome) folder.chosen = copy;
      if (part === earlier) folder.merged = copy;
      folder.copies.push(copy);
    }
  }
  return folders;
}

/**
 * A part that lacks a student's work keeps an override for them in another folder. So the latest
 * decisions go into one folder of each person's, and the others are left with none.
 */
function rulingsFor(
  folders: Folder[],
  file: ClassFile,
  gradebook?: Gradebook,
): Map<Folder, Rulings> {
  const byCopy = new Map<Standing, Folder>(folders.map((folder) => [folder.chosen, folder]));
  const rulings = new Map<Folder, Rulings>();
  const personal = peopleOf([...byCopy.keys()], file, gradebook).folders;
  for (const group of personal.map((all) => all.flatMap((copy) => byCopy.get(copy) ?? []))) {
    const isMembers = ({ chosen }: Folder): boolean => chosen.entry.origin === 'member';
    const home = group.find(({ chosen }) => chosen.outcome) ?? group.find(isMembers) ?? group[0];
    const copies = group.flatMap((folder) => folder.copies);
    for (const folder of group) rulings.set(folder, latestRulings(folder === home ? copies : []));
  }
  for (const folder of folders)
    if (!rulings.has(folder)) rulings.set(folder, latestRulings(folder.copies));
  return rulings;
}

async function copyStudent(
  record: ClassRecord,
  member: Member,
  { chosen, merged }: Folder,
  rulings: Rulings,
): Promise<void> {
  if (!chosen.outcome || chosen === merged) {
    if (rulings.history ?? (merged && (merged.history ?? hasRulings(merged))))
      await record.update(member, rulings);
    return;
  }
  await record.update(member, async (draft) => {
    await cp(chosen.part.pathOf(chosen.entry), draft, {
      recursive: true,
      filter: (path) => !isDraft(basename(path)),
    });
    await dropOthers(draft, ['source']);
    const unset = Object.fromEntries(Object.keys(markSchema.shape).map((key) => [key, undefined]));
    return { ...unset, ...markSchema.parse(chosen), ...rulings };
  });
}

export interface MergeSteps<Value> {
  isSameAssignment?: boolean;
  /** Runs before any student is copied, so that it can still refuse. */
  before?: (record: ClassRecord, parts: ClassRecord[]) => Promise<void>;
  after: (record: ClassRecord) => Promise<Value>;
}

async function mergeInto<Value>(
  outDir: string,
  [first, ...others]: [ClassRecord, ...ClassRecord[]],
  { isSameAssignment, before, after }: MergeSteps<Value>,
): Promise<Value> {
  const parts = [first, ...others];
  checkParts(first, parts);
  const earlier = await ClassRecord.find(outDir);
  const folders = await foldersIn(parts, earlier);
  const held = isSameAssignment ? undefined : await marksHeld(earlier);
  if (!isSameAssignment) checkColumns([...(held ? [held.record] : []), ...parts]);
  if (held) {
    await checkLab(held, first.file);
    const uploads = folders
      .map(({ chosen }) => chosen)
      .filter(({ outcome, part }) => outcome && part !== earlier)
      .map(({ entry, work, trace }) => ({
        student: entry,
        work: entry.origin === 'roster' ? trace : work,
      }));
    checkUploads(held, uploads, first.file);
  }
  const { profile, lab, bench, plan, seed, strays, assignment, within } = first.file;
  const record = await ClassRecord.resume(outDir, { profile, lab, bench, plan, seed });
  Object.assign(record.file, { strays, assignment, within });
  record.file.latePenalty ??= first.file.latePenalty;
  record.file.teams ??= parts.find(({ file }) => file.teams)?.file.teams;
  record.file.roster ??= parts.find(({ file }) => file.roster)?.file.roster;
  const withGradebook = [record, ...parts].find(({ file }) => file.gradebookColumn !== undefined);
  const rulings = rulingsFor(
    folders,
    record.file,
    withGradebook && (await keptGradebook(withGradebook)),
  );
  await before?.(record, parts);
  const members = await record.enrol(folders.map(({ chosen }) => chosen.entry));
  for (const [at, folder] of folders.entries())
    await copyStudent(record, members[at] as Member, folder, rulings.get(folder) ?? {});
  return after(record);
}

/** Copies the shards of a download, or the records of several lab benches, into one record. */
export async function merge<Value>(
  dirs: string[],
  outDir: string,
  steps: MergeSteps<Value>,
): Promise<Value> {
  for (const dir of dirs) await ClassRecord.open(dir);
  const paths = [...new Set(await Promise.all(dirs.map((dir) => realpath(dir))))];
  const out = existsSync(outDir) ? await realpath(outDir) : resolve(outDir);
  if (paths.includes(out)) throw new InputError('--out must be none of the parts.');
  await ClassRecord.prepare(outDir);

  // Locks are taken in one order, so that two merges never wait for each other.
  const holdAll = async ([dir, ...rest]: string[]): Promise<Value> => {
    if (dir) return ClassRecord.hold(dir, () => holdAll(rest), { toRead: dir !== out });
    const [first, ...others] = await Promise.all(paths.map((path) => ClassRecord.open(path)));
    if (!first) throw new InputError('Name the parts to merge.');
    return mergeInto(outDir, [first, ...others], steps);
  };
  return holdAll([...paths, out].sort());
}
