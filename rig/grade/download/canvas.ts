import { median } from '../../common/lists.ts';
import type { Student } from '../people/student.ts';
import type { Item } from '../../upload/item.ts';
import { type DownloadLayout, sortOut } from './submission.ts';

/** One way to read `<name>[_LATE]_<user id>_<file id>_<file name>`. */
interface Reading {
  name: string;
  late: boolean;
  id: string;
  fileId: string;
  fileName: string;
}

/** The endings under which feedback can be opened, the best first. */
export const FEEDBACK_TYPES = 'zip html txt md ino pde cpp c h hpp'.split(' ');

const ANONYMOUS = /^(late_)?anon_([a-z\d]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/i;
const AFTER_NAME = /^(_late)?_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/i;

/** A name and a file name may both hold `_12_`, so there can be several. */
function readingsOf(item: Item): Reading[] {
  const reading = (name: string, match: RegExpExecArray | null): Reading[] => {
    if (!match) return [];
    const [, late, id = '', fileId = '', fileName, entryName = ''] = match;
    return [{ name, late: Boolean(late), id, fileId, fileName: fileName ?? entryName }];
  };
  if (item.kind === 'folder') return [];
  if (ANONYMOUS.test(item.name)) return reading('anonymous', ANONYMOUS.exec(item.name));
  const readings = [...item.name.matchAll(/_/g)]
    .flatMap(({ index }) =>
      reading(item.name.slice(0, index), AFTER_NAME.exec(item.name.slice(index))),
    )
    .filter(({ name }) => !/[\s.]/.test(name));
  const late = readings.filter((each) => each.late);
  return late.length > 0 ? late : readings;
}

/** The file under whose name feedback is best shown: a zip holds the report too. */
function feedbackFile(files: Reading[]): Pick<Student, 'fileId' | 'fileType'> {
  const typed = files
    .filter(({ fileId }) => fileId)
    .map(({ fileId, fileName }) => ({
      fileId,
      fileType: /\.(\w+)$/.exec(fileName)?.[1]?.toLowerCase() ?? '',
    }));
  const [best] = FEEDBACK_TYPES.flatMap((type) =>
    typed.filter(({ fileType }) => fileType === type),
  );
  return best ?? typed[0] ?? {};
}

export const canvas: DownloadLayout = async (items) => {
  // Canvas numbers its files in order, so those of one assignment have ids of about one length.
  const usualLength = median(
    items
      .map(readingsOf)
      .flatMap(([only, other]) => (only?.fileId && !other ? only.fileId.length : [])),
  );
  const oddness = ({ id, fileId }: Reading): number =>
    usualLength ? Math.abs(fileId.length - usualLength) : Number(id.length < 3);

  const { groups, rest } = sortOut(items, (item) => {
    const [best] = readingsOf(item).sort((one, other) => oddness(one) - oddness(other));
    return best && { ...best, key: best.id, item };
  });
  // Two names under one id are files that only look like Canvas's: `doe_2025_01_lab.ino`.
  const isOnePerson = (files: Reading[]): boolean =>
    files.every(({ name }) => name === files[0]?.name);
  const lookalikes = groups.filter((files) => !isOnePerson(files)).flat();
  return {
    submissions: groups.filter(isOnePerson).map((files) => ({
      student: {
        id: files[0].id,
        name: files[0].name,
        origin: 'canvas',
        late: files.some(({ late }) => late),
        ...feedbackFile(files),
      },
      items: files.map(({ item, fileName }) => ({ ...item, name: fileName })),
      notes: [],
    })),
    rest: [...rest, ...lookalikes.map(({ item }) => item)],
  };
};
