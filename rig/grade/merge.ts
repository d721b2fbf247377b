import { existsSync } from 'node:fs';
import { cp, realpath } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { InputError } from '../common/errors.ts';
import { listed } from '../common/text.ts';
import { dropOthers, isDraft } from './record/draft.ts';
import { ClassRecord } from './record/record.ts';
import { type ClassFile, markSchema, type Member } from './record/schema.ts';
import { hasWork, nameAndId, type Standing } from './record/standing.ts';
import { shardOf } from './shard.ts';

/** What the parts of one class have in common. */
const SHARED: Record<string, (file: ClassFile) => unknown> = {
  profile: ({ profile }) => profile.digest,
  bench: ({ bench }) => bench,
  plan: ({ plan }) => plan,
  seed: ({ seed }) => seed,
  'number of shards': ({ shard }) => shard?.count,
  download: ({ shard }) => shard?.of,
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

interface Source {
  part: ClassRecord;
  standing: Standing;
}

/** Whether the student was played in the shard that their id belongs to. */
function isAtHome({ part, standing }: Source): boolean {
  const { shard } = part.file;
  return Boolean(
    shard && standing.build && shardOf(standing.student.id, shard.count) === shard.index,
  );
}

/** A record of format 1 dealt its shards in turn, so running them again leaves some students in two. */
function theOneToCount(one: Source, other: Source): Source {
  if (!hasWork(one.standing)) return other;
  if (!hasWork(other.standing)) return one;
  if (isAtHome(one) === isAtHome(other)) {
    const where = `both ${one.part.dir} and ${other.part.dir}`;
    throw new InputError(
      `${nameAndId(one.standing.student)} has a folder in ${where}. Move away the one not to count.`,
    );
  }
  const [{ part, standing }, old] = isAtHome(one) ? [one, other] : [other, one];
  return { part, standing: { ...standing, override: standing.override ?? old.standing.override } };
}

async function copyStudent(record: ClassRecord, member: Member, source: Source): Promise<void> {
  const { override, late } = await record.standingOf(member);
  const { part, standing } = source;
  await record.update(member, async (draft) => {
    await cp(part.pathOf(standing.student), draft, {
      recursive: true,
      filter: (path) => !isDraft(basename(path)),
    });
    await dropOthers(draft, ['source']);
    const unset = Object.fromEntries(Object.keys(markSchema.shape).map((key) => [key, undefined]));
    return {
      ...unset,
      ...markSchema.parse(standing),
      override: override ?? standing.override,
      late: late ?? standing.late,
    };
  });
}

export interface MergeSteps<Value> {
  /** Runs before any student is copied, so that it can still refuse. */
  before?: (record: ClassRecord) => Promise<void>;
  after: (record: ClassRecord) => Promise<Value>;
}

async function mergeInto<Value>(
  outDir: string,
  [first, ...others]: [ClassRecord, ...ClassRecord[]],
  { before, after }: MergeSteps<Value>,
): Promise<Value> {
  const parts = [first, ...others];
  checkParts(first, parts);
  const byId = new Map<string, Source>();
  for (const part of parts) {
    for (const standing of await part.standings()) {
      const [known, found] = [byId.get(standing.student.id), { part, standing }];
      byId.set(standing.student.id, known ? theOneToCount(known, found) : found);
    }
  }

  const { profile, bench, plan, seed, strays } = first.file;
  const record = await ClassRecord.resume(outDir, { profile, bench, plan, seed });
  record.file.strays = strays;
  record.file.latePenalty ??= first.file.latePenalty;
  record.file.teams ??= parts.find(({ file }) => file.teams)?.file.teams;
  await before?.(record);
  const sources = [...byId.values()];
  const members = await record.enrol(sources.map(({ standing }) => standing.student));
  for (const [at, source] of sources.entries()) {
    if (hasWork(source.standing)) await copyStudent(record, members[at] as Member, source);
  }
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
