import { type DownloadLayout, sortOut } from './submission.ts';

/** `gh classroom clone student-repos` makes `<assignment>-submissions/<assignment>-<login or team>`. */
export const github: DownloadLayout = async (items, folderName) => {
  const [, assignment] = /^(.+)-submissions(?:\.zip)?$/.exec(folderName) ?? [];
  const { groups, rest } = sortOut(items, (item) => {
    if (!assignment || item.kind !== 'folder' || !item.name.startsWith(`${assignment}-`)) return;
    const key = item.name.slice(assignment.length + 1);
    // A zip of that folder has the folder's name too.
    return key === 'submissions' ? undefined : { key, item };
  });
  return {
    submissions: groups.map(([{ key, item }]) => ({
      student: { id: key, name: key, origin: 'github', aliases: [item.name] },
      items: [item],
      notes: [],
      assignment,
    })),
    rest,
  };
};
