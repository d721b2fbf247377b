// How a mark adds up, in the words that the terminal, the feedback and Gradescope share.
import { counted } from '../common/text.ts';
import type { Check, Loss, SourceLine } from '../judge/result.ts';

/** `sketch.ino:12, 40`. */
export function sourceText(source: SourceLine[]): string {
  return source
    .map(({ file, line }, at) => (file === source[at - 1]?.file ? line : `${file}:${line}`))
    .join(', ');
}

export const costText = ({ points }: Loss): string => (points < 0 ? `+${-points}` : `-${points}`);

/** What was seen, where, and what to do about it. */
export function lossDetails(
  loss: Pick<Loss, 'evidence' | 'advice' | 'source' | 'checks'>,
  checks: Check[],
): string[] {
  const hidden = checks.filter(
    ({ id, status }) => status === 'blocked' && loss.checks.includes(id),
  );
  return [
    loss.evidence,
    loss.source && `Look at ${sourceText(loss.source)}.`,
    loss.advice,
    hidden.length > 0 && `It kept ${counted(hidden.length, 'more check')} from being tested.`,
  ].flatMap((text) => text || []);
}
