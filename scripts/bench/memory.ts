import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export interface Process {
  pid: number;
  megabytes: number;
  cpuSeconds: number;
}

/** A process and all that it has started. */
export async function processTree(root: number | undefined): Promise<Process[]> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=,time=']);
  const rows = stdout.split('\n').map((line) => {
    const [pid, parent, kB, time = ''] = line.trim().split(/\s+/);
    const cpuSeconds = time.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
    return { pid: Number(pid), parent: Number(parent), megabytes: Number(kB) / 1024, cpuSeconds };
  });
  const from = (pid?: number): Process[] =>
    rows.flatMap((row) => (row.pid === pid ? [row] : row.parent === pid ? from(row.pid) : []));
  return from(root);
}

/** The resident memory of a process and all that it has started. */
export async function treeMegabytes(root: number | undefined): Promise<number> {
  return (await processTree(root)).reduce((sum, { megabytes }) => sum + megabytes, 0);
}
