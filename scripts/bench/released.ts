import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { packagePath } from '../../rig/common/package.ts';

/** The latest release. */
export const RELEASED = '165a1a6';

/** Calls `use` with a built checkout of the release: the one given, or else one made in `folder`. */
export async function withReleased<Value>(
  given: string | undefined,
  folder: string,
  use: (checkout: string) => Promise<Value>,
): Promise<Value> {
  if (given !== undefined) return use(resolve(given));
  const checkout = join(folder, 'released');
  const worktree = (...args: string[]): Buffer =>
    execFileSync('git', ['worktree', ...args], { cwd: packagePath(), stdio: 'pipe' });
  worktree('add', '--detach', checkout, RELEASED);
  try {
    execFileSync(process.execPath, ['scripts/launch.js', 'scripts/build.ts'], { cwd: checkout });
    return await use(checkout);
  } finally {
    worktree('remove', '--force', checkout);
  }
}
