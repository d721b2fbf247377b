import type { Item } from '../../upload/item.ts';
import { attemptNotes, type DownloadLayout, sortOut, type Submission } from './submission.ts';

/** `<assignment>_<username>_attempt_<time>`, then `_<file name>`, or `.txt` for the receipt. */
const NAME = /^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/s;
const LARGEST_RECEIPT_BYTES = 256 * 1024;

interface Part {
  /** The assignment and the username. */
  key: string;
  time: string;
  /** Absent for a receipt. */
  fileName?: string;
  item: Item;
}

/** Both parts of a key may hold underscores, but the assignment is the same for everyone. */
function assignmentLength(keys: string[]): number {
  const [first = ''] = keys;
  let length = first.lastIndexOf('_') + 1;
  while (length > 0 && !keys.every((key) => key.startsWith(first.slice(0, length)))) {
    length = first.slice(0, length - 1).lastIndexOf('_') + 1;
  }
  return length;
}

async function textOf(receipt?: Item): Promise<string> {
  if (receipt?.kind !== 'file' || receipt.bytes > LARGEST_RECEIPT_BYTES) return '';
  return String(await receipt.read().catch(() => ''));
}

async function latestAttempt(parts: [Part, ...Part[]], username: string): Promise<Submission> {
  const times = [...new Set(parts.map(({ time }) => time))].sort();
  const latest = parts.filter(({ time }) => time === times.at(-1));
  const receipt = await textOf(latest.find(({ fileName }) => !fileName)?.item);
  const [, name, stated] = /^\uFEFF?Name: (.{1,200}) \((\S+)\)\s/.exec(receipt) ?? [];
  const id = stated && parts[0].key.endsWith(`_${stated}`) ? stated : username;
  // Blackboard mangles file names, and the receipt has them as they were.
  const renamings = receipt.matchAll(/^\tOriginal filename: (.+)\r?\n\tFilename: (.+)$/gm);
  const originals = new Map([...renamings].map(([, original, stored]) => [stored, original]));
  return {
    student: { id, name: name?.normalize() ?? id, origin: 'blackboard', upload: times.at(-1) },
    items: latest.flatMap(({ item, fileName }) =>
      fileName ? [{ ...item, name: originals.get(item.name) ?? fileName }] : [],
    ),
    notes: attemptNotes(times.length, times.at(-1)),
  };
}

export const blackboard: DownloadLayout = async (items) => {
  const { groups, rest } = sortOut(items, (item): Part | undefined => {
    const [, key, time = '', fileName] = NAME.exec(item.name) ?? [];
    return key ? { key, time, fileName, item } : undefined;
  });
  const length = assignmentLength(groups.map(([{ key }]) => key));
  const submissions: Submission[] = [];
  for (const parts of groups) {
    submissions.push(await latestAttempt(parts, parts[0].key.slice(length)));
  }
  return { submissions, rest };
};
