// How a mark adds up, in the words that the terminal, the feedback and Gradescope share.
import { counted, printable } from '../common/text.ts';
import type { Check, Loss, Result, SourceLine } from '../judge/result.ts';
import type { RepairEdit } from '../trace/repair.ts';

const MOST_EDITS = 4;
const LONGEST_CODE = 200;

/** `sketch.ino:12, 40`. */
export function sourceText(source: SourceLine[]): string {
  return source
    .map(({ file, line }, at) => (file === source[at - 1]?.file ? line : `${file}:${line}`))
    .join(', ');
}

function editText({ line, before, after }: RepairEdit): string {
  const [old, fresh] = [before, after].map((text) =>
    printable(text.trim().replace(/\s*\n\s*/g, ' ')).slice(0, LONGEST_CODE),
  );
  if (fresh === '') return `Line ${line}, \`${old}\`, goes.`;
  const added =
    after.includes('\n') &&
    after.endsWith(`\n${before}`) &&
    fresh?.slice(0, -(old?.length ?? 0)).trim();
  return added ? `Before line ${line} comes \`${added}\`` : `Line ${line} becomes \`${fresh}\``;
}

export const editTexts = (repair: Loss['repair']): string[] =>
  repair?.edits.slice(0, MOST_EDITS).map(editText) ?? [];

export const fixedBuildText = ({ lines, mark, outOf }: NonNullable<Result['fixedBuild']>): string =>
  printable(
    `With the compiler's own fix at ${sourceText(lines)}, it builds, and would have had ${mark} of ${outOf}.`,
  );

export const costText = ({ points }: Loss): string => (points < 0 ? `+${-points}` : `-${points}`);

/** What was seen, where, and what to do about it. */
export function lossDetails(
  loss: Pick<Loss, 'evidence' | 'advice' | 'source' | 'checks' | 'repair'>,
  checks: Check[],
): string[] {
  const hidden = checks.filter(
    ({ id, status }) => status === 'blocked' && loss.checks.includes(id),
  );
  return [
    loss.evidence,
    loss.source && `Look at ${sourceText(loss.source)}.`,
    loss.advice,
    ...editTexts(loss.repair),
    hidden.length > 0 && `It kept ${counted(hidden.length, 'more check')} from being tested.`,
  ].flatMap((text) => text || []);
}
