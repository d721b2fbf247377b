// Which files in a run's `--out` are the rig's own.
import { join } from 'node:path';
import { InputError } from '../common/errors.ts';
import { host } from '../common/host.ts';
import { listed, printable } from '../common/text.ts';

/** How each file of a run starts. result.json is first, since it says that the rest are there. */
const STARTS = {
  'result.json': /"verdict": ?"/,
  'junit.xml': /<testsuites name="simon-rig/,
  'report.html':
    /^<!doctype html>\n<html lang="en">\n.*\n.*"default-src 'none'; style-src 'sha256-/,
  'trace.vcd': /\$version simon-rig/,
  'trace.jsonl': /^\{"type":"simon-rig-trace"/,
};
const SOAK_START = { 'soak.json': /"type": ?"simon-rig-soak"/ };
const START_BYTES = 512;

export const RUN_FILES = Object.keys(STARTS);

function startsWith(file: string, start: RegExp): boolean {
  const descriptor = host.fs.openSync(file, 'r');
  const bytes = Buffer.alloc(START_BYTES);
  const length = host.fs.readSync(descriptor, bytes);
  host.fs.closeSync(descriptor);
  // A full disk leaves an empty file, and there is nothing in one to lose.
  return length === 0 || start.test(bytes.toString('utf8', 0, length));
}

/** For a file that `flag` names. A device or a pipe has nothing in it to lose. */
export function refuseToReplace(flag: string, file: string, start: RegExp): void {
  if (!host.fs.statSync(file, { throwIfNoEntry: false })?.isFile() || startsWith(file, start))
    return;
  throw new InputError(
    printable(
      `${flag}: ${file} is a file that the rig did not write. Move it away, or name another.`,
    ),
  );
}

function filesIn(
  dir: string,
  starts: Record<string, RegExp> = STARTS,
): { name: string; isOwn: boolean }[] {
  return Object.entries(starts)
    .filter(
      ([name]) => host.fs.existsSync(join(dir, name)) && host.fs.statSync(join(dir, name)).isFile(),
    )
    .map(([name, start]) => ({ name, isOwn: startsWith(join(dir, name), start) }));
}

export function refuseOthers(dir: string, names: string[]): void {
  if (names.length === 0) return;
  const advice = `Move ${names.length > 1 ? 'them' : 'it'} away, or use another --out.`;
  throw new InputError(
    printable(`${dir} holds ${listed(names)}, which the rig did not write. ${advice}`),
  );
}

/**
 * Deletes an earlier run's files, but for `keep`, so that its verdict cannot pass for the next one's.
 * If a file that a run writes is a user's own, it deletes nothing, and refuses.
 */
export function clearEarlierRun(dir: string, keep?: string): void {
  const files = filesIn(dir);
  refuseOthers(
    dir,
    files.flatMap(({ name, isOwn }) => (isOwn ? [] : name)),
  );
  for (const { name } of files) if (name !== keep) host.fs.rmSync(join(dir, name));
}

/** Deletes an earlier run's reports, and keeps its trace, from which `judge` can make them again. */
export function dropVerdicts(dir: string, soakToo: boolean): void {
  for (const { name, isOwn } of filesIn(dir, { ...STARTS, ...(soakToo && SOAK_START) })) {
    if (isOwn && !name.startsWith('trace.')) host.fs.rmSync(join(dir, name));
  }
}
