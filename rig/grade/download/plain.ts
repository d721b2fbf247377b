import { type Layout, sortOut } from './submission.ts';

const HANDED_IN = /\.(zip|(ino|cpp|h)(\.\w+)?|rtf|pdf|docx?|rar|7z|tgz|tar|tar\.gz)$/i;

/** A folder, a zip or a file for each student, named after the student. */
export const plain: Layout = async (items) => {
  const { groups, rest } = sortOut(items, (item) => {
    if (item.kind === 'folder') return { key: item.name, item };
    const isStudents = HANDED_IN.test(item.name) || item.kind === 'refused';
    return isStudents && !item.name.includes('/')
      ? { key: item.name.replace(HANDED_IN, ''), item }
      : undefined;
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
