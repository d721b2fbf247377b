// The specs that come with the rig. They are trusted, so they run on the judge's own thread.
import { running } from './api.ts';
import type { Finding } from './finding.ts';
import type { SpecCheck } from './ids.ts';
import type { Run } from './run.ts';
import { Suites } from './suites.ts';

/** Imports one spec file. */
export type SpecModule = () => Promise<unknown>;

/** Node runs a module once, so each list's suites are kept, and run again for every trace. */
const loaded = new Map<readonly SpecModule[], { suites: Suites; checks: SpecCheck[] }>();
let queue: Promise<unknown> = Promise.resolve();

/** Mocha loads and runs a spec through globals, so only one thing is done with them at a time. */
function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
  const done = queue.then(work);
  queue = Promise.allSettled([done]);
  return done;
}

async function load(
  specs: readonly SpecModule[],
): Promise<{ suites: Suites; checks: SpecCheck[] }> {
  const known = loaded.get(specs);
  if (known) return known;
  const suites = new Suites(0);
  for (const spec of specs) await suites.load('', spec);
  const entry = { suites, checks: suites.checks() };
  loaded.set(specs, entry);
  return entry;
}

/** Returns the ids of their checks. */
export function loadBuiltIn(specs: readonly SpecModule[]): Promise<string[]> {
  return inTurn(async () => (await load(specs)).checks.map(({ id }) => id));
}

export function runBuiltIn(specs: readonly SpecModule[], run: Run): Promise<Finding[]> {
  return inTurn(async () => {
    const { suites, checks } = await load(specs);
    Object.assign(running, { profile: run.profile, run });
    const findings = await suites.run(checks);
    running.profile = running.run = undefined;
    return findings;
  });
}
