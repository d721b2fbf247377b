import { messageOf } from '../common/errors.ts';
import { counted, listed, printable } from '../common/text.ts';
import { readRun } from '../spec/run.ts';
import { ABILITIES } from '../trace/abilities.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';
import { withBlame } from './blame.ts';
import { diagnose } from './causes/diagnose.ts';
import { loadSpecs, runChecks } from './check-specs.ts';
import { type Draft, draftOf, published, withSource } from './draft.ts';
import { readLab } from './lab-reading.ts';
import { notesOn } from './notes.ts';
import type { JudgedProfile, JudgedRun } from './reading.ts';
import { groupOf, type Result, RESULT_FORMAT, type Status } from './result.ts';

interface Checked {
  run: JudgedRun;
  checks: Draft[];
  /** The ids of the checks in the lab's own specs. */
  own: string[];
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
  const drafts = findings.map((finding) => withSource(draftOf(finding), twinOf(finding.id)));
  return { run, checks: withBlame(drafts, run), own };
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

/** The one judge: for either bench, for a class and for a saved trace. */
export async function judge(
  trace: Trace,
  profile: JudgedProfile,
  signal?: AbortSignal,
): Promise<Result> {
  const { header } = trace;
  const warnings = await loadSpecs(profile);
  const [sourceRun] = eventsOf(trace.events, 'source-run');
  const bench = { kind: 'virtual' as const, clockError: 0, can: [...ABILITIES] };
  const sourceTrace = sourceRun && {
    header: { ...header, plan: 'full' as const, bench },
    events: sourceRun.events,
  };
  const source = sourceTrace && (await check(sourceTrace, profile, undefined, signal));
  const checked = await check(trace, profile, source, signal);
  const { run, checks } = checked;

  const stopped = signal?.aborted && checked.own.length > 0 ? messageOf(signal.reason) : undefined;
  const { verdict, summary } = verdictOn(checked, run.end?.error ?? stopped);
  const facts = { run, checks, source: (source ?? checked).run.reading.events };
  return {
    format: RESULT_FORMAT,
    verdict,
    summary,
    causes: verdict === 'error' ? [] : diagnose(facts),
    checks: checks.map(published),
    notes: [
      ...warnings.map((text) => `Mend the profile before it is used again: ${text}`),
      ...notesOn(run),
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
}
