// The statuses that each fixture is known to get, so that no change to them goes unseen.
import { readFileSync, writeFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import { packagePath } from '../rig/common/package.ts';
import type { Result, Status } from '../rig/judge/result.ts';
import type { Plan } from '../rig/trace/trace.ts';

/** A run in brief. The checks that passed are only counted. */
export type Statuses = { verdict: string; cause?: string; pass: number } & {
  [Other in Exclude<Status, 'pass'>]?: string;
};

/** By fixture, then by plan. The seed is 1. */
export type KnownStatuses = Record<string, Partial<Record<Plan, Statuses>>>;

const fileOf = (profileName: string): string =>
  packagePath('fixtures', profileName, 'statuses.yaml');

export function statusesOf({ verdict, causes: [cause], checks }: Result): Statuses {
  const having = (status: Status): string[] =>
    checks.filter((check) => check.status === status).map(({ id }) => id);
  const others = (['fail', 'inconclusive', 'blocked', 'skipped'] as const)
    .map((status) => [status, having(status).join(' ')])
    .filter(([, ids]) => ids !== '');
  return {
    verdict,
    ...(cause && { cause: cause.id }),
    pass: having('pass').length,
    ...Object.fromEntries(others),
  };
}

export function readStatuses(profileName: string): KnownStatuses {
  return parse(readFileSync(fileOf(profileName), 'utf8')) as KnownStatuses;
}

export function writeStatuses(profileName: string, statuses: KnownStatuses): void {
  const heading = '# Written by `npm run check:statuses -- --write`.\n';
  writeFileSync(fileOf(profileName), heading + stringify(statuses, { lineWidth: 0 }));
}

export function differences(known: Statuses | undefined, now: Statuses): string[] {
  const fields = Object.keys({ ...known, ...now }) as (keyof Statuses)[];
  return fields.flatMap((field) => {
    const [before, after] = [known?.[field], now[field]].map((value) =>
      `${value ?? ''}`.split(' '),
    );
    const only = (sign: string, words: string[] = [], others: string[] = []): string[] =>
      words.filter((word) => word && !others.includes(word)).map((word) => sign + word);
    const changes = [...only('-', before, after), ...only('+', after, before)];
    return changes.length > 0 ? `${field}: ${changes.join(' ')}` : [];
  });
}
