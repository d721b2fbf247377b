// Gradescope's "Export Submissions": a folder for each, and one file that says whose they are.
import { parseAllDocuments } from 'yaml';
import { z } from 'zod';
import { InputError } from '../../common/errors.ts';
import { listed } from '../../common/text.ts';
import type { Person, Student } from '../people/student.ts';
import type { FileItem, Item } from '../../upload/item.ts';
import { MEGABYTE } from '../../upload/limits.ts';
import type { DownloadLayout } from './submission.ts';

export const METADATA_FILE = 'submission_metadata.yml';
const LARGEST_METADATA_BYTES = 50 * MEGABYTE;

/** Ruby wrote it, so its keys are symbols. */
const text = z.string().catch('');
const submitterSchema = z.object({ ':name': text, ':sid': text, ':email': text });
const metadataSchema = z.record(z.string(), z.object({ ':submitters': z.array(submitterSchema) }));
type Submitter = z.output<typeof submitterSchema>;

/** By the name of their folder or file. */
async function submittersIn(file: FileItem): Promise<Map<string, Submitter[]>> {
  if (file.bytes > LARGEST_METADATA_BYTES)
    throw new InputError(`Its ${METADATA_FILE} is over ${LARGEST_METADATA_BYTES / MEGABYTE} MB.`);
  // The failsafe schema keeps an id's leading zeros. An export may hold several documents.
  const options = { schema: 'failsafe', uniqueKeys: false, logLevel: 'silent' } as const;
  const entries = parseAllDocuments(String(await file.read()), options).flatMap((document) => {
    const parsed = metadataSchema.safeParse(document.errors[0] ? 0 : document.toJS() || {});
    if (parsed.success) return Object.entries(parsed.data);
    throw new InputError(
      `Its ${METADATA_FILE} is damaged, or is not Gradescope's. Export it again.`,
    );
  });
  return new Map(entries.map(([name, entry]) => [name, entry[':submitters']]));
}

const isMetadata = (item: Item): item is FileItem =>
  item.kind === 'file' && item.name === METADATA_FILE;

export const gradescope: DownloadLayout = async (items) => {
  const metadata = items.find(isMetadata);
  if (!metadata) return { submissions: [], rest: items };
  const submitters = await submittersIn(metadata);
  const emailsBySid = new Map<string, Set<string>>();
  for (const { ':sid': sid, ':email': email } of [...submitters.values()].flat())
    emailsBySid.set(sid, (emailsBySid.get(sid) ?? new Set<string>()).add(email));

  // Students may type their own student id, so one that two of them have is nobody's.
  const personOf = ({ ':name': name, ':sid': sid, ':email': email }: Submitter): Person => {
    const isOwn = sid !== '' && emailsBySid.get(sid)?.size === 1;
    const [id = name, ...aliases] = [isOwn ? sid : '', email].filter(Boolean);
    return { id, name: name.normalize() || id, aliases };
  };
  const studentOf = ({ name: upload }: Item): Student => {
    const members = (submitters.get(upload) ?? []).map(personOf);
    const [first = { id: upload, name: upload }] = members;
    const ids = members.map(({ id }) => id).sort();
    const team = { id: ids.join('+'), name: listed(members.map(({ name }) => name)), members };
    const { aliases = [], ...who }: Person = members.length > 1 ? team : first;
    return { ...who, aliases: [...aliases, upload], origin: 'gradescope', upload };
  };
  return {
    submissions: items
      .filter(({ name }) => submitters.has(name))
      .map((item) => ({ student: studentOf(item), items: [item], notes: [] })),
    rest: items.filter((item) => item !== metadata && !submitters.has(item.name)),
  };
};
