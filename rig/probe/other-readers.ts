import { readdir, readFile, readlink, realpath } from 'node:fs/promises';
import { printable } from '../common/text.ts';

/** Processes and their files come and go as they are listed, and other users' are closed to this one. */
const EXPECTED = ['ENOENT', 'ESRCH', 'EACCES', 'EPERM'];

function orElse<Value>(fallback: Value): (error: NodeJS.ErrnoException) => Value {
  return (error) => {
    if (!EXPECTED.includes(error.code ?? '')) throw error;
    return fallback;
  };
}

async function describeIfReader(pid: string, device: string): Promise<string[]> {
  const fds = await readdir(`/proc/${pid}/fd`).catch(orElse([]));
  const files = await Promise.all(
    fds.map((fd) => readlink(`/proc/${pid}/fd/${fd}`).catch(orElse(''))),
  );
  // A program that makes a pseudo-terminal may keep both of its ends open, and reads only its own.
  const isMaker = device.startsWith('/dev/pts/') && files.some((file) => file.endsWith('/ptmx'));
  if (isMaker || !files.includes(device)) return [];
  const name = await readFile(`/proc/${pid}/comm`, 'utf8').catch(orElse('a program'));
  return [`${printable(name.trim())} (process ${pid})`];
}

/**
 * The other programs that have a port open. Linux's lock on a port binds only those that ask for it,
 * and each byte goes to whichever reads first.
 */
export async function otherReaders(path: string): Promise<string[]> {
  if (process.platform !== 'linux') return [];
  const device = await realpath(path).catch(orElse(path));
  const pids = (await readdir('/proc').catch(orElse([]))).filter(
    (name) => /^\d+$/.test(name) && Number(name) !== process.pid,
  );
  return (await Promise.all(pids.map((pid) => describeIfReader(pid, device)))).flat();
}
