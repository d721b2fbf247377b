import { type Check, groupOf, type Result, type Status, type Verdict } from '../judge/result.ts';
import type { Trace } from '../trace/trace.ts';
import { buildErrors } from './diagnostics.ts';
import { diagram } from './diagram.ts';
import {
  causeLead,
  groupedBy,
  checkFigures,
  problemsOf,
  decisive,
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
const MOST_IDS = 8;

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
  const measurement = decisive(check);
  out.paragraph(INDENT, check.message);
  out.paragraph(INDENT, checkFigures(check) ?? '', 'dim');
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

/** The problems come last, so that they are still on the screen at the end. */
function printChecks(out: Printer, result: Result, trace: Trace): void {
  const listed = [...withStatus(result.checks, 'pass'), ...problemsOf(result)];
  for (const check of listed) {
    const { status, id, title } = check;
    if (status !== 'pass') out.gap();
    const heading = `${status === 'pass' ? '' : `${status.toUpperCase()} `}${id}: ${title}`;
    out.paragraph(`${SYMBOLS[status]} `, heading, status);
    if (status === 'pass') out.paragraph(INDENT, checkFigures(check) ?? '', 'dim');
    else printProblem(out, check, result, trace);
  }
}

/** Checks that were not made, one paragraph for each reason. */
function printUntested(out: Printer, checks: Check[], status: 'blocked' | 'skipped'): void {
  for (const [reason, alike] of groupedBy(withStatus(checks, status), ({ message }) => message)) {
    const ids = alike.map(({ id }) => id);
    const which = ids.length > MOST_IDS ? `${ids.length} checks` : ids.join(', ');
    out.paragraph(`${SYMBOLS[status]} `, `${which} ${status}: ${reason}`, status);
  }
}

/** The whole result for a terminal, with the verdict last, where the eye lands. */
export function formatResult(result: Result, trace: Trace, options: TerminalOptions): string {
  const out = new Printer(options);
  out.paragraph('', subject(result).join(', '), 'bold');
  out.gap();
  printChecks(out, result, trace);
  printUntested(out, result.checks, 'blocked');
  for (const [rank, { title, evidence, advice }] of result.causes.entries()) {
    out.gap();
    out.paragraph('', `${causeLead(rank)}: ${title}`, 'bold');
    out.paragraph(INDENT, `${evidence}\n${advice}`);
  }
  out.gap();
  for (const note of result.notes) out.paragraph('Note: ', note);
  out.gap();
  printUntested(out, result.checks, 'skipped');
  out.gap();
  out.line(`${result.verdict.toUpperCase()} (${tally(result.checks)})`, result.verdict);
  out.paragraph('', result.summary);
  return `${out.lines.join('\n')}\n`;
}
