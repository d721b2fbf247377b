import { readdirSync } from 'node:fs';
import { register } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Assertion } from 'chai';
import Mocha from 'mocha';
import { InputError, messageOf } from '../common/errors.ts';
import type { Evidence } from './evidence.ts';
import { type Finding, Stop } from './finding.ts';
import { GROUPS } from './result.ts';
import { running } from './spec-api.ts';

const SPECS = new URL('../../specs/', import.meta.url);

/** Node runs a module once, so each file's suite is kept, and run again for every trace. */
const suites = new Map<string, Mocha>();
let queue: Promise<unknown> = Promise.resolve();
let resolvesForOthers = false;

// A spec that asserted nothing has no evidence, however green mocha finds it.
const { assert } = Assertion.prototype;
Assertion.prototype.assert = function (...args: Parameters<typeof assert>) {
  if (running.finding) running.finding.assertions++;
  return assert.apply(this, args);
};

function builtInSpecs(): string[] {
  const rank = (file: string): number => GROUPS.findIndex((group) => file.startsWith(group)) >>> 0;
  return readdirSync(SPECS)
    .filter((file) => file.endsWith('.spec.js'))
    .sort((a, b) => rank(a) - rank(b))
    .map((file) => fileURLToPath(new URL(file, SPECS)));
}

async function load(file: string): Promise<Mocha> {
  const known = suites.get(file);
  if (known) return known;
  const mocha = new Mocha({ reporter: Mocha.reporters.Base, timeout: 0 }).cleanReferencesAfterRun(
    false,
  );
  // Mocha's own loader tries require() first, which passes by the hook for a spec's imports.
  mocha.suite.emit(Mocha.Suite.constants.EVENT_FILE_PRE_REQUIRE, globalThis, file, mocha);
  await import(pathToFileURL(file).href);
  suites.set(file, mocha);
  return mocha;
}

async function loadAll(files: string[]): Promise<Mocha[]> {
  const loaded: Mocha[] = [];
  for (const file of builtInSpecs()) loaded.push(await load(file));
  if (files.length > 0 && !resolvesForOthers) {
    const rig = new URL('../index.js', import.meta.url).href;
    const data = { 'simon-rig': rig, chai: import.meta.resolve('chai') };
    register(new URL('./spec-imports.js', import.meta.url), { data });
    resolvesForOthers = true;
  }
  for (const file of files) {
    const mocha = await load(file).catch((error: unknown) => {
      throw new InputError(`${file}: ${messageOf(error).split('\n')[0]}`);
    });
    loaded.push(mocha);
  }
  return loaded;
}

/** Mocha loads and runs a spec through globals, so only one thing is done with them at a time. */
function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** Loads the built-in specs and these, so that a broken one is refused before anything is played. */
export async function loadSpecs(files: string[]): Promise<void> {
  await inTurn(() => loadAll(files));
}

const slug = (text: string): string =>
  text
    .toLowerCase()
    .match(/[\p{L}\d]+/gu)
    ?.join('-') ?? 'check';

/** `describe('playback')` and `it('on-time: each flash lasts...')` make `playback.on-time`. */
function findingFor(test: Mocha.Runnable): Finding {
  const [, name = test.title, title = test.title] = /^([\w-]+): (.*)$/s.exec(test.title) ?? [];
  const id = `${slug(test.titlePath()[0] ?? '')}.${slug(name)}`;
  return { id, title, measurements: [], assertions: 0, dependsOn: [] };
}

function runSuite(mocha: Mocha): Promise<Finding[]> {
  const findings = new Map<Mocha.Runnable, Finding>();
  const findingOf = (test: Mocha.Runnable): Finding => {
    if (!findings.has(test)) findings.set(test, findingFor(test));
    return findings.get(test) as Finding;
  };
  return new Promise((resolve) => {
    const runner: Mocha.Runner = mocha.run(() => {
      // Left in place, its handlers would take the process's later crashes for a spec's.
      runner.dispose();
      resolve([...findings.values()]);
    });
    runner
      .on('test', (test) => (running.finding = findingOf(test)))
      .on('fail', (test, error) => (findingOf(test).error = error))
      .on('pending', (test) => (findingOf(test).error = new Stop('skipped', 'The spec skips it.')));
  });
}

/** Runs the built-in specs, and the profile's own, on one run's evidence. */
export function runSpecs(evidence: Evidence): Promise<Finding[]> {
  return inTurn(async () => {
    const found: Finding[] = [];
    for (const mocha of await loadAll(evidence.profile.specs)) {
      running.evidence = evidence;
      found.push(...(await runSuite(mocha)));
      running.evidence = running.finding = undefined;
    }
    return found;
  });
}
