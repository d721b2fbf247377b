// What came with a sketch and is no part of it, and how Download puts the two together again.
import { posix } from 'node:path';
import { chooseSketch } from '../../upload/choose-sketch.ts';
import { mayBeSketch } from '../../upload/doubts.ts';
import { folderInMemory } from '../../upload/item.ts';
import { decode, isSourceFile } from '../../upload/source-text.ts';
import { unpack } from '../../upload/unpack.ts';
import { zipOf } from '../../upload/zip.ts';
import { sketchIn, type Work } from '../work.ts';

/** By path: from the sketch's folder after `INSIDE`, and else from the folder that holds that one. */
export type Others = Map<string, Buffer>;
export const INSIDE = './';
/** Before the path of a tab whose bytes are not just its text in UTF-8. */
export const AS_GIVEN = '/';

type Entry = [path: string, content: Buffer];

/** Whether a grader would find this work in these files, and nothing else. */
async function holdsOnly(work: Work, entries: Entry[]): Promise<boolean> {
  const [found, own] = await Promise.allSettled([
    unpack([folderInMemory('', entries)]).then(chooseSketch),
    sketchIn(work),
  ]);
  if (own.status === 'rejected') return true;
  if (found.status === 'rejected' || found.value.files.size !== own.value.files.size) return false;
  const { files } = found.value;
  return [...own.value.files].every(
    ([path, content]) => decode(files.get(path) ?? Buffer.of(0)) === decode(content),
  );
}

/**
 * One file as itself, and several as a zip. After an edit, an old copy can make it unclear which
 * sketch is meant; all that might then goes into a folder that the finder passes over.
 */
export async function packed(
  work: Work,
  others: Others = new Map(),
): Promise<{ name: string; content: Buffer; movedTo?: string }> {
  const { name, files } = work;
  const own = Object.entries(files).map(([path, text]): Entry => {
    const given = others.get(AS_GIVEN + path);
    return [`${name}/${path}`, given && decode(given) === text ? given : Buffer.from(text)];
  });
  const rest = [...others].flatMap(([path, content]): Entry[] => {
    if (path.startsWith(AS_GIVEN)) return [];
    return [[path.startsWith(INSIDE) ? `${name}/${path.slice(INSIDE.length)}` : path, content]];
  });
  const [[path = ''], [only]] = [Object.keys(files), own];
  if (only && own.length + rest.length === 1 && !path.includes('/'))
    return { name: path, content: only[1] };

  const isClash = ([each]: Entry): boolean => own.some(([taken]) => taken === each);
  if (rest.length === 0 || (!rest.some(isClash) && (await holdsOnly(work, [...own, ...rest]))))
    return { name: `${name}.zip`, content: await zipOf([...own, ...rest]) };
  const movedTo = `${name}/old`;
  const moved = rest.map(([each, content]): Entry => {
    // The finder doubts such a file in any folder, by its ending.
    if (mayBeSketch(each, content)) return [`${movedTo}/${each}.old`, content];
    return [
      isSourceFile(posix.basename(each)) || isClash([each, content]) ? `${movedTo}/${each}` : each,
      content,
    ];
  });
  return { name: `${name}.zip`, content: await zipOf([...own, ...moved]), movedTo };
}
