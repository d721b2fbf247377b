import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** The resident memory of a process and all that it has started. */
export async function treeMegabytes(root: number | undefined): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const below = (pid?: number): number =>
    rows.reduce(
      (sum, [own, parent, kB = 0]) => sum + (own === pid ? kB : parent === pid ? below(own) : 0),
      0,
    );
  return below(root ?? -1) / 1024;
}
