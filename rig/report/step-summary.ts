import type { Cause, Check, Result } from '../judge/result.ts';
import {
  causeLead,
  checkFigures,
  problemsOf,
  subject,
  SYMBOLS,
  tally,
  VERDICT_WORDS,
  withStatus,
} from './figures.ts';
import { logLine } from './log-text.ts';

/** Keeps a summary far below GitHub's 1 MiB, past which it shows nothing. */
const LONGEST_TEXT = 1000;
const WORD_JOINER = '&#8288;';

/**
 * Untrusted text on one line. GitHub finds mentions, addresses and emoji after it has read the
 * escapes, so those are broken with an invisible character instead.
 */
function text(untrusted: string): string {
  const cut = untrusted.length > LONGEST_TEXT ? `${untrusted.slice(0, LONGEST_TEXT)}…` : untrusted;
  return logLine(cut.replaceAll('\n', ' ').trim())
    .replace(/[\\`*_~[\]<>|&#$]|^[-+=]|(?<=^\d+)[.)](?= |$)/g, '\\$&')
    .replace(/@|#(?=\d)|:(?=[^\s\d])|www(?=\.)/gi, `$&${WORD_JOINER}`);
}

function table(checks: Check[]): string {
  const rows = checks.map((check) => [
    `${SYMBOLS[check.status]} ${check.status}`,
    text(check.id),
    text(check.status === 'pass' ? check.title : check.message),
    checkFigures(check) ?? '',
  ]);
  return [['Status', 'Check', 'Finding', 'Measured'], Array(4).fill('---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function cause({ title, evidence, advice }: Cause, rank: number): string {
  return [`**${causeLead(rank)}:** ${text(title)}`, text(evidence), text(advice)].join('<br>');
}

/** GitHub Markdown, to append to the file that `GITHUB_STEP_SUMMARY` names. */
export function stepSummary(result: Result): string {
  const { verdict, checks } = result;
  const problems = problemsOf(result);
  const skipped = withStatus(checks, 'skipped');
  const others = checks.filter((check) => !problems.includes(check));
  const blocks = [
    `## ${SYMBOLS[verdict]} ${VERDICT_WORDS[verdict]}: ${text(subject(result).join(', '))}`,
    text(result.summary),
    `**Checks:** ${tally(checks)}`,
    skipped.length > 0 && `**Skipped:** ${text(skipped.map(({ id }) => id).join(', '))}`,
    ...result.causes.map(cause),
    problems.length > 0 && table(problems),
    ...result.notes.map((note) => `**Note:** ${text(note)}`),
    others.length > 0 &&
      `<details><summary>${tally(others)}</summary>\n\n${table(others)}\n\n</details>`,
    'To repeat the run:',
    `    ${logLine(result.command)}`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n\n`;
}
