// Where the lines of a checked sketch are, now that it has been edited.
import { diffArrays } from 'diff';
import type { SourceLine } from '../../judge/result.ts';
import type { RepairEdit } from '../../trace/repair.ts';
import type { Work } from '../work.ts';

/** Two texts that differ in more lines than this have nothing to do with each other. */
const MOST_CHANGED_LINES = 400;

export interface LineNow extends SourceLine {
  text: string;
  /** Whether it reads as it did, but for its indent. */
  isSame: boolean;
}

/** For each old line, the index of the new one that is it, or that has taken its place. */
function placesOf(old: string[], fresh: string[]): (number | undefined)[] {
  const trimmed = (lines: string[]): string[] => lines.map((line) => line.trim());
  const parts =
    diffArrays(trimmed(old), trimmed(fresh), { maxEditLength: MOST_CHANGED_LINES }) ?? [];
  let at = 0;
  return parts.flatMap(({ added, removed, count }, index) => {
    const start = at;
    if (!removed) at += count;
    if (added) return [];
    const next = parts[index + 1];
    const room = removed ? (next?.added ? next.count : 0) : count;
    return Array.from({ length: count }, (_, n) => (n < room ? start + n : undefined));
  });
}

/** How many lines one would have to write or delete to get from one work to the other. */
export function changedLines(one: Work, other: Work): number | undefined {
  const linesOf = ({ files }: Work): string[] =>
    Object.keys(files)
      .sort()
      .flatMap((path) => files[path]?.split('\n') ?? []);
  const parts = diffArrays(linesOf(one), linesOf(other), { maxEditLength: MOST_CHANGED_LINES });
  const countOf = (side: 'added' | 'removed'): number =>
    (parts ?? []).reduce((sum, part) => sum + (part[side] ? part.count : 0), 0);
  return parts && Math.max(countOf('added'), countOf('removed'));
}

export class Lines {
  readonly #then: Work['files'];
  readonly #now: Work['files'];
  readonly #files = new Map<string, (LineNow | undefined)[]>();

  constructor(then: Work, now: Work) {
    [this.#then, this.#now] = [then.files, now.files];
  }

  /** Undefined for a line that has gone. */
  find({ file, line }: SourceLine): LineNow | undefined {
    if (!this.#files.has(file)) this.#files.set(file, this.#follow(file));
    return this.#files.get(file)?.[line - 1];
  }

  /** Whether an edit that keeps its line, and adds others round it, has been made. */
  hasAdded(edit: RepairEdit): boolean {
    const [now, after] = [this.find(edit), edit.after.split('\n')];
    const at = after.indexOf(edit.before);
    if (!now || at < 0) return false;
    const lines = (this.#now[now.file] ?? '').split('\n');
    return after.every((line, n) => lines[now.line - 1 - at + n] === line);
  }

  /** The files with these edits made, or undefined if one of their lines is not as it was. */
  edited(edits: RepairEdit[]): Work['files'] | undefined {
    const changed = new Map<string, (string | undefined)[]>();
    for (const edit of edits) {
      const now = this.find(edit);
      if (!now?.isSame) return undefined;
      const lines = changed.get(now.file) ?? (this.#now[now.file] ?? '').split('\n');
      lines[now.line - 1] = edit.after === '' ? undefined : edit.after;
      changed.set(now.file, lines);
    }
    const textOf = (lines: (string | undefined)[]): string =>
      lines.filter((line) => line !== undefined).join('\n');
    return Object.fromEntries([...changed].map(([file, lines]) => [file, textOf(lines)]));
  }

  #follow(oldName: string): (LineNow | undefined)[] {
    const added = Object.keys(this.#now).filter((path) => !(path in this.#then));
    const file =
      oldName in this.#now
        ? oldName
        : added.find((path) => this.#now[path] === this.#then[oldName]);
    const [old, fresh] = [this.#then[oldName]?.split('\n'), this.#now[file ?? '']?.split('\n')];
    if (file === undefined || !old || !fresh) return [];
    return placesOf(old, fresh).map((at, index) => {
      const text = fresh[at ?? -1];
      if (at === undefined || text === undefined) return undefined;
      return { file, line: at + 1, text, isSame: text.trim() === old[index]?.trim() };
    });
  }
}
