import { counted, listed } from '../common/text.ts';
import { type Check, groupOf, type Result, type Status, type Verdict } from '../judge/result.ts';
import type { Trace } from '../trace/trace.ts';
import { buildErrors } from './diagnostics.ts';
import { diagram } from './diagram.ts';
import {
  causeLead,
  checkFigures,
  decisive,
  groupedBy,
  problemsOf,
  subject,
  SYMBOLS,
  tally,
  withStatus,
} from './figures.ts';
import { logLine } from './log-text.ts';
import { signalsOf } from './signals.ts';

export interface TerminalOptions {
  colour: boolean;
  columns: number;
}

type Style = Status | Verdict | 'bold' | 'dim';

const SGR_CODES: Record<Style, string> = {
  pass: '32',
  fail: '1;31',
  inconclusive: '1;33',
  error: '1;35',
  blocked: '2',
  skipped: '2',
  bold: '1',
  dim: '2',
};
const INDENT = '    ';
const MOST_BUILD_ERRORS = 5;
const MOST_IDS = 4;

/** Collects lines. Text is made safe after it is wrapped, since a wrap makes a new line start. */
class Printer {
  readonly lines: string[] = [];
  readonly columns: number;
  readonly #colour: boolean;

  constructor({ colour, columns }: TerminalOptions) {
    this.columns = Math.max(40, columns);
    this.#colour = colour;
  }

  line(text = '', style?: Style): void {
    const safe = logLine(text);
    this.lines.push(style && this.#colour ? `\x1b[${SGR_CODES[style]}m${safe}\x1b[0m` : safe);
  }

  /** Wraps at spaces only, so that a path stays in one piece. */
  paragraph(lead: string, text: string, style?: Style): void {
    const row = new RegExp(`\\S[^\\n]{0,${this.columns - lead.length - 1}}(?=\\s|$)|\\S+`, 'g');
    for (const [index, words] of (text.match(row) ?? []).entries()) {
      this.line((index === 0 ? lead : ' '.repeat(lead.length)) + words.trimEnd(), style);
    }
  }

  gap(): void {
    if (this.lines.at(-1) !== '') this.line();
  }
}

function printProblem(out: Printer, check: Check, result: Result, trace: Trace): void {
  const { status, id, title } = check;
  const measurement = decisive(check);
  out.gap();
  out.paragraph(`${SYMBOLS[status]} `, `${status.toUpperCase()} ${id}: ${title}`, status);
  out.paragraph(INDENT, check.message);
  if (groupOf(check) === 'build') {
    for (const error of buildErrors(trace, MOST_BUILD_ERRORS)) out.paragraph(INDENT, error, 'dim');
  }
  if (measurement && !check.bench) {
    out.gap();
    const rows = diagram(measurement, signalsOf(result, trace), out.columns - INDENT.length);
    for (const row of rows) out.line(INDENT + row);
  }
  out.gap();
}

/** In a run that did not pass, one line for each group leaves the screen to the problems. */
function printPasses(out: Printer, { verdict, checks }: Result): void {
  const passes = withStatus(checks, 'pass');
  const lead = `${SYMBOLS.pass} `;
  if (verdict === 'pass') {
    for (const check of passes) {
      out.paragraph(lead, `${check.id}: ${check.title}`, 'pass');
      out.paragraph(INDENT, checkFigures(check) ?? '', 'dim');
    }
  } else {
    for (const [group, { length }] of groupedBy(passes, groupOf)) {
      out.paragraph(lead, `${group}: ${counted(length, 'check')} passed`, 'pass');
    }
  }
}

function named(checks: Check[]): string {
  if (checks.length <= MOST_IDS) return checks.map(({ id }) => id).join(', ');
  return `${checks.length} checks in ${listed([...new Set(checks.map(groupOf))])}`;
}

/** Checks with nothing to show, one paragraph for each reason. */
function printFolded(
  out: Printer,
  checks: Check[],
  status: Status,
  reasonOf: (check: Check) => string,
): void {
  for (const [reason, alike] of groupedBy(withStatus(checks, status), reasonOf)) {
    out.paragraph(`${SYMBOLS[status]} `, `${reason}: ${named(alike)}`, 'dim');
  }
}

/** The whole result for a terminal, with the verdict last, where the eye lands. */
export function formatResult(result: Result, trace: Trace, options: TerminalOptions): string {
  const { verdict, checks } = result;
  const problems = problemsOf(result);
  const others = checks.filter((check) => !problems.includes(check));
  const out = new Printer(options);
  out.paragraph('', subject(result).join(', '), 'bold');
  out.gap();
  printPasses(out, result);
  for (const check of problems) printProblem(out, check, result, trace);
  printFolded(out, others, 'inconclusive', () => 'Undecided for lack of evidence');
  printFolded(out, others, 'blocked', ({ blockedBy }) => `Blocked by ${blockedBy}`);
  for (const [rank, { title, evidence, advice }] of result.causes.entries()) {
    out.gap();
    out.paragraph('', `${causeLead(rank)}: ${title}`, 'bold');
    out.paragraph(INDENT, `${evidence}\n${advice}`);
  }
  out.gap();
  for (const note of result.notes) out.paragraph('Note: ', note);
  out.gap();
  for (const { id, message } of withStatus(checks, 'skipped')) {
    out.paragraph(`${SYMBOLS.skipped} `, `Skipped ${id}: ${message}`, 'skipped');
  }
  out.gap();
  if (checks.some(({ status }) => status !== 'pass')) out.paragraph('Checks: ', tally(checks));
  out.paragraph('', `${verdict.toUpperCase()}: ${result.summary}`, verdict);
  return `${out.lines.join('\n')}\n`;
}
