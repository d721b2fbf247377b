import { type DownloadLayout, sortOut } from './submission.ts';

/**
 * A folder, or with Moodle's folders turned off, the start of each file's name. A team's number is
 * that of its group, and the team of those who are in no group has none.
 */
const NAME = /^(.*?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$/s;

export const moodle: DownloadLayout = async (items) => {
  const { groups, rest } = sortOut(items, (item) => {
    const [, name = '', key = name, fileName = ''] = NAME.exec(item.name) ?? [];
    return key ? { key, name, item: { ...item, name: fileName } } : undefined;
  });
  return {
    submissions: groups.map((parts) => ({
      student: { id: parts[0].key, name: parts[0].name, origin: 'moodle' },
      items: parts.map(({ item }) => item),
      notes: [],
    })),
    rest,
  };
};
