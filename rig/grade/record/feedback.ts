import { counted, listed, printable } from '../../common/text.ts';
import { groupOf, type Result } from '../../judge/result.ts';
import { VERDICT_WORDS, withStatus } from '../../report/figures.ts';
import type { MarkFile, Member } from './schema.ts';
import { finalMark, markText, nameAndId, remarksOn } from './standing.ts';

function markLines(marks: MarkFile): string[] {
  const { override, outcome } = marks;
  const final = finalMark(marks);
  if (override) return [`Mark: ${markText(final)}, set by a grader: ${override.reason}`];
  if (!final) return ['No mark yet: a grader will look at this.'];
  const groups = outcome?.score.groups.filter(({ outOf }) => outOf > 0) ?? [];
  return [
    `Mark: ${markText(final)}`,
    groups.map(({ group, earned, outOf }) => `${group} ${earned}/${outOf}`).join(', '),
  ];
}

function blockedLines({ checks }: Result): string[] {
  const blocked = withStatus(checks, 'blocked');
  return [...new Set(blocked.map(({ blockedBy }) => blockedBy))].map((blocker) => {
    const behind = blocked.filter(({ blockedBy }) => blockedBy === blocker);
    const which = `${counted(behind.length, 'check')} in ${listed([...new Set(behind.map(groupOf))])}`;
    return `- No points for ${which}: not tested, because ${blocker} failed.`;
  });
}

/** A short text for the student, to paste into an LMS's comment box. */
export function feedback(student: Member, marks: MarkFile, result: Result): string {
  const [cause] = result.causes;
  const problems = withStatus(result.checks, 'fail', 'inconclusive');
  const paragraphs = [
    [`${result.profile.title}: ${nameAndId(student)}`],
    markLines(marks),
    [`${VERDICT_WORDS[result.verdict]}. ${result.summary}`],
    cause ? [`Likeliest cause: ${cause.title}`, cause.advice] : [],
    [...problems.map(({ id, message }) => `- ${id}: ${message}`), ...blockedLines(result)],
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
