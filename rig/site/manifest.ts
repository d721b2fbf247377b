// What `site` tells the page and its workers. The bundler writes it into their scripts.
import type { Check } from '../judge/result.ts';
import type { Signal } from '../profile/signal.ts';
import type { Work } from './work.ts';

/** Where the rig's own files, the lab's and a student's lie among a worker's files. */
export const RIG_ROOT = '/rig';
export const LAB_ROOT = '/lab';
export const WORK_ROOT = '/work';

export const LIBRARIES_FILE = 'libraries.json';

/** A large file, gzipped under a name that changes with its content. */
export interface Packed {
  /** From the site's root. */
  path: string;
  bytes: number;
}

export interface Manifest {
  rigVersion: string;
  seed: number;
  lab: {
    name: string;
    title: string;
    board: string;
    /** The page cannot compile for this board, and takes what the IDE exports. */
    takesBinary: boolean;
    supplyVolts: number;
    signals: Signal[];
    console?: { port: string; baud: number };
    /** What `--profile` would take. */
    source: string;
    /** The profile as written, with paths under `LAB_ROOT`. */
    document: object;
  };
  checks: Pick<Check, 'id' | 'title'>[];
  starter?: Work;
  /** By the name under which the rig, or a package, asks for each. */
  packed: Record<string, Packed>;
}

/** What the service worker keeps, by paths from the site's root. */
export interface Shell {
  version: string;
  files: string[];
  packed: string[];
}

/** Sites on one host share its storage, so each keeps to names of its own. */
export const storeName = (root: URL | string, name: string): string =>
  `simon-rig ${new URL(root).pathname} ${name}`;
