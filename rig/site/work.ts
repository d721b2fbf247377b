import { chooseSketch } from '../upload/choose-sketch.ts';
import { folderInMemory } from '../upload/item.ts';
import type { ChosenSketch } from '../upload/sketch-files.ts';
import { unpack } from '../upload/unpack.ts';

/** A sketch's folder, as the page edits and keeps it. */
export interface Work {
  name: string;
  /** Texts by their path in the folder. */
  files: Record<string, string>;
  /** Names the other files that came with it, which are kept apart. */
  others?: string;
}

export const isBlank = ({ files }: Work): boolean =>
  !Object.values(files).some((text) => text.trim());

export const isSameWork = (one: Work, other: Work): boolean =>
  one.name === other.name &&
  Object.keys(one.files).length === Object.keys(other.files).length &&
  Object.entries(one.files).every(([path, text]) => other.files[path] === text);

/** What a grader would find in the work, if it were handed in now. */
export async function sketchIn({ name, files }: Work): Promise<ChosenSketch> {
  return chooseSketch(await unpack([folderInMemory(name, Object.entries(files))]));
}
