import { z } from 'zod';

// What many results add up to. Its size depends on the checks, not on the number of results.

const limitsSchema = z.object({ min: z.number().optional(), max: z.number().optional() });

/**
 * The measurements of one check that share their limits, and so their nominal value. Labels cannot
 * group them, since those name rounds and colours that differ from run to run. All in ms.
 */
const spreadSchema = z.object({
  limits: limitsSchema,
  count: z.int().min(1),
  min: z.number(),
  max: z.number(),
  mean: z.number(),
  standardDeviation: z.number(),
  /** The widest error bound among them. */
  error: z.number(),
});

export const checkTallySchema = z.object({
  id: z.string(),
  /** Each status that the check has had, with the first run that gave it and what that run said. */
  statuses: z.array(
    z.object({ status: z.string(), count: z.int(), firstRun: z.int(), message: z.string() }),
  ),
  spreads: z.array(spreadSchema),
});

/** What a tally takes from a check of a result. */
export const talliedCheckSchema = z.object({
  id: z.string(),
  status: z.string(),
  message: z.string(),
  measurements: z.array(z.object({ value: z.number(), error: z.number(), limits: limitsSchema })),
});

export type LimitsMs = z.output<typeof limitsSchema>;
export type Spread = z.output<typeof spreadSchema>;
export type CheckTally = z.output<typeof checkTallySchema>;
type TalliedCheck = z.output<typeof talliedCheckSchema>;

/** An instructor's own spec may work out new limits in every run. Later ones are left out. */
const MOST_SPREADS_PER_CHECK = 200;
/** The other statuses say that a check was not made, which may depend on the seed. */
const JUDGED = ['pass', 'fail', 'inconclusive'];

export function spreadWith(spreads: Spread[], { min, max }: LimitsMs): Spread | undefined {
  return spreads.find(({ limits }) => limits.min === min && limits.max === max);
}

function addMeasurement(spreads: Spread[], measurement: TalliedCheck['measurements'][0]): void {
  const { value, error, limits } = measurement;
  const spread = spreadWith(spreads, limits);
  if (!spread) {
    const first = { count: 1, min: value, max: value, mean: value, standardDeviation: 0, error };
    if (spreads.length < MOST_SPREADS_PER_CHECK) spreads.push({ limits, ...first });
    return;
  }
  // Welford's update, which loses no precision over millions of values near 3000.
  const squares = spread.standardDeviation ** 2 * (spread.count - 1);
  const offset = value - spread.mean;
  spread.count++;
  spread.mean += offset / spread.count;
  spread.standardDeviation = Math.sqrt(
    (squares + offset * (value - spread.mean)) / (spread.count - 1),
  );
  spread.min = Math.min(spread.min, value);
  spread.max = Math.max(spread.max, value);
  spread.error = Math.max(spread.error, error);
}

function entryOf<Entry>(list: Entry[], matches: (entry: Entry) => boolean, fresh: Entry): Entry {
  const known = list.find(matches);
  if (!known) list.push(fresh);
  return known ?? fresh;
}

/** Adds the checks of run number `run` to `tallies`. */
export function addChecks(tallies: CheckTally[], checks: TalliedCheck[], run: number): void {
  for (const { id, status, message, measurements } of checks) {
    const tally = entryOf(tallies, (each) => each.id === id, { id, statuses: [], spreads: [] });
    const unseen = { status, count: 0, firstRun: run, message };
    entryOf(tally.statuses, (each) => each.status === status, unseen).count++;
    for (const measurement of measurements) addMeasurement(tally.spreads, measurement);
  }
}

export function judgedStatuses(tally: CheckTally): CheckTally['statuses'] {
  return tally.statuses.filter(({ status }) => JUDGED.includes(status));
}
