import { messageOf } from '../common/errors.ts';
import { counted, listed, printable } from '../common/text.ts';
import { asId } from '../spec/ids.ts';
import { readRun } from '../spec/run.ts';
import { ABILITIES } from '../trace/abilities.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';
import { withBlame } from './blame.ts';
import { diagnose, workedRound } from './causes/diagnose.ts';
import { Source } from './causes/source.ts';
import type { Suspicion } from './causes/suspect.ts';
import type { Workaround } from './causes/workarounds.ts';
import { loadSpecs, runChecks } from './check-specs.ts';
import { type Draft, draftOf, published, withSource } from './draft.ts';
import { readLab } from './lab-reading.ts';
import { markOf } from './marks/mark.ts';
import { notesOn } from './notes.ts';
import type { JudgedProfile, JudgedRun } from './reading.ts';
import { attemptsOf, type Part } from './retest/attempts.ts';
import { retest, type Retested } from './retest/retest.ts';
import { besideSource, unlessShown } from './retest/source.ts';
import { groupOf, isAmong, type Result, RESULT_FORMAT, type Status } from './result.ts';

interface Checked {
  run: JudgedRun;
  checks: Draft[];
  /** The ids of the checks in the lab's own specs. */
  own: string[];
}

const isLeftOut = (check: Pick<Draft, 'id'>, { leaveOut = [] }: JudgedProfile): boolean =>
  isAmong(check, leaveOut.map(asId));

function leftOut(draft: Draft): Draft {
  if (draft.doubt === 'not-applicable') return draft;
  const { id, title } = draft;
  return {
    id,
    title,
    status: 'skipped',
    message: 'The profile leaves it out.',
    measurements: [],
    dependsOn: [],
  };
}

/** Each mistake that the rig worked round fails its check, and hides no other. */
function withKnownFailures(checks: Draft[], known: Suspicion[], profile: JudgedProfile): Draft[] {
  const all = new Map(checks.map((check) => [check.id, check]));
  for (const {
    explains: [id = ''],
    evidence,
  } of known) {
    const check = all.get(id) ?? {
      title: 'the sketch uses the pins and the port of the assignment',
      status: 'pass',
    };
    if (check.status === 'fail' || isLeftOut({ id }, profile)) continue;
    const failure = {
      status: 'fail' as const,
      message: printable(evidence),
      measurements: [],
      dependsOn: [],
    };
    all.set(id, {
      id,
      title: check.title,
      ...failure,
      ...('bench' in check && { bench: check.bench }),
    });
  }
  return [...all.values()];
}

async function check(
  trace: Trace,
  profile: JudgedProfile,
  source?: Checked,
  signal?: AbortSignal,
): Promise<Checked> {
  const bare = readRun(trace, profile);
  const run = Object.assign(bare, { reading: profile.game?.read(bare) ?? readLab(bare) });
  const { findings, own } = await runChecks(run, signal);
  const twinOf = (id: string): Draft | undefined => source?.checks.find((twin) => twin.id === id);
  const drafts = findings
    .map((finding) => withSource(draftOf(finding), twinOf(finding.id)))
    .map((draft) => (isLeftOut(draft, profile) ? leftOut(draft) : draft));
  return { run, checks: withBlame(drafts, run), own };
}

/** Checks a board's every attempt, and keeps what no wire and no reset can account for. */
async function checkBench(
  trace: Trace,
  profile: JudgedProfile,
  source?: Checked,
  signal?: AbortSignal,
): Promise<Checked & Omit<Retested<never>, 'attempt'>> {
  const { can } = trace.header.bench;
  if (can.includes('sound-wires') || !can.includes('test-wires'))
    return { ...(await check(trace, profile, source, signal)), causes: [], notes: [], wanted: [] };
  const attempts = [];
  for (const attempt of attemptsOf(trace)) {
    const checked = await check(attempt.trace, profile, source, signal);
    attempts.push({ ...attempt, ...checked, couldBeBench: checked.run.reading.couldBeBench });
  }
  const { attempt, ...retested } = retest(trace, profile, attempts, source?.checks);
  const { checks, causes } = besideSource(retested.checks, source?.checks ?? []);
  return { ...attempt, ...retested, checks, causes: [...retested.causes, ...causes] };
}

/** The parts of a board's run whose replay could settle more. */
export async function doubtedIn(
  trace: Trace,
  profile: JudgedProfile,
  signal?: AbortSignal,
): Promise<Part[]> {
  return (await checkBench(trace, profile, undefined, signal)).wanted;
}

