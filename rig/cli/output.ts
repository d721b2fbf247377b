import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import { EXIT_CODES, type Result } from '../judge/result.ts';
import { stepSummary } from '../report/step-summary.ts';
import { formatResult } from '../report/terminal.ts';
import type { Trace } from '../trace/trace.ts';

/** A new folder under runs/, named so that it sorts by time on any system. */
export function newRunFolder(): string {
  const time = new Date().toISOString().replace(/[:.]/g, '-').replace('T', '_').slice(0, -1);
  return join('runs', `${time}_${process.pid}`);
}

export function appendStepSummary(markdown: string): void {
  try {
    const file = process.env.GITHUB_STEP_SUMMARY;
    if (file) appendFileSync(file, markdown);
  } catch (error) {
    console.error(`The step summary could not be written: ${printable(messageOf(error))}`);
  }
}

/** Shows a result to the person or the CI job, and sets the exit code. */
export function printResult(
  result: Result,
  trace: Trace,
  outDir?: string,
  verbose?: boolean,
): void {
  const { stdout, env } = process;
  const colour = stdout.isTTY && !env.NO_COLOR && env.TERM !== 'dumb';
  stdout.write(formatResult(result, trace, { colour, verbose, columns: stdout.columns || 100 }));
  const report = outDir === undefined ? undefined : join(outDir, 'report.html');
  if (report && existsSync(report)) console.log(`Report: ${printable(report)}`);
  appendStepSummary(stepSummary(result));
  process.exitCode = EXIT_CODES[result.verdict];
}

/** One line that is rewritten on a terminal. In a log, each step gets a line if `inLogs`. */
export function progressLine(inLogs: boolean): { show: (text: string) => void; clear: () => void } {
  const { stderr } = process;
  const rewrite = (text: string): void => {
    if (stderr.isTTY)
      stderr.write(`\r\x1b[K${printable(text).slice(0, (stderr.columns || 80) - 1)}`);
  };
  return {
    show: (text) => (inLogs && !stderr.isTTY ? console.error(printable(text)) : rewrite(text)),
    clear: () => rewrite(''),
  };
}
