// Spec files as mocha suites: loading them, and running them to findings.
import { Assertion } from 'chai';
import Mocha from 'mocha';
import { exchangeIn } from './accounts.ts';
import { running } from './api.ts';
import { assertionMessage, type FailedAssertion } from './failed-assertion.ts';
import { brokenSpec, type Ending, type CheckFinding, newFinding, CheckEnded } from './finding.ts';
import { checksOf, type SpecCheck } from './ids.ts';
import { missedSentence } from './measurement.ts';
import { placeInSpec, threw } from './spec-place.ts';

/** A spec that asserted nothing has no evidence, however green mocha finds it. */
export function countAssertion(): void {
  if (running.finding) running.finding.assertions++;
}

Assertion.overwriteMethod('assert', (assert: (...args: unknown[]) => void) => {
  return function (this: Chai.AssertionStatic & { _obj: unknown }, ...args: unknown[]) {
    countAssertion();
    try {
      assert.apply(this, args);
    } catch (error) {
      throw Object.defineProperty(error, 'subject', { value: this._obj, configurable: true });
    }
    return this;
  };
});

/** measure() lets a check go on to its other times, so a missed limit fails the test as it ends. */
export function failOnMissedLimits(test: Mocha.Test): void {
  const body = test.fn as ((done?: Mocha.Done) => unknown) | undefined;
  if (!body) return;
  const missed = (): CheckEnded | undefined => {
    const message = missedSentence(running.finding?.measurements ?? []);
    return message === undefined ? undefined : new CheckEnded({ kind: 'missed', message });
  };
  const settle = (): void => {
    const error = missed();
    if (error) throw error;
  };
  test.fn = function (this: Mocha.Context, done?: Mocha.Done) {
    if (done) return body.call(this, (error?: unknown) => done(error ?? missed()));
    const result = body.call(this) as Partial<PromiseLike<unknown>> | undefined;
    return result?.then ? result.then(settle) : settle();
  };
}

type Part = Mocha.Suite | Mocha.Runnable;

const HOOK_EVENTS = ['beforeAll', 'beforeEach', 'afterEach', 'afterAll'];
const SKIPPED: Ending = { kind: 'doubt', doubt: 'skipped', message: 'The spec skips it.' };

export const neverEnded = (who: string, place: string): string =>
  `${who}${place && ` at ${place}`} did not end.`;

function endingOf(error: Error, who: string, place: string): Ending {
  if (error instanceof CheckEnded) return error.ending;
  const isTimeout = (error as { code?: string }).code === 'ERR_MOCHA_TIMEOUT';
  return brokenSpec(isTimeout ? neverEnded(who, place) : threw(who, error, place));
}

function testEnding(
  error: FailedAssertion,
  own: CheckFinding,
  place: string,
  isOwn: boolean,
): Ending {
  if (error.name !== 'AssertionError') return endingOf(error, 'The check', place);
  // What the rig's own checks expect are its own words for things, and no lines.
  if (isOwn) own.lines.push(...[error.expected].flat().filter((text) => typeof text === 'string'));
  const message = isOwn
    ? assertionMessage(error, own)
    : error.message.replace(/(?<=[.?!]): expected .*$/s, '');
  return { kind: 'assertion', message: message.replace(/\s*\n\s*/g, ' ') };
}

/** Even mocha's base reporter turns a failure's values into text, for a diff. */
function silent(): void {}

/** Some spec files, loaded into one mocha. */
export class Suites {
  readonly mocha: Mocha;
  /** The places of `it.only` and `describe.only`. Each is taken for a plain one. */
  readonly onlys: string[] = [];
  readonly #isOwn: boolean;
  readonly #places = new Map<Part, string>();

  /** The built-in specs have a timeout of 0, with which mocha sets no timers. */
  constructor(timeout: number) {
    this.mocha = new Mocha({ reporter: silent as unknown as Mocha.ReporterConstructor, timeout });
    this.mocha.cleanReferencesAfterRun(false);
    this.#isOwn = timeout > 0;
    this.#watch(this.mocha.suite);
  }

