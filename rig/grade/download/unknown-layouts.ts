// Downloads that would pass for a folder or file for each student, and give the wrong students.
import { InputError } from '../../common/errors.ts';
import { quoted } from '../../common/text.ts';
import { METADATA_FILE } from './gradescope.ts';
import type { Item } from '../../upload/item.ts';

const SAKAI = /(^|_)Submission attachment\(s\)/;
const SIGNS: [RegExp, string][] = [
  [/^submission_\d{6,}$/, `Gradescope's, without the ${METADATA_FILE} that says whose it is`],
  [/^\d+-\d+ - .+ - /, "Brightspace's, in a form that the rig does not know"],
  [/_question_\d+_\d+_/, "a Canvas quiz's, which the rig does not read"],
  [/^(Submitted|Working) files$/, "Microsoft Teams's, which the rig does not read"],
  [SAKAI, "Sakai's, which the rig does not read"],
];
/** A date with a time of day. */
const STAMP = /\d{4}-?\d\d-?\d\d[ _T-]+\d\d[:._-]?\d\d([:._-]?\d\d)?/;
const ADVICE = 'Give each student one folder, named with their id.';

/** Throws if these items, which no layout has taken, are some other system's. */
export async function refuseUnknown(items: Item[]): Promise<void> {
  const stamped = new Map<string, Item>();
  for (const item of items) {
    const inside = item.kind === 'folder' ? await item.list().catch(() => []) : [];
    const name = inside.find((each) => SAKAI.test(each.name))?.name ?? item.name;
    const [, whose] = SIGNS.find(([sign]) => sign.test(name)) ?? [];
    if (whose) throw new InputError(`${quoted(item.name)} looks like ${whose}. ${ADVICE}`);
    if (!STAMP.test(item.name)) continue;
    const owner = item.name.replace(STAMP, '');
    const other = stamped.get(owner);
    if (other) {
      const names = `${quoted(other.name)} and ${quoted(item.name)}`;
      throw new InputError(
        `${names} look like one student's attempts, in a layout that the rig does not know. ${ADVICE}`,
      );
    }
    stamped.set(owner, item);
  }
}
