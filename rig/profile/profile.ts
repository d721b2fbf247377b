import { type Board, loadBoard } from './board.ts';
import type { LabFields, ProfileDocument } from './schema.ts';
import { type Scheme, schemeOf } from './scheme.ts';
import { type Signal, toSignal } from './signal.ts';

export type InUs<Durations> = {
  [Key in keyof Durations as `${Key & string}Us`]: Durations[Key];
};

/** One lab, as plain data. */
export interface Profile extends Scheme {
  name: string;
  title: string;
  board: Board;
  /** The reference sketch's path. */
  sketch?: string;
  /** The paths of what the students' page hands out. They have no part in a run, nor in `document`. */
  assignment?: string;
  starter?: string;
  /** The paths of the lab's own spec files. */
  specs: string[];
  /** The paths of the instructor's Arduino libraries. */
  libraries: string[];
  signals: Signal[];
  console?: NonNullable<LabFields['console']>;
  tolerance: { fixedUs: number; percent: number; lineUs?: number };
  nonblocking?: InUs<NonNullable<LabFields['nonblocking']>>;
  latePenalty?: LabFields['latePenalty'];
  hidden?: string[];
  byHand?: Record<string, number>;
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
    name: fields.name,
    title: fields.title ?? fields.name,
    board,
    sketch: fields.sketch,
    assignment: fields.assignment,
    starter: fields.starter,
    specs: fields.specs,
    libraries: [fields.libraries].flat(),
    signals: Object.entries(fields.signals ?? {}).map(([name, each]) =>
      toSignal(name, each, board),
    ),
    console: fields.console,
    tolerance: { fixedUs: fixed, percent, lineUs: line },
    nonblocking: fields.nonblocking && inUs(fields.nonblocking),
    latePenalty: fields.latePenalty,
    hidden: fields.hidden,
    byHand: fields.byHand,
    ...schemeOf(fields),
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

/** Those of `--libraries` come before the profile's own. */
export function withLibraries<Lab extends Profile>(profile: Lab, paths: string[] = []): Lab {
  return { ...profile, libraries: [...paths, ...profile.libraries] };
}
