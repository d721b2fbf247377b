// The specs that come with the rig. They are trusted, so they run on the judge's own thread.
import type { Profile } from '../profile/profile.ts';
import { running } from './api.ts';
import type { CheckFinding } from './finding.ts';
import type { Run } from './run.ts';
import { Suites } from './suites.ts';

/** Imports one spec file. */
export type SpecModule = () => Promise<unknown>;

type Group = [title: string, declare: () => void];

const groupsByFile = new Map<SpecModule, Group[]>();
let queue: Promise<unknown> = Promise.resolve();

/** Node runs a module once, and titles differ by profile, so a file's `describe` calls are kept. */
async function groupsIn(spec: SpecModule): Promise<Group[]> {
  const groups = groupsByFile.get(spec) ?? [];
  if (groups.length > 0) return groups;
  Object.assign(globalThis, { describe: (...group: Group) => groups.push(group) });
  await spec();
  groupsByFile.set(spec, groups);
  return groups;
}

/** Mocha loads and runs a spec through globals, so only one thing is done with them at a time. */
function withSuites<Value>(
  specs: readonly SpecModule[],
  profile: Profile,
  work: (suites: Suites) => Value | Promise<Value>,
): Promise<Value> {
  const done = queue.then(async () => {
    const [suites, groups] = [new Suites(0), [] as Group[]];
    for (const spec of specs) groups.push(...(await groupsIn(spec)));
    // A group that is spread over several files stays together.
    const place = ([title]: Group): number => groups.findIndex(([other]) => other === title);
    running.profile = profile;
    try {
      await suites.load('', () => {
        for (const group of groups.toSorted((a, b) => place(a) - place(b))) describe(...group);
      });
      return await work(suites);
    } finally {
      running.profile = running.run = undefined;
    }
  });
  queue = Promise.allSettled([done]);
  return done;
}

export function idsOfBuiltIn(specs: readonly SpecModule[], profile: Profile): Promise<string[]> {
  return withSuites(specs, profile, (suites) => suites.checks().map(({ id }) => id));
}

export function runBuiltIn(specs: readonly SpecModule[], run: Run): Promise<CheckFinding[]> {
  return withSuites(specs, run.profile, (suites) => {
    running.run = run;
    return suites.run(suites.checks());
  });
}
