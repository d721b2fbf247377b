// `mocha --require simon-rig/mocha SPEC…`: a lab's checks as plain mocha tests.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { register } from 'node:module';
import { sep } from 'node:path';
import type Mocha from 'mocha';
import { loadProfile, profileFor } from '../labs.ts';
import { InputError, messageOf } from '../../common/errors.ts';
import { packagePath } from '../../common/package.ts';
import { printable } from '../../common/text.ts';
import { EXIT_CODES, type Result } from '../../judge/result.ts';
import type { Profile } from '../../profile/profile.ts';
import { running } from '../../spec/api.ts';
import { newFinding } from '../../spec/finding.ts';
import { checksOf } from '../../spec/ids.ts';
import { declaredMistakes } from '../../spec/own-mistakes.ts';
import { readRun } from '../../spec/run.ts';
import { declared } from '../../spec/scenario.ts';
import { readTrace } from '../../trace/read.ts';
import type { MochaJob, MochaReply } from './job.ts';
import { applyVerdicts, unreported, withoutStack } from './verdicts.ts';

const setting = (name: string): string | undefined => process.env[`SIMON_RIG_${name}`] || undefined;
const target = {
  profile: setting('PROFILE'),
  sketch: setting('SKETCH'),
  port: setting('PORT'),
  trace: setting('TRACE'),
};

async function profileOfTarget(): Promise<Profile> {
  const { profile, sketch, port, trace } = target;
  if (trace === undefined) return loadProfile(profile);
  if (sketch ?? port)
    throw new InputError('SIMON_RIG_TRACE cannot go with SIMON_RIG_SKETCH or SIMON_RIG_PORT.');
  return profileFor(await readTrace(trace), trace, profile);
}

// A spec's titles and scenarios are declared as mocha loads it, which is next.
const profile = await profileOfTarget().catch((error: unknown) => {
  console.error(`simon-rig: ${messageOf(error).split('\n').map(printable).join('\n')}`);
  process.exit(error instanceof InputError ? EXIT_CODES.badInput : EXIT_CODES.error);
});
// As in the rig's own thread, a lab's folder needs no packages of its own.
register(new URL('../../spec/imports.js', import.meta.url), {
  data: {
    'simon-rig': new URL('../../index.js', import.meta.url).href,
    chai: import.meta.resolve('chai'),
  },
});
running.profile = profile;
[declared.scenarios, declaredMistakes.list] = [[], []];

/** Absent under --parallel, which runs global fixtures in another process. */
let runner: Mocha.Runner | undefined;
let outcome: { result: Result; chosen: string[]; loaded: string[] } | undefined;

async function play(job: MochaJob): Promise<MochaReply> {
  const child = fork(new URL('bench-process.js', import.meta.url), { serialization: 'advanced' });
  child.send(job);
  const ended = once(child, 'close').then((): [MochaReply] => [
    { refusal: 'The rig ended with no result.' },
  ]);
  const [reply] = (await Promise.race([once(child, 'message'), ended])) as [MochaReply];
  await ended;
  return reply;
}

/** Mocha tells what --grep chooses only as a count over a suite. */
const isChosen = (test: Mocha.Test): boolean =>
  runner?.grepTotal({
    eachTest: (visit: (test: Mocha.Test) => void) => visit(test),
  } as Mocha.Suite) !== 0;

const isRigs = (file: string): boolean => realpathSync(file).startsWith(packagePath('dist') + sep);

/** Adds the checks that every lab has. */
export async function mochaGlobalSetup(this: Mocha.Runner): Promise<void> {
  // eslint-disable-next-line @typescript-eslint/no-this-alias -- mocha hands its runner over only so
  runner = this;
  await import('../../judge/specs/build.spec.ts');
  await import('../../judge/specs/nonblocking.spec.ts');
}

export const mochaHooks = {
  /** What explains what is known only once all checks have run, so the rig runs them first. */
  beforeAll: async function playTheSketch(this: Mocha.Context): Promise<void> {
    this.timeout(0);
    const root = this.runnable().parent as Mocha.Suite;
    const checks = checksOf(root);
    const chosen = checks.filter(({ test }) => isChosen(test)).map(({ id }) => id);
    const files = [...new Set(checks.flatMap(({ test }) => test.file ?? []))];
    const reply = await play({ ...target, chosen, files: files.filter((file) => !isRigs(file)) });
    if ('refusal' in reply) throw withoutStack(reply.refusal);
    const { result, trace } = reply;
    if (result.verdict === 'error') throw withoutStack(result.summary);

    running.run = readRun(trace, profile);
    // For a hook that reads a recording.
    running.finding = newFinding({ id: '', title: '' });
    applyVerdicts(root, checks, result);
    outcome = { result, chosen, loaded: checks.map(({ id }) => id) };
  },

  afterAll: function giveTheVerdict(): void {
    const why = outcome && unreported(outcome.result, outcome.chosen, outcome.loaded);
    if (why) throw withoutStack(why);
  },
};
