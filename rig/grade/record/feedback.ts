import { printable } from '../../common/text.ts';
import type { Loss, Result } from '../../judge/result.ts';
import { problemsOf, VERDICT_WORDS } from '../../report/figures.ts';
import { costText, lossDetails } from '../../report/losses.ts';
import type { MarkFile } from './schema.ts';
import { finalMark, markText, nameAndId, remarksOn, type Standing } from './standing.ts';

function markLines(marks: MarkFile): string[] {
  const { override } = marks;
  const final = finalMark(marks);
  if (override) return [`Mark: ${markText(final)}, set by a grader: ${override.reason}`];
  if (!final) return ['No mark yet: a grader will look at this.'];
  return [`Mark: ${markText(final)}`];
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

/** Each mistake once. With no mark there are no costs, and the causes and checks speak for themselves. */
export function mistakeParagraphs(result: Result, losses: Loss[] = []): string[][] {
  const { causes, checks } = result;
  if (losses.length > 0)
    return losses.map((loss) => [
      `${costText(loss)}: ${loss.title}`,
      ...indented(lossDetails(loss, checks)),
    ]);
  const others = problemsOf(result).filter(({ id }) =>
    causes.every((cause) => !cause.checks.includes(id)),
  );
  return [
    ...causes.map((cause) => [cause.title, ...indented(lossDetails(cause, checks))]),
    others.map(({ id, message }) => `- ${id}: ${message}`),
  ];
}

/** A short text for the student, to paste into an LMS's comment box. */
export function feedback(marks: Standing, result: Result): string {
  const { student, team } = marks;
  const paragraphs = [
    [`${result.profile.title}: ${nameAndId(student)}${team ? `, in ${team}` : ''}`],
    markLines(marks),
    [`${VERDICT_WORDS[result.verdict]}. ${result.summary}`],
    ...mistakeParagraphs(result, marks.outcome?.score.losses),
    remarksOn(marks),
    marks.outcome?.ran
      ? [
          `Tested with the ${result.plan} plan and seed ${result.seed}; report.html has the details.`,
        ]
      : [],
  ];
  const filled = paragraphs.filter(({ length }) => length > 0);
  return `${filled.map((lines) => lines.map(printable).join('\n')).join('\n\n')}\n`;
}