function verdictOn(
  { run, checks, own }: Checked,
  error?: string,
): Pick<Result, 'verdict' | 'summary'> {
  const having = (status: Status): Draft[] => checks.filter((check) => check.status === status);
  const inGroups = (status: Status): string =>
    `${counted(having(status).length, 'check')} in ${listed([...new Set(having(status).map(groupOf))])}`;
  const undecided = (summary: string): ReturnType<typeof verdictOn> => ({
    verdict: 'inconclusive',
    summary,
  });
  if (error) return { verdict: 'error', summary: printable(error.replace(/\s*\n\s*/g, ' ')) };
  const isTested =
    run.profile.game ?? checks.some(({ id, status }) => own.includes(id) && status !== 'skipped');
  if (!isTested && checks[0]?.status !== 'fail')
    return undecided("None of the lab's own checks ran.");
  if (having('fail').length > 0) return { verdict: 'fail', summary: `${inGroups('fail')} failed.` };
  if (!run.end) return undecided('Nothing failed, but the trace is cut off.');
  if (having('inconclusive').length > 0) {
    return undecided(`Nothing failed, but the rig could not decide ${inGroups('inconclusive')}.`);
  }
  if (run.reading.unplayed) return undecided(run.reading.unplayed);
  return { verdict: 'pass', summary: `${counted(having('pass').length, 'check')} passed.` };
}

const shellWord = (word: string): string =>
  /^[\w./:=@+-]+$/.test(word) ? word : `'${printable(word).replaceAll("'", `'\\''`)}'`;

/** What a result says of its profile. */
export function profileInResult(profile: JudgedProfile): Result['profile'] {
  return {
    name: profile.name,
    title: profile.title,
    board: profile.board.name,
    colours: profile.game?.colours ?? [],
    baud: profile.console?.baud ?? 0,
    signals: profile.signals.map(({ name, label, kind, pin, active }) => ({
      name,
      label,
      kind,
      pin,
      active,
    })),
  };
}

export interface Examined {
  result: Result;
  /** The checks that pass, whether or not they then fail for what the rig worked round. */
  passed: string[];
  /** What else the virtual bench might work round. */
  proposals: Workaround[];
}

/** The one judge: for either bench, for a class and for a saved trace. */
export async function judge(
  trace: Trace,
  profile: JudgedProfile,
  signal?: AbortSignal,
): Promise<Result> {
  return (await examine(trace, profile, signal)).result;
}

export async function examine(
  trace: Trace,
  profile: JudgedProfile,
  signal?: AbortSignal,
): Promise<Examined> {
  const { header } = trace;
  const warnings = await loadSpecs(profile);
  const [sourceRun] = eventsOf(trace.events, 'source-run');
  const bench = { kind: 'virtual' as const, clockError: 0, can: [...ABILITIES] };
  const sourceTrace = sourceRun && {
    header: { ...header, plan: 'full' as const, bench },
    events: sourceRun.events,
  };
  const bySource = sourceTrace && (await check(sourceTrace, profile, undefined, signal));
  const onBench = await checkBench(trace, profile, bySource, signal);
  const { run, own } = onBench;

  // A board cannot be worked round, so what its source hides there is marked on the virtual bench.
  const source = (bySource ?? onBench).run.reading.events;
  const isHidden = bySource && eventsOf(source, 'workaround').length > 0;
  const marked = isHidden
    ? bySource.checks.map((each) => ({ ...each, bench: 'virtual' as const }))
    : onBench.checks;
  const facts = {
    run: isHidden ? bySource.run : run,
    checks: marked,
    source,
    code: new Source(source),
  };
  const known = workedRound(facts);
  const checks = withKnownFailures(marked, known, profile);

  const ofBench = isHidden ? unlessShown(known, onBench.checks) : onBench.causes;
  const isTold = (id: string): boolean => ofBench.some((cause) => cause.checks.includes(id));
  const ofSketch = diagnose(facts, known, checks).filter(
    (cause) =>
      !cause.checks.every(
        (id) => isTold(id) && checks.find((each) => each.id === id)?.status !== 'fail',
      ),
  );
  const stopped = signal?.aborted && own.length > 0 ? messageOf(signal.reason) : undefined;
  const { verdict, summary } = verdictOn({ run, own, checks }, run.end?.error ?? stopped);
  const result: Result = {
    format: RESULT_FORMAT,
    verdict,
    summary,
    causes: verdict === 'error' ? [] : [...ofSketch, ...ofBench],
    checks: checks.map(published),
    notes: [
      ...warnings.map((text) => `Mend the profile before it is used again: ${text}`),
      ...notesOn(run),
      ...onBench.notes,
    ],
    bench: header.bench,
    profile: profileInResult(profile),
    plan: header.plan,
    seed: header.seed,
    ...(header.sketch && { sketch: header.sketch }),
    ...(header.startedAt && { startedAt: header.startedAt }),
    playedMs: Math.round(run.reading.playedUs / 1000),
    versions: header.versions,
    command: ['simon-rig', ...header.arguments].map(shellWord).join(' '),
  };
  if (profile.showMark !== false) result.mark = markOf(result, profile);
  const canGoOn =
    verdict !== 'error' && run.can('see-source') && source.some(({ type }) => type === 'reset');
  return {
    result,
    passed: marked.filter(({ status }) => status === 'pass').map(({ id }) => id),
    proposals: canGoOn
      ? run.reading
          .proposals(facts)
          .filter(({ cause }) => verdict !== 'pass' || cause === 'no-pull-ups')
      : [],
  };
}
