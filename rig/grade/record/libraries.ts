import { InputError } from '../../common/errors.ts';
import { librariesFor } from '../../simulator/libraries/gather.ts';
import type { Shelved } from '../../simulator/libraries/shelf.ts';
import { decode } from '../../upload/source-text.ts';
import type { EventOf } from '../../trace/events.ts';
import { digestOf } from '../digest.ts';
import type { ChosenSketch } from '../../upload/sketch-files.ts';
import type { MarkFile } from './schema.ts';

/** Changes when a library that this sketch may include does, and when one comes or goes. */
export async function offeredDigest(
  { files }: ChosenSketch,
  shelved: readonly Shelved[],
): Promise<string | undefined> {
  if (shelved.length === 0) return undefined;
  const texts = Object.fromEntries([...files].map(([path, content]) => [path, decode(content)]));
  try {
    const offered = await librariesFor(texts, shelved);
    return offered.length > 0 ? digestOf(offered.map(({ sha256 }) => sha256)) : undefined;
  } catch (error) {
    // The run meets the same refusal, and reports it.
    if (error instanceof InputError) return digestOf([error.message]);
    throw error;
  }
}

/** What a student's mark keeps of their build. Undefined where no library had a part in it. */
export function libraryFacts(offered?: string, build?: EventOf<'build'>): MarkFile['libraries'] {
  const { libraries: used = [], missingLibraries: missing = [] } = build ?? {};
  const hasAny = offered !== undefined || used.length + missing.length > 0;
  return hasAny ? { offered, used, missing } : undefined;
}
