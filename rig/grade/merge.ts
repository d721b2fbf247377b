import { cp } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { InputError } from '../common/errors.ts';
import { listed } from '../common/text.ts';
import { ClassRecord } from './record/record.ts';
import type { ClassFile, Member } from './record/schema.ts';
import { nameAndId, type Standing } from './record/standing.ts';

/** What the parts of one class have in common. */
const SHARED: Record<string, (file: ClassFile) => unknown> = {
  profile: ({ profile }) => profile.digest,
  bench: ({ bench }) => bench,
  plan: ({ plan }) => plan,
  seed: ({ seed }) => seed,
  'number of shards': ({ shard }) => shard?.count,
  download: ({ shard }) => shard?.of,
};

function checkParts(first: ClassRecord, parts: ClassRecord[]): void {
  for (const [what, valueIn] of Object.entries(SHARED)) {
    const odd = parts.find(({ file }) => valueIn(file) !== valueIn(first.file));
    if (odd) throw new InputError(`${odd.dir} and ${first.dir} differ in their ${what}.`);
  }
  const count = first.file.shard?.count ?? 0;
  const missing = Array.from({ length: count }, (_, at) => at + 1)
    .filter((index) => !parts.some(({ file }) => file.shard?.index === index))
    .map((index) => `${index}/${count}`);
  if (missing.length > 0) throw new InputError(`No part is shard ${listed(missing, 'or')}.`);
}

const hasWork = ({ outcome, override }: Standing): boolean => Boolean(outcome ?? override);

/** Copies the shards of a download, or the records of several lab benches, into one record. */
export async function merge(dirs: string[], outDir: string): Promise<ClassRecord> {
  const paths = [...new Set(dirs.map((dir) => resolve(dir)))];
  if (paths.includes(resolve(outDir))) throw new InputError('--out must be none of the parts.');
  const parts = await Promise.all(paths.map((dir) => ClassRecord.open(dir)));
  const [first] = parts;
  if (!first) throw new InputError('Name the parts to merge.');
  checkParts(first, parts);

  const homes = new Map<string, { part: ClassRecord; standing: Standing }>();
  for (const part of parts) {
    for (const standing of await part.standings()) {
      const known = homes.get(standing.student.id);
      if (!known || !hasWork(known.standing)) homes.set(standing.student.id, { part, standing });
      else if (hasWork(standing)) {
        const where = `both ${known.part.dir} and ${part.dir}`;
        throw new InputError(
          `${nameAndId(standing.student)} has a folder in ${where}. Move away the one not to count.`,
        );
      }
    }
  }

  const { profile, bench, plan, seed, strays } = first.file;
  const record = await ClassRecord.resume(outDir, { profile, bench, plan, seed });
  record.file.strays = strays;
  const sources = [...homes.values()];
  const members = await record.enrol(sources.map(({ standing }) => standing.student));
  for (const [at, { part, standing }] of sources.entries()) {
    if (!hasWork(standing)) continue;
    const member = members[at] as Member;
    await record.clear(member);
    await cp(part.pathOf(standing.student), record.pathOf(member), {
      recursive: true,
      filter: (path) => basename(path) !== 'mark.json',
    });
    const { work, playedWith, notes, outcome } = standing;
    const override = (await record.standingOf(member)).override ?? standing.override;
    await record.update(member, { work, playedWith, notes, outcome, override });
  }
  return record;
}
