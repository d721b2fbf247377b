import { counted, listed, printable } from '../common/text.ts';
import type { Profile } from '../profile/profile.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';
import { toChecks } from './checks.ts';
import { diagnose } from './diagnosis/diagnose.ts';
import { type Evidence, readEvidence } from './evidence.ts';
import { notesOn } from './notes.ts';
import { type Check, groupOf, type Result, RESULT_FORMAT, type Status } from './result.ts';
import { runSpecs } from './run-specs.ts';

function verdictOn(
  checks: Check[],
  { end, rounds }: Evidence,
): Pick<Result, 'verdict' | 'summary'> {
  const having = (status: Status): Check[] => checks.filter((check) => check.status === status);
  const inGroups = (status: Status): string =>
    `${counted(having(status).length, 'check')} in ${listed([...new Set(having(status).map(groupOf))])}`;
  if (end?.error)
    return { verdict: 'error', summary: printable(end.error.replace(/\s*\n\s*/g, ' ')) };
  if (having('fail').length > 0) return { verdict: 'fail', summary: `${inGroups('fail')} failed.` };
  if (!end)
    return { verdict: 'inconclusive', summary: 'Nothing failed, but the trace is cut off.' };
  if (having('inconclusive').length > 0) {
    return {
      verdict: 'inconclusive',
      summary: `Nothing failed, but the rig could not decide ${inGroups('inconclusive')}.`,
    };
  }
  if (rounds.length === 0) return { verdict: 'inconclusive', summary: 'No game was played.' };
  return { verdict: 'pass', summary: `${counted(having('pass').length, 'check')} passed.` };
}

const shellWord = (word: string): string =>
  /^[\w./:=@+-]+$/.test(word) ? word : `'${printable(word).replaceAll("'", `'\\''`)}'`;

/** The one judge: for either bench, for a class and for a saved trace. */
export async function judge(trace: Trace, profile: Profile): Promise<Result> {
  const { header } = trace;
  const evidence = readEvidence(trace, profile);
  const [sourceRun] = eventsOf(trace.events, 'source-run');
  const virtual = { ...header, plan: 'full', bench: { kind: 'virtual', clockError: 0 } } as const;
  const source = sourceRun && readEvidence({ header: virtual, events: sourceRun.events }, profile);
  const bySource = source ? toChecks(await runSpecs(source), source, []) : [];
  const checks = toChecks(await runSpecs(evidence), evidence, bySource);

  const { verdict, summary } = verdictOn(checks, evidence);
  const playedUs = evidence.startups.reduce(
    (sum, { boot }) => sum + boot.watchedUs - boot.reset.us,
    0,
  );
  return {
    format: RESULT_FORMAT,
    verdict,
    summary,
    causes:
      verdict === 'error'
        ? []
        : diagnose({ ...evidence, source: (source ?? evidence).events, checks }),
    checks,
    notes: notesOn(evidence),
    bench: header.bench,
    profile: {
      name: profile.name,
      title: profile.title,
      board: profile.board.name,
      colours: profile.colours.map(({ name }) => name),
      baud: profile.console.baud,
    },
    plan: header.plan,
    seed: header.seed,
    ...(header.sketch && { sketch: header.sketch }),
    ...(header.startedAt && { startedAt: header.startedAt }),
    playedMs: Math.round(playedUs / 1000),
    versions: header.versions,
    command: ['simon-rig', ...header.arguments].map(shellWord).join(' '),
  };
}
