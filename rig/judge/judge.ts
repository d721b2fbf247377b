import { messageOf } from '../common/errors.ts';
import { counted, listed, printable } from '../common/text.ts';
import { readRun } from '../spec/run.ts';
import { ABILITIES } from '../trace/abilities.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';
import { loadSpecs, runChecks } from './check-specs.ts';
import { diagnose, type Diagnosis } from './diagnose.ts';
import { type Draft, draftOf, published, withSource } from './draft.ts';
import { unlessLacking } from './lacks.ts';
import { markOf } from './marks/mark.ts';
import type { Mistake, Played } from './mistake.ts';
import { ownMistakes } from './mistakes/own.ts';
import { notesOn } from './notes.ts';
import type { JudgedProfile, JudgedRun } from './reading.ts';
import { type Cause, groupOf, type Result, RESULT_FORMAT, type Status } from './result.ts';
import { repairsIn, warningNotes, withRepairs } from './repairs.ts';
import { attemptsOf, type PlayName } from './retest/attempts.ts';
import { Retest, type Retested } from './retest/retest.ts';
import { besideSource, unlessShown } from './retest/source.ts';
import { type Experiment, experimentsFor } from './workarounds.ts';

interface Checked extends Diagnosis {
  run: JudgedRun;
  mistakes: Mistake[];
  /** The ids of the checks in the lab's own specs. */
  own: string[];
}

/** Each check as it comes out by itself, before any is put down to another. */
export async function checkAlone(
  trace: Trace,
  profile: JudgedProfile,
  signal?: AbortSignal,
): Promise<Pick<Checked, 'run' | 'own' | 'checks'>> {
  const bare = readRun(trace, profile);
  const run = Object.assign(bare, { reading: profile.lab.read(bare) });
  const { findings, own } = await runChecks(run, signal);
  const applying = findings.filter(
    ({ ending }) => ending?.kind !== 'doubt' || ending.doubt !== 'not-applicable',
  );
  return { run, own, checks: unlessLacking(applying.map(draftOf), trace.events, profile) };
}

async function check(
  trace: Trace,
  profile: JudgedProfile,
  source?: Checked,
  signal?: AbortSignal,
): Promise<Checked> {
  const { lab } = profile;
  const { run, own, checks } = await checkAlone(trace, profile, signal);
  const twinOf = (id: string): Draft | undefined => source?.checks.find((twin) => twin.id === id);
  const found = checks.map((draft) => withSource(draft, twinOf(draft.id)));
  const { drafts, mistakes: declared } = await ownMistakes(run, found, signal);
  const mistakes = [...lab.mistakes.basic, ...declared, ...lab.mistakes.others];
  const diagnosis = await diagnose(drafts, run, mistakes, (source?.run ?? run).reading.events);
  return { ...diagnosis, run, mistakes, own };
}

/** Checks a board's every attempt, and keeps what no wire and no reset can account for. */
async function checkBench(
  trace: Trace,
  profile: JudgedProfile,
  source?: Checked,
  signal?: AbortSignal,
): Promise<Checked & Omit<Retested<never>, 'attempt'> & { ofBench: Cause[] }> {
  const { can } = trace.header.bench;
  if (can.includes('sound-wires') || !can.includes('test-wires'))
    return { ...(await check(trace, profile, source, signal)), ofBench: [], notes: [], wanted: [] };
  const attempts = [];
  for (const attempt of attemptsOf(trace)) {
    const checked = await check(attempt.trace, profile, source, signal);
    const couldBeBench = (id: string): boolean =>
      checked.own.includes(id) || !!checked.facts.couldBeBench?.(id);
    attempts.push({ ...attempt, ...checked, couldBeBench });
  }
  const { attempt, ...retested } = new Retest(trace, profile, attempts, source?.checks).settle();
  const { checks, causes: differences } = besideSource(retested.checks, source?.checks ?? []);
  const ofBench = [...retested.causes, ...differences];
  // Only what still stands has a cause in the sketch.
  const { causes } = await diagnose(checks, attempt.run, attempt.mistakes, attempt.facts.source);
  const isOfBench = (id: string): boolean =>
    ofBench.some((cause) => cause.checks.includes(id)) &&
    checks.find((each) => each.id === id)?.status !== 'fail';
  return {
    ...attempt,
    ...retested,
    checks,
    ofBench,
    causes: causes.filter((cause) => !cause.checks.every(isOfBench)),
  };
}

/** The parts of a board's run whose replay could settle more. */
export async function doubtedIn(
  trace: Trace,
  profile: JudgedProfile,
  signal?: AbortSignal,
): Promise<PlayName[]> {
  return (await checkBench(trace, profile, undefined, signal)).wanted;
}

function verdictOn(
  { run, checks, own }: Pick<Checked, 'run' | 'checks' | 'own'>,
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
    run.profile.lab.specs.length > 0 ||
    checks.some(({ id, status }) => own.includes(id) && status !== 'skipped');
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
    colours: profile.lab.colours(profile),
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
  facts: Played;
  /** What else the virtual bench might work round. */
  experiments: Experiment[];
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
  // That is never a pass, for which the board itself must have been seen to work.
  const isHidden =
    bySource?.checks.some(({ status }) => status === 'fail') &&
    eventsOf(source, 'workaround').length > 0;
  const marked = bySource && isHidden ? bySource : onBench;
  const checks = marked.checks.map((each): Draft =>
    isHidden ? { ...each, bench: 'virtual' } : each,
  );

  const ofBench = isHidden ? unlessShown(marked.causes, onBench.checks) : onBench.ofBench;
  const ofSketch = withRepairs(marked.causes, checks, repairsIn(trace, profile));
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
      ...notesOn(run).filter((note) => !ofSketch.some(({ evidence }) => evidence === note)),
      ...onBench.notes,
      ...warningNotes(sourceRun?.events ?? trace.events, ofSketch, checks),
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
  for (const { lines, mark, outOf } of result.mark ? eventsOf(trace.events, 'fixed-build') : [])
    result.fixedBuild = { lines, mark, outOf };
  const canGoOn =
    verdict !== 'error' && run.can('see-source') && source.some(({ type }) => type === 'reset');
  const { facts, mistakes } = marked;
  const experiments = canGoOn ? experimentsFor(mistakes, facts, verdict === 'pass') : [];
  return { result, facts, experiments };
}