  /** Mocha's own loader tries require() first, which passes by the hook for a spec's imports. */
  async load(file: string, declare: () => unknown): Promise<void> {
    const { mocha } = this;
    mocha.suite.emit(Mocha.Suite.constants.EVENT_FILE_PRE_REQUIRE, globalThis, file, mocha);
    for (const plain of [describe, it] as ((...args: unknown[]) => unknown)[]) {
      const only = (...args: unknown[]): unknown => {
        this.onlys.push(placeInSpec(new Error()));
        return plain(...args);
      };
      Object.assign(plain, { only });
    }
    await declare();
  }

  placeOf(part: Part): string {
    return this.#places.get(part) ?? '';
  }

  checks(): SpecCheck[] {
    return checksOf(this.mocha.suite);
  }

  /** `onStart` hears of each check, and of each hook for a whole suite. */
  run(checks: SpecCheck[], onStart?: (part: Mocha.Runnable) => void): Promise<CheckFinding[]> {
    // To try a test again, mocha makes a copy, which has the same function.
    const keyOf = (test: Mocha.Runnable): unknown => test.fn ?? test;
    const findings = new Map(checks.map((check) => [keyOf(check.test), newFinding(check)]));
    const findingOf = (test: Mocha.Runnable): CheckFinding | undefined => findings.get(keyOf(test));
    const [begun, done] = [
      new Set<CheckFinding | undefined>(),
      new Set<CheckFinding | undefined>(),
    ];
    const under = (suite?: Mocha.Suite): CheckFinding[] => {
      const found: CheckFinding[] = [];
      suite?.eachTest((test) => found.push(...[findingOf(test) ?? []].flat()));
      return found;
    };
    const isForSuite = (hook: Mocha.Hook): boolean => /^"\w+ all"/.test(hook.title);

    return new Promise((resolve) => {
      const runner: Mocha.Runner = this.mocha.run(() => {
        // Left in place, its handlers would take the process's later crashes for a spec's.
        runner.dispose();
        running.finding = undefined;
        resolve([...findings.values()]);
      });
      runner
        .on('test', (test) => {
          running.finding = findingOf(test);
          // A check that mocha tries again starts afresh.
          if (begun.has(running.finding) && running.finding) {
            Object.assign(running.finding, newFinding(running.finding));
          }
          begun.add(running.finding);
          onStart?.(test);
        })
        .on('hook', (hook) => {
          if (!isForSuite(hook)) return;
          running.finding = newFinding({ id: '', title: '' });
          onStart?.(hook);
        })
        .on('hook end', (hook) => {
          const { flaws = [], scenarios = [] } = (isForSuite(hook) && running.finding) || {};
          for (const finding of under(hook.parent)) {
            finding.flaws.push(...flaws);
            finding.scenarios.push(...scenarios);
          }
        })
        .on('test end', (test) => done.add(findingOf(test)))
        .on('pending', (test) => Object.assign(findingOf(test) ?? {}, { ending: SKIPPED }))
        .on('fail', (part: Mocha.Runnable, error) => {
          const own = findingOf(part);
          if (own) {
            own.ending ??= testEnding(error, own, this.placeOf(part), this.#isOwn);
            own.exchange = exchangeIn(own);
            return;
          }
          // Mocha gives up a suite whose hook fails. Its checks stay, and none of them passes.
          const ending = endingOf(error, 'A hook', this.placeOf(part));
          const { flaws = [], scenarios = [], place } = running.finding ?? {};
          const isTidying = part.title.startsWith('"after');
          for (const finding of under(part.parent)) {
            if (finding.ending || (done.has(finding) && !isTidying)) continue;
            Object.assign(finding, { ending, flaws, scenarios, place });
          }
        });
    });
  }

  #watch(suite: Mocha.Suite): void {
    const note = (part: Part): void => {
      if (this.#isOwn) this.#places.set(part, placeInSpec(new Error()));
    };
    for (const event of ['test', 'suite', ...HOOK_EVENTS]) suite.on(event, note);
    suite.on('test', failOnMissedLimits).on('suite', (inner) => this.#watch(inner));
  }
}
