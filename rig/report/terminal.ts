import { counted, listed } from '../common/text.ts';
import {
  type Check,
  groupOf,
  type Loss,
  type Result,
  type Status,
  type Verdict,
} from '../judge/result.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';
import { buildErrors } from './diagnostics.ts';
import { diagram } from './diagram.ts';
import {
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
import { costText, fixedBuildText, lossDetails } from './losses.ts';
import { signalsOf } from './signals.ts';

export interface TerminalOptions {
  colour: boolean;
  columns: number;
  /** Lists every check, and not only the mistakes. */
  verbose?: boolean;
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
const LONGEST_CODE = 200;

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

function printDiagram(out: Printer, check: Check | undefined, result: Result, trace: Trace): void {
  const measurement = check && decisive(check);
  if (check && groupOf(check) === 'build') {
    for (const error of buildErrors(trace, MOST_BUILD_ERRORS)) out.paragraph(INDENT, error, 'dim');
  }
  if (measurement && !check.bench) {
    out.gap();
    const rows = diagram(measurement, signalsOf(result, trace), out.columns - INDENT.length);
    for (const row of rows) out.line(INDENT + row);
  }
  out.gap();
}

function printProblem(out: Printer, check: Check, result: Result, trace: Trace): void {
  const { status, id, title } = check;
  out.gap();
  out.paragraph(`${SYMBOLS[status]} `, `${status.toUpperCase()} ${id}: ${title}`, status);
  out.paragraph(INDENT, check.message);
  printDiagram(out, check, result, trace);
}

/** A cause's own advice is also read where there are no flags. */
const WITH_FLAGS: Record<string, string> = {
  'unsupported-library':
    'Supply libraries with --libraries FOLDER, or test on a board with --port.',
  'other-game': 'To test it as that game, give its name to --profile.',
};

type Mistake = Omit<Loss, 'points'> & { heading: string };

/** Where the mark is hidden or open, the causes stand for the mistakes, with no cost. */
function mistakesOf({ mark, causes }: Result): Mistake[] {
  const losses = mark?.losses ?? [];
  const alternatives = causes.filter(({ isAlternative }) => isAlternative ?? losses.length === 0);
  return [
    ...losses.map((loss) => ({ ...loss, heading: `${loss.title} (${costText(loss)})` })),
    ...alternatives.map((cause) => ({
      ...cause,
      cause: cause.id,
      heading: cause.isAlternative ? `Also possible: ${cause.title}` : cause.title,
    })),
  ];
}

function printMistake(out: Printer, mistake: Mistake, result: Result, trace: Trace): void {
  const status = result.verdict === 'fail' ? 'fail' : 'inconclusive';
  const own = withStatus(result.checks, 'fail', 'inconclusive').filter(({ id }) =>
    mistake.checks.includes(id),
  );
  const { file = '', line = 0 } = mistake.source?.[0] ?? {};
  const events = eventsOf(trace.events, 'source-run')[0]?.events ?? trace.events;
  const code = new Map(Object.entries(eventsOf(events, 'source')[0]?.files ?? {}))
    .get(file)
    ?.split('\n')[line - 1];
  out.gap();
  out.paragraph(`${SYMBOLS[status]} `, mistake.heading, status);
  for (const text of lossDetails(mistake, result.checks)) out.paragraph(INDENT, text);
  out.paragraph(INDENT, WITH_FLAGS[mistake.cause ?? ''] ?? '');
  if (code) out.paragraph(INDENT, `${line} | ${code.trim().slice(0, LONGEST_CODE)}`, 'bold');
  if (own.some(({ id }) => !mistake.title.startsWith(id)))
    out.paragraph(INDENT, `Checks: ${named(own)}`, 'dim');
  printDiagram(out, own.find((check) => decisive(check)) ?? own[0], result, trace);
}

function printPasses(out: Printer, { checks }: Result, verbose: boolean): void {
  const passes = withStatus(checks, 'pass');
  const lead = `${SYMBOLS.pass} `;
  if (verbose) {
    for (const check of passes) {
      out.paragraph(lead, `${check.id}: ${check.title}`, 'pass');
      out.paragraph(INDENT, checkFigures(check) ?? '', 'dim');
    }
  } else if (passes.length > 0) {
    const counts = groupedBy(checks, groupOf).flatMap(([group, all]) => {
      const { length } = withStatus(all, 'pass');
      return length > 0 ? `${group} ${length}/${all.length}` : [];
    });
    out.paragraph(lead, `Passed: ${counts.join(', ')}`, 'pass');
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

/** A board is not credited, unsaid, with what its source did on the virtual bench. */
function printPlaces(out: Printer, checks: Check[]): void {
  const made = checks.filter(({ status }) => status !== 'skipped');
  const onSource = made.filter(({ bench }) => bench === 'virtual');
  if (onSource.length === 0) return;
  const onBoard = made.filter((check) => !onSource.includes(check));
  for (const [place, those] of [
    ['board', onBoard],
    ['source', onSource],
  ] as const) {
    const groups = groupedBy(those, groupOf).flatMap(([group, some]) =>
      some.length === checks.filter((check) => groupOf(check) === group).length ||
      some.length > MOST_IDS
        ? group
        : some.map(({ id }) => id),
    );
    const which = groups.length > 0 ? `: ${groups.join(', ')}` : '';
    out.paragraph('', `${counted(those.length, 'check')} ran on the ${place}${which}.`);
  }
}

/** The whole result for a terminal, with the verdict last, where the eye lands. */
export function formatResult(result: Result, trace: Trace, options: TerminalOptions): string {
  const { verdict, checks } = result;
  const problems = problemsOf(result);
  const others = checks.filter((check) => !problems.includes(check));
  const [out, mistakes, verbose] = [
    new Printer(options),
    mistakesOf(result),
    options.verbose ?? false,
  ];
  out.paragraph('', subject(result).join(', '), 'bold');
  out.gap();
  printPasses(out, result, verbose);
  for (const mistake of mistakes) printMistake(out, mistake, result, trace);
  const isTold = ({ id, message }: Check): boolean =>
    mistakes.some((each) => each.checks.includes(id) && (!verbose || each.evidence === message));
  for (const check of problems) if (!isTold(check)) printProblem(out, check, result, trace);
  const untold = others.filter((check) => !isTold(check));
  printFolded(out, untold, 'inconclusive', () => 'Undecided for lack of evidence');
  printFolded(out, untold, 'blocked', ({ blockedBy }) => `Blocked by ${blockedBy}`);
  out.gap();
  for (const note of result.notes) out.paragraph('Note: ', note);
  if (result.fixedBuild) out.paragraph('Note: ', fixedBuildText(result.fixedBuild));
  out.gap();
  const skipped = withStatus(checks, 'skipped');
  for (const { id, message } of verbose || verdict === 'inconclusive' ? skipped : []) {
    out.paragraph(`${SYMBOLS.skipped} `, `Skipped ${id}: ${message}`, 'skipped');
  }
  if (!verbose && verdict !== 'inconclusive')
    printFolded(out, skipped, 'skipped', () => 'Skipped (--verbose says why)');
  out.gap();
  printPlaces(out, checks);
  if (checks.some(({ status }) => status !== 'pass')) out.paragraph('Checks: ', tally(checks));
  const { mark, outOf, undecided } = result.mark ?? {};
  if (mark !== undefined) out.paragraph('Mark: ', `${mark}/${outOf}`, 'bold');
  else if (undecided && verdict === 'fail') out.paragraph('No mark: ', undecided);
  out.paragraph('', `${verdict.toUpperCase()}: ${result.summary}`, verdict);
  return `${out.lines.join('\n')}\n`;
}
