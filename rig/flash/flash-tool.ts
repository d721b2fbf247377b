import { execFile } from 'node:child_process';
import { RigError } from '../common/errors.ts';

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;

export class NotInstalled extends RigError {}

export interface Tool {
  command: string;
  /** What to do if it is not installed. */
  advice: string;
}

export interface ToolRun {
  outcome: 'succeeded' | 'failed' | 'timed out';
  stdout: string;
  stderr: string;
}

/** Runs a program from the PATH, with no shell. */
export function runTool(
  tool: Tool,
  args: string[],
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<ToolRun> {
  const options = {
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
    maxBuffer: MAX_OUTPUT_BYTES,
    signal,
  } as const;
  return new Promise((resolve, reject) => {
    execFile(tool.command, args, options, (error, stdout, stderr) => {
      if (signal?.aborted) reject(signal.reason);
      else if (error?.code === 'ENOENT')
        reject(new NotInstalled(`${tool.command} is not installed. ${tool.advice}`));
      else if (typeof error?.code === 'string')
        reject(new RigError(`Cannot run ${tool.command}: ${error.message}`));
      else
        resolve({
          outcome: !error ? 'succeeded' : error.killed ? 'timed out' : 'failed',
          stdout,
          stderr,
        });
    });
  });
}

/** A tool's output on one line, for a message. */
export function lastWords(output: string, lineCount = 3): string {
  const lines = new Set(output.split('\n').map((line) => line.trim()));
  return [...lines].filter(Boolean).slice(-lineCount).join(' / ');
}
