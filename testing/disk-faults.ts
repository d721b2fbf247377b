// Loaded with `--import` into each thread of a command, to break it at one change to a folder.
// DISK_FAULT holds a `DiskFault` as JSON.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';

export interface DiskFault {
  folder: string;
  /** A file that grows by a byte with each change, which counts them across threads. */
  counter: string;
  /** The change to break, from 1. */
  at: number;
  /** `once` fails that change, and `full` fails every write from there on. */
  kind: 'kill' | 'once' | 'full';
}

const WRITES = ['writeFile', 'appendFile', 'copyFile', 'cp', 'mkdir'];
const CHANGES = [...WRITES, 'rename', 'rm'];

const fault = JSON.parse(process.env.DISK_FAULT ?? '') as DiskFault;
const { writeFileSync, openSync, writeSync, fstatSync } = fs;
const counter = openSync(fault.counter, 'a');

function breakIfDue(name: string, [first, second]: unknown[]): void {
  const target = ['copyFile', 'cp'].includes(name) ? second : first;
  if (typeof target !== 'string' || !resolve(target).startsWith(fault.folder)) return;
  writeSync(counter, '.');
  const count = fstatSync(counter).size;
  const isDue =
    fault.kind === 'full' ? count >= fault.at && WRITES.includes(name) : count === fault.at;
  if (!isDue) return;
  // Neither a kill nor a full disk waits for the end of a write.
  if (name === 'writeFile' && fs.existsSync(resolve(target, '..')))
    writeFileSync(target, Buffer.from(second as string).subarray(0, 40));
  if (fault.kind === 'kill') process.kill(process.pid, 'SIGKILL');
  throw Object.assign(new Error(`ENOSPC: no space left on device, ${name} '${target}'`), {
    code: 'ENOSPC',
  });
}

type Functions = Record<string, (...args: unknown[]) => unknown>;
const [blocking, promised] = [fs, fs.promises] as unknown as [Functions, Functions];
for (const name of CHANGES) {
  const [now, later] = [blocking[`${name}Sync`], promised[name]];
  blocking[`${name}Sync`] = (...args) => {
    breakIfDue(name, args);
    return now?.(...args);
  };
  promised[name] = async (...args) => {
    breakIfDue(name, args);
    return later?.(...args);
  };
}
syncBuiltinESMExports();
