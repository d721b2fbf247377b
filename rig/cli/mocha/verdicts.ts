// A result's five statuses, as mocha's three.
import type Mocha from 'mocha';
import { type Check, groupOf, type Result } from '../../judge/result.ts';
import { slug, type SpecCheck } from '../../spec/ids.ts';

/** The rig's own frames would only hide its sentence. */
export const withoutStack = (message: string): Error =>
  Object.assign(new Error(message), { stack: `Error: ${message}` });

/** Resolves with what a test's function throws. */
function thrownBy(body: Mocha.Test['fn'], context: Mocha.Context): Promise<unknown> {
  return new Promise((done) => {
    const ended = (async (): Promise<unknown> => body?.call(context, done))();
    ended.then(() => !body?.length && done(undefined), done);
  });
}

/**
 * The test runs on the trace, so that a debugger stops in it and a failure has its line. The status is
 * still the rig's, which also knows of replays, of the source, and of what it worked round.
 */
function settle(test: Mocha.Test, { status, message }: Check): void {
  const body = test.fn;
  test.timeout(0);
  Object.assign(test, { async: false, pending: status !== 'pass' && status !== 'fail' });
  test.fn = async function (this: Mocha.Context): Promise<void> {
    const thrown = await thrownBy(body, this);
    if (status === 'pass') return;
    const frames = (thrown instanceof Error && thrown.stack?.match(/\n +at .*\.spec\..*/g)) || [];
    throw Object.assign(new Error(message), { stack: `Error: ${message}${frames.join('')}` });
  };
}

/** Drops the rules that this lab does not have. Returns whether any test is left to run. */
function prune(suite: Mocha.Suite, kept: Set<Mocha.Test>): boolean {
  suite.tests = suite.tests.filter((test) => kept.has(test));
  const isLive = [
    ...suite.suites.map((inner) => prune(inner, kept)),
    ...suite.tests.map(({ pending }) => !pending),
  ].includes(true);
  // Its hooks would read what was never played.
  if (!isLive && !suite.root) suite.pending = true;
  return isLive;
}

export function applyVerdicts(root: Mocha.Suite, specs: SpecCheck[], { checks }: Result): void {
  const kept = new Set<Mocha.Test>();
  for (const { id, test } of specs) {
    const check = checks.find((each) => each.id === id);
    if (check) settle(test, check);
    if (check) kept.add(test);
  }
  prune(root, kept);
  // In the order of a result, whatever the names of their files.
  const place = ({ title }: Mocha.Suite): number =>
    checks.findIndex((check) => groupOf(check) === slug(title));
  root.suites.sort((a, b) => place(a) - place(b));
}

/** Why a run in which none of the chosen tests fails must still not exit with 0, if it must not. */
export function unreported(result: Result, chosen: string[], loaded: string[]): string | undefined {
  const { checks, verdict, summary } = result;
  const own = checks.filter(({ id }) => chosen.includes(id));
  if (own.some(({ status }) => status === 'fail')) return undefined;
  const failure = checks.find(
    (check) =>
      check.status === 'fail' &&
      (own.some(({ blockedBy }) => blockedBy === check.id) ||
        // No spec has a test for a mistake that was worked round.
        (groupOf(check) === 'wiring' && !loaded.includes(check.id))),
  );
  if (failure) return `${failure.id} fails: ${failure.message}`;
  const open = own.find(({ status }) => status === 'inconclusive');
  if (open) return `The rig could not decide ${open.id}. ${open.message}`;
  const isExplained = checks.some(({ status }) => status === 'inconclusive');
  if (verdict === 'inconclusive' && !isExplained) return summary;
  return own.some(({ status }) => status === 'pass')
    ? undefined
    : 'None of these checks could be made.';
}
