// A sketch that does not build scores nothing. Its grader should know if a semicolon was all that it lacked.
import type { FixIt } from '../simulator/compiler/fix-its.ts';
import type { EventOf } from '../trace/events.ts';
import type { Files } from './edit.ts';
import type { Trials } from './trials.ts';

const MOST_ROUNDS = 3;

function fixed(files: Files, { file, line, fromColumn, toColumn, text }: FixIt): Files {
  const lines = files[file]?.split('\n') ?? [];
  const bytes = Buffer.from(lines[line - 1] ?? '');
  const fresh =
    bytes.toString('utf8', 0, fromColumn - 1) + text + bytes.toString('utf8', toColumn - 1);
  return line <= lines.length
    ? { ...files, [file]: lines.with(line - 1, fresh).join('\n') }
    : files;
}

/** Nothing unless the compiler's own fixes make the sketch build, and it then has a mark. */
export async function fixedBuildOf(
  handedIn: Files,
  trials: Trials,
): Promise<EventOf<'fixed-build'>[]> {
  const made: FixIt[] = [];
  for (let [files, round] = [handedIn, 0]; round <= MOST_ROUNDS; round++) {
    const { program, fixIts = [] } = await trials.build(files, 'with-fix-its');
    if (program) {
      const { mark, outOf = 0 } = (await trials.examine(files)).result.mark ?? {};
      const lines = [
        ...new Map(made.map(({ file, line }) => [`${file}:${line}`, { file, line }])).values(),
      ];
      return mark === undefined ? [] : [{ type: 'fixed-build', lines, mark, outOf }];
    }
    if (fixIts.length === 0) break;
    made.push(...fixIts);
    files = fixIts.toSorted((a, b) => b.fromColumn - a.fromColumn).reduce(fixed, files);
  }
  return [];
}
