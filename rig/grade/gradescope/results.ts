import { printable } from '../../common/text.ts';
import { isHidden, withoutHidden } from '../../judge/hidden.ts';
import { pointsOf } from '../../judge/marks/points.ts';
import type { Loss, Result } from '../../judge/result.ts';
import type { Profile } from '../../profile/profile.ts';
import { VERDICT_WORDS } from '../../report/figures.ts';
import { mistakeParagraphs } from '../record/feedback.ts';
import { fullMarks, rounded, scoreOf } from '../score.ts';

interface Test {
  name: string;
  output: string;
  status?: 'passed' | 'failed';
  score?: number;
  max_score?: number;
  /** Gradescope hides the total from a student while any test is hidden. */
  visibility?: 'after_published';
}

/** Gradescope's results.json. */
export interface GradescopeResults {
  /** Gradescope takes no result without one, unless every test has its own. */
  score: number;
  output: string;
  /** The default would read a sketch's own text as HTML. */
  output_format: 'text';
  tests: Test[];
}

const asOutput = (lines: string[]): Pick<GradescopeResults, 'output' | 'output_format'> => ({
  output: lines.map(printable).join('\n'),
  output_format: 'text',
});

/** For an upload that holds no single sketch, which the student can put right at once. */
export function refusedResults(reason: string, profile: Profile): GradescopeResults {
  const text = asOutput([reason, 'Upload your sketch again: its .ino file, and any other tabs.']);
  const name = 'The upload holds one sketch';
  const test = { name, output: text.output, score: 0, max_score: fullMarks(profile) };
  return { score: 0, ...text, tests: [{ ...test, status: 'failed' }] };
}

function verdictLines(result: Result, costs: Loss[] = []): string[] {
  const paragraphs = mistakeParagraphs(result, costs).filter(({ length }) => length > 0);
  return [
    `${VERDICT_WORDS[result.verdict]}. ${result.summary}`,
    ...paragraphs.flatMap((paragraph) => ['', ...paragraph]),
  ];
}

/**
 * Gradescope's total is fixed, so the points of a skipped group are spread over the others. A run
 * that settles no mark gets a 0 that says so, and no test has a score.
 *
 * Where checks are hidden, `shown` is the same run judged without them. All that a student sees at
 * once comes from it, so that no cause or blocked check gives them away.
 */
export function resultsOf(
  result: Result,
  profile: Profile,
  notes: string[],
  shown?: Result,
): GradescopeResults {
  const { mark, outOf, losses = [] } = scoreOf(result, profile);
  const scaled = (points: number): number => rounded((points * fullMarks(profile)) / outOf);
  const later = shown && ({ visibility: 'after_published' } as const);
  const seen = shown && withoutHidden(shown, profile);
  const seenPoints = pointsOf(seen?.checks ?? [], profile);
  const tests = pointsOf(result.checks, profile).map((points): Test => {
    const twin = seenPoints.find(({ check }) => check.id === points.check.id);
    const { id, title, status, message } = (twin ?? points).check;
    const earned = twin ? (twin.earned > 0 ? points.outOf : 0) : points.earned;
    const isPlain = status === 'pass' || status === 'fail';
    return {
      name: printable(`${id}: ${title}${isPlain ? '' : ` (${status})`}`),
      output: printable(message),
      ...(status !== 'skipped' && { status: status === 'pass' ? 'passed' : 'failed' }),
      ...(mark !== undefined && { score: scaled(earned), max_score: scaled(points.outOf) }),
      ...(isHidden(points.check, profile) && later),
    };
  });
  const beyond =
    mark === undefined
      ? 0
      : rounded(scaled(mark) - tests.reduce((sum, { score = 0 }) => sum + score, 0));
  if (losses.length > 0 && Math.abs(beyond) > 0.005 * tests.length) {
    const output = 'What the mistakes cost beyond the points of their checks.';
    tests.push({
      name: 'Caps, deductions and rounding',
      output,
      score: beyond,
      max_score: 0,
      ...later,
    });
  }
  const costs = losses.map((loss) => ({ ...loss, points: scaled(loss.points) }));
  if (later) {
    const { output } = asOutput(verdictLines(result, costs));
    tests.push({ name: 'With the hidden checks', output, ...later });
  }
  const lines = [
    ...(mark === undefined
      ? ['No mark yet: this 0 only holds its place. Ask your grader to look at this submission.']
      : []),
    ...(seen
      ? [...verdictLines(seen), '', 'More checks count, and are shown once grades are published.']
      : verdictLines(result, costs)),
    ...new Set([...notes, ...(seen ?? result).notes]),
  ];
  return { score: mark === undefined ? 0 : scaled(mark), ...asOutput(lines), tests };
}
