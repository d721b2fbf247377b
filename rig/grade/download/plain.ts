import type { Item } from '../../upload/item.ts';
import { type DownloadLayout, sortOut } from './submission.ts';

const HANDED_IN = /\.(zip|(ino|cpp|h)(\.\w+)?|rtf|pdf|docx?|rar|7z|tgz|tar|tar\.gz)$/i;

/** Not a read-me, an index or a roster that lies beside the class. */
export const mayBeStudents = ({ kind, name }: Item): boolean =>
  kind === 'folder' || ((HANDED_IN.test(name) || kind === 'refused') && !name.includes('/'));

/** A folder, a zip or a file for each student, named after the student. */
export const plain: DownloadLayout = async (items) => {
  const { groups, rest } = sortOut(items, (item) => {
    const key = item.kind === 'folder' ? item.name : item.name.replace(HANDED_IN, '');
    return mayBeStudents(item) ? { key, item } : undefined;
  });
  return {
    submissions: groups.map((parts) => ({
      student: { id: parts[0].key, name: parts[0].key, origin: 'folder' },
      items: parts.map(({ item }) => item),
      notes: [],
    })),
    rest,
  };
};
