import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { packagePath } from '../rig/common/package.ts';
import { groupOf, type Result } from '../rig/judge/result.ts';

export interface Fixture {
  name: string;
  path: string;
  /** Absent for a correct sketch. */
  fault?: {
    mistake?: string;
    /** Where there may be several: each with the lines that would mend it. */
    mistakes?: { what: string; lines: number[] }[];
    /** Its one mistake is mended by one token or one statement. */
    isSmall?: boolean;
    fails?: string[];
    mayFail?: string[];
    cause?: string;
    band?: [least: number, most: number];
  };
}

/** The sketches that a folder's expected.yaml lists. */
export function readFixtures(folder: string): Fixture[] {
  const expected = parse(readFileSync(join(folder, 'expected.yaml'), 'utf8')) as {
    correct?: Record<string, string>;
    faulty?: Record<string, Fixture['fault']>;
  };
  const pathOf = (kind: string, name: string): string =>
    join(folder, kind, existsSync(join(folder, kind, name)) ? name : `${name}.ino`);
  return [
    ...Object.keys(expected.correct ?? {}).map((name) => ({ name, path: pathOf('correct', name) })),
    ...Object.entries(expected.faulty ?? {}).map(([name, fault]) => ({
      name,
      path: pathOf('faulty', name),
      fault,
    })),
  ];
}

/** The built-in games that have fixtures of their own. */
export const FIXTURE_GAMES = ['five-pair', 'simon'];

export const EXAMPLE_LABS = ['crossing', 'night-light', 'console'];

export const examplePath = (name: string): string => packagePath('examples', name, `${name}.yaml`);

/** The labs that have parts, each with its profile. */
export const PART_LABS = {
  ...Object.fromEntries(['barrier', 'volume', 'level'].map((name) => [name, examplePath(name)])),
  'lcd-meter': packagePath('fixtures', 'lcd-meter', 'lab.yaml'),
};

/** The games in fixtures/games/, which have the rules that the built-in ones lack. */
export const OTHER_GAMES = ['quiet', 'arcade', 'release', 'long-start', 'levels'];

export const gamePath = (name: string): string =>
  packagePath('fixtures', 'games', name, `${name}.yaml`);

export function fixturesOf(profileName: string): Fixture[] {
  const isOther = OTHER_GAMES.includes(profileName);
  return readFixtures(
    isOther ? dirname(gamePath(profileName)) : packagePath('fixtures', profileName),
  );
}

export function fixturePath(name: string, profileName = 'simon'): string {
  const fixture = fixturesOf(profileName).find((each) => each.name === name);
  if (!fixture) throw new Error(`There is no ${profileName} fixture ${name}.`);
  return fixture.path;
}

export function failedGroups({ checks }: Result): string[] {
  return [...new Set(checks.filter(({ status }) => status === 'fail').map(groupOf))];
}

export function outsideBy({ mark }: Result, [least, most]: [number, number]): number {
  return mark?.mark === undefined ? Infinity : Math.max(0, least - mark.mark, mark.mark - most);
}

/** How a full run's result differs from what is expected of the sketch. */
export function surprisesIn(result: Result, { fault }: Fixture): string[] {
  const said = (status: string, groups?: string[]): string[] =>
    result.checks
      .filter((check) => check.status === status && (groups?.includes(groupOf(check)) ?? true))
      .map(({ id, message }) => `${id} is ${status}: ${message}`);
  if (result.verdict === 'error') return [result.summary];
  if (!fault)
    return result.verdict === 'pass'
      ? []
      : [result.summary, ...said('fail'), ...said('inconclusive')];

  const failed = failedGroups(result);
  const cause = result.causes[0]?.id;
  const { fails = [], mayFail = [], band } = fault;
  return [
    ...fails.filter((group) => !failed.includes(group)).map((group) => `${group} did not fail`),
    ...said(
      'fail',
      failed.filter((group) => ![...fails, ...mayFail].includes(group)),
    ),
    ...(fault.cause && cause !== fault.cause
      ? [`the first cause is ${cause}, not ${fault.cause}`]
      : []),
    ...(band && outsideBy(result, band) > 0
      ? [`the mark is ${result.mark?.mark}, not ${band.join(' to ')}`]
      : []),
  ];
}
