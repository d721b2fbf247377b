import { folded } from '../search.ts';
import type { Item } from '../../upload/item.ts';
import { attemptNotes, type DownloadLayout, sortOut, type Submission } from './submission.ts';

/**
 * `<user id>-<assignment id> - <name> - <time>`: a folder for each attempt, or the start of each
 * file's name. The user id is Brightspace's own, which its gradebook does not export.
 */
const NAME = /^(\d+)-(\d+) - (.+?) - ((?:(?! - ).)*\d{4}(?:(?! - ).)*)(?: - (.+))?$/s;
const CLOCK = /\b(\d\d?)[:_.h]?(\d\d) ?(?:([ap])\.? ?m\.?)?$/;
const LANGUAGES = ['en', 'fr', 'es', 'pt', 'nl', 'de', 'sv', 'da', 'it', 'tr'];

interface Part {
  key: string;
  assignment: string;
  name: string;
  time: string;
  item: Item;
  itemName: string;
}

/** From 0, where every language that has such a month agrees. */
function monthOf(word: string): number | undefined {
  const formats = LANGUAGES.map((language) => new Intl.DateTimeFormat(language, { month: 'long' }));
  const [month, other] = [...Array(12).keys()].filter((each) =>
    formats.some((format) => folded(format.format(new Date(2000, each, 15))).startsWith(word)),
  );
  return other === undefined ? month : undefined;
}

/** `Mar 2, 2026 915 AM` or `2 March 2026 1402`, as the grader's settings have it. */
function momentOf(time: string): number | undefined {
  const text = folded(time);
  const [clock = '', hour, minute, half] = CLOCK.exec(text) ?? [];
  const date = text.slice(0, text.length - clock.length);
  const [, year, isoMonth, isoDay] = /(\d{4})(?:-(\d\d)-(\d\d))?/.exec(date) ?? [];
  const day = isoDay ?? /\b\d\d?\b/.exec(date)?.[0];
  const word = date.match(/[a-z]{3,}/g)?.at(-1);
  const month = isoMonth ? Number(isoMonth) - 1 : word ? monthOf(word) : undefined;
  if (!clock || !year || !day || month === undefined) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour);
  return Date.UTC(Number(year), month, Number(day), hours, Number(minute));
}

function lastAttempt(parts: [Part, ...Part[]]): Submission {
  const times = [...new Set(parts.map(({ time }) => time))];
  const moments = new Map(times.map((time) => [time, times.length > 1 ? momentOf(time) : 0]));
  const unread = times.find((time) => moments.get(time) === undefined);
  const last = times
    .sort((one, other) => (moments.get(one) ?? 0) - (moments.get(other) ?? 0))
    .at(-1);
  const latest = parts.filter(({ time }) => time === last);
  const [{ key: id, name, assignment, itemName } = parts[0]] = latest;
  return {
    student: {
      id,
      name,
      origin: 'brightspace',
      upload: `${assignment} ${last}`,
      aliases: [itemName],
    },
    items: latest.map(({ item }) => item),
    notes: unread ? [] : attemptNotes(times.length, last),
    doubt:
      unread &&
      `Of ${times.length} attempts it is unclear which is the last, as "${unread}" cannot be read as a time. Take the others out of the download.`,
    assignment,
  };
}

export const brightspace: DownloadLayout = async (items) => {
  const { groups, rest } = sortOut(items, (item): Part | undefined => {
    const [, key, assignment = '', name = '', time = '', fileName] = NAME.exec(item.name) ?? [];
    if (!key || (item.kind === 'file' && !fileName)) return undefined;
    const own = { ...item, name: fileName ?? '' };
    return { key, assignment, name, time, item: own, itemName: item.name };
  });
  // A group's attempts may each name their sender after the group.
  const owner = ({ name }: Part): string | undefined => name.split(' - ')[0];
  const isOneOwner = (parts: [Part, ...Part[]]): boolean =>
    parts.every(
      (part) => owner(part) === owner(parts[0]) && part.assignment === parts[0].assignment,
    );
  const others = groups.filter((parts) => !isOneOwner(parts)).flat();
  return {
    submissions: groups.filter(isOneOwner).map(lastAttempt),
    rest: [...rest, ...others.map(({ item, itemName }) => ({ ...item, name: itemName }))],
  };
};
