// What the thread for a lab's own specs does, however it comes by their files.
import { basename } from 'node:path';
import Mocha from 'mocha';
import { InputError, messageOf } from '../common/errors.ts';
import { Random } from '../common/random.ts';
import { printable } from '../common/text.ts';
import { report, serve } from '../common/thread.ts';
import type { Profile } from '../profile/profile.ts';
import { running } from './api.ts';
import { ScenarioBoard, type StepResult } from './board.ts';
import type { CheckFinding } from './finding.ts';
import {
  type News,
  HEARTBEAT_MS,
  type SpecJob,
  type Outline,
  PATIENCE_MS,
} from './own-messages.ts';
import { declaredMistakes, type OwnMistake, signsOf } from './own-mistakes.ts';
import { readRun } from './run.ts';
import { declared, hashOf, type Scenario } from './scenario.ts';
import { FRESH_QUERY, placeInSpec, threw } from './spec-place.ts';
import { neverEnded, Suites } from './suites.ts';

const post: (news: News) => void = report;
let loads = 0;
let onStepResult: ((result?: StepResult) => void) | undefined;

export interface SpecLoader {
  /** Files that are imported under one query share their modules, and no others do. */
  importSpec(file: string, query: string): Promise<unknown>;
  /** `:12`, or nothing. */
  lineOfSyntaxError?(file: string): string;
}

interface Declared {
  suites: Suites;
  scenarios: Scenario[];
  mistakes: OwnMistake[];
}

/** Each job gets fresh modules, so that nothing is carried from one student to the next. */
async function load(profile: Profile, loader: SpecLoader): Promise<Declared> {
  const all: Declared = { suites: new Suites(PATIENCE_MS), scenarios: [], mistakes: [] };
  Object.assign(running, { profile, run: undefined });
  [declared.scenarios, declaredMistakes.list] = [all.scenarios, all.mistakes];
  loads++;
  for (const file of profile.specs) {
    post({ type: 'doing', who: 'Loading the spec', place: basename(file), checks: [] });
    await all.suites
      .load(file, () => loader.importSpec(file, `${FRESH_QUERY}=${loads}`))
      .catch((error: unknown) => {
        const line = error instanceof SyntaxError ? (loader.lineOfSyntaxError?.(file) ?? '') : '';
        const place = placeInSpec(error) || basename(file) + line;
        const reason = messageOf(error).split('\n')[0]?.replace(`?${FRESH_QUERY}=${loads}`, '');
        throw new Error(`${place}: ${reason}`, { cause: error });
      });
  }
  declared.scenarios = declaredMistakes.list = undefined;
  return all;
}

function outline({ suites, scenarios, mistakes }: Declared): Outline {
  return {
    checks: suites
      .checks()
      .map(({ id, title, test }) => ({ id, title, place: suites.placeOf(test) })),
    scenarios: scenarios.map((each) => ({ ...each, play: undefined })),
    mistakes: mistakes.map(({ id, explains, hides, place }) => ({
      id,
      explains,
      hides: Array.isArray(hides) ? hides : [],
      place,
    })),
    onlys: suites.onlys,
  };
}

/** If the rig ends the scenario, its function is left waiting at that step. */
function play({ id, play: drive, place }: Scenario, seed: number): Promise<string | undefined> {
  post({ type: 'doing', who: 'The scenario', place, checks: [] });
  return new Promise((resolve) => {
    const giveUp = (): NodeJS.Timeout =>
      setTimeout(() => resolve(neverEnded('The scenario', place)), PATIENCE_MS);
    let timer = giveUp();
    const board = new ScenarioBoard(
      async (step) => {
        clearTimeout(timer);
        post({ type: 'step', step });
        const result = await new Promise<StepResult>(
          (answer) => (onStepResult = (given) => (given ? answer(given) : resolve(undefined))),
        );
        timer = giveUp();
        return result;
      },
      new Random(seed ^ hashOf(id)),
    );
    (async () => {
      await drive(board);
      await ScenarioBoard.finished(board);
    })()
      .then(
        () => resolve(undefined),
        (error: unknown) => resolve(threw('The scenario', error, place)),
      )
      .finally(() => clearTimeout(timer));
  });
}

function check(suites: Suites, leftOut: number[]): Promise<CheckFinding[]> {
  const checks = suites.checks();
  for (const position of leftOut) Object.assign(checks[position]?.test ?? {}, { pending: true });
  const isUnder = (part: Mocha.Runnable, test: Mocha.Test): boolean => {
    if (part instanceof Mocha.Test) return part.parent === test.parent && part.title === test.title;
    let suite = test.parent;
    while (suite && suite !== part.parent) suite = suite.parent;
    return suite !== undefined;
  };
  return suites.run(checks, (part) =>
    post({
      type: 'doing',
      who: part instanceof Mocha.Test ? 'The check' : 'A hook',
      place: suites.placeOf(part),
      checks: checks.flatMap(({ test }, position) => (isUnder(part, test) ? position : [])),
    }),
  );
}

/** Node never frees a module, and a search plays a lab hundreds of times. */
let kept: { trials: string; all: Declared } | undefined;

async function perform(job: SpecJob, loader: SpecLoader): Promise<unknown> {
  const { trials } = job.profile;
  const all = trials && kept?.trials === trials ? kept.all : await load(job.profile, loader);
  if (trials) kept = { trials, all };
  running.profile = job.profile;
  if (job.job === 'outline') return outline(all);
  if (job.job === 'play') {
    const scenario = all.scenarios.find(({ id }) => id === job.id);
    return scenario
      ? play(scenario, job.seed)
      : 'The scenario has another title each time that it is loaded.';
  }
  running.run = readRun(job.trace, job.profile);
  if (job.job === 'check') return check(all.suites, job.leftOut);
  post({ type: 'doing', who: "A mistake's sign", place: '', checks: [] });
  return signsOf(all.mistakes, job.failures);
}

export function serveJobs(loader: SpecLoader): void {
  // The lab's own frame may lie under many of chai's and mocha's.
  Error.stackTraceLimit = 30;
  const refuse = (cause: unknown): never => {
    throw new InputError(printable(messageOf(cause)), { cause });
  };
  serve((job: SpecJob) => perform(job, loader).catch(refuse), {
    onRemark: (result?: StepResult) => onStepResult?.(result),
  });
  setInterval(() => post({ type: 'heartbeat' }), HEARTBEAT_MS);
}
