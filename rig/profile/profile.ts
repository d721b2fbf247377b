import { type Board, loadBoard } from './board.ts';
import type { LabFields, ProfileDocument } from './schema.ts';
import { type Signal, toSignal } from './signal.ts';

export type InUs<Durations> = {
  [Key in keyof Durations as `${Key & string}Us`]: Durations[Key];
};

/** The fields that a profile has in another form than they are written in. */
type Converted = 'format' | 'board' | 'libraries' | 'signals' | 'tolerance' | 'nonblocking';

/**
 * One lab, as plain data. Its paths are absolute, and `assignment` and `starter` have no part in a
 * run, nor in `document`.
 */
export interface Profile extends Omit<LabFields, Converted> {
  title: string;
  board: Board;
  /** The paths of the instructor's Arduino libraries. */
  libraries: string[];
  signals: Signal[];
  tolerance: { fixedUs: number; percent: number; lineUs?: number };
  nonblocking?: InUs<NonNullable<LabFields['nonblocking']>>;
  /** What a game's player goes by, each under the words for a change of it: `other lines`. */
  playedBy?: Record<string, unknown>;
  /** What `--profile` takes to load it again: a built-in name or a file's path. */
  source: string;
  /** The profile as written, with `extends` applied. A trace stores this. */
  document: ProfileDocument;
  /** The keys that name checks, and that the file itself wrote: an inherited one may name nothing. */
  ownKeys: { field: string; key: string; place: string }[];
  /** It belongs to a stored trace or class. What a newer rig refuses, and an older one took, is only warned of. */
  isStored?: boolean;
  /** Plays that share this are trials of one sketch, and share one loading of the lab's specs. */
  trials?: string;
}

export function inUs<Durations extends object>(durations: Durations): InUs<Durations> {
  const entries = Object.entries(durations).map(([key, us]) => [`${key}Us`, us]);
  return Object.fromEntries(entries) as InUs<Durations>;
}

export function toProfile(fields: LabFields, document: ProfileDocument, source: string): Profile {
  const board = loadBoard(fields.board);
  const { fixed, percent, line } = fields.tolerance;
  const ruling = Object.entries(document).filter(([key]) => !/^(assignment|starter)$/.test(key));
  return {
    ...fields,
    title: fields.title ?? fields.name,
    board,
    libraries: [fields.libraries].flat(),
    signals: Object.entries(fields.signals ?? {}).map(([name, each]) =>
      toSignal(name, each, board),
    ),
    tolerance: { fixedUs: fixed, percent, lineUs: line },
    nonblocking: fields.nonblocking && inUs(fields.nonblocking),
    source,
    document: Object.fromEntries(ruling) as ProfileDocument,
    ownKeys: [],
  };
}

/** How far a time may lie from its nominal value. */
export function toleranceUs(profile: Profile, nominalUs: number, involvesLine: boolean): number {
  const { fixedUs, percent, lineUs } = profile.tolerance;
  return involvesLine && lineUs !== undefined ? lineUs : fixedUs + (nominalUs * percent) / 100;
}
