// The worker that does the page's jobs, with the command line's own `run`.
import type { Diagnostic } from '../../simulator/compiler/diagnostics.ts';
import '../platform/host.ts';
import { prepareVirtualBench } from '../../bench/virtual-bench.ts';
import { report, serve } from '../../common/thread.ts';
import { asShown, withoutHidden } from '../../judge/hidden.ts';
import { reportPage } from '../../report/report-page.ts';
import { signalsOf } from '../../report/signals.ts';
import { type RunProfile, run } from '../../run/run.ts';
import { startToolchain } from '../../simulator/compiler/toolchain.ts';
import { engineOf } from '../../simulator/engine.ts';
import { readShelves } from '../../simulator/libraries/shelf.ts';
import { binarySource, type SketchSource, sourceOf } from '../../simulator/sketch-source.ts';
import { byTime } from '../../trace/moment.ts';
import { eventsOf, type Trace } from '../../trace/trace.ts';
import { LAB_ROOT, LIBRARIES_FILE } from '../manifest.ts';
import type { Checked, Deed, Job, Remark } from '../messages.ts';
import { mount } from '../platform/fs.ts';
import { MANIFEST } from '../platform/manifest.ts';
import { fetchPacked } from '../platform/packed.ts';
import { sketchIn, type Work } from '../work.ts';
import { LiveBoard } from './live-board.ts';

/** Makes a lab of a stored profile, with its game if it has one. */
type ReadLab = (stored: { header: { profile: object } }, source: string) => RunProfile;

let live: LiveBoard | undefined;
let search: AbortController | undefined;

async function loadLab(read: ReadLab): Promise<RunProfile> {
  const { document, source } = MANIFEST.lab;
  const profile = read({ header: { profile: document } }, source);
  const libraries = await (await fetchPacked(LIBRARIES_FILE)).json();
  // The rig looks whether a spec's file has changed, and workers/specs.ts has its code.
  mount(LAB_ROOT, { ...libraries, ...Object.fromEntries(profile.specs.map((file) => [file, ''])) });
  return profile;
}

async function sourceIn(work: Work, { libraries }: RunProfile): Promise<SketchSource> {
  if (MANIFEST.lab.takesBinary)
    return binarySource(work.name, Buffer.from(work.files[work.name] ?? '', 'base64'));
  return sourceOf(work.name, await sketchIn(work), await readShelves(libraries));
}

async function check(work: Work, profile: RunProfile): Promise<Checked> {
  const { signal } = (search = new AbortController());
  const { result: whole, trace } = await run({
    profile: asShown(profile),
    sketch: work.name,
    source: await sourceIn(work, profile),
    plan: 'full',
    seed: MANIFEST.seed,
    signal,
    repair: { isShown: false, onVerdict: ({ verdict, summary }) => report({ verdict, summary }) },
  });
  signal.throwIfAborted();
  const result = withoutHidden(whole, profile);
  delete result.versions.node;
  const signals = signalsOf(result, trace);
  const diagnostics = eventsOf(trace.events, 'build').flatMap((build) => build.diagnostics);
  const page = await reportPage(result, trace, signals);
  return { result, diagnostics, signals, deeds: deedsIn(trace), report: page };
}

function deedsIn({ events }: Trace): Deed[] {
  const deeds = events.flatMap((event) => {
    const isSeen = event.type === 'output' || event.type === 'line';
    return isSeen && event.file && event.line
      ? { us: event.us, file: event.file, line: event.line }
      : [];
  });
  return deeds.sort(byTime);
}

async function play(
  work: Work,
  profile: RunProfile,
  board: LiveBoard,
): Promise<Diagnostic[] | undefined> {
  const source = await sourceIn(work, profile);
  const { event, program } = await engineOf(profile.board).build(source);
  if (!program) return event.diagnostics;
  await board.run(program, profile, report);
  return undefined;
}

async function perform({ job, given }: Job, lab: Promise<RunProfile>): Promise<unknown> {
  if (job === 'check') return check(given, await lab);
  const board = (live = new LiveBoard());
  return play(given, await lab, board);
}

export function serveChecks(read: ReadLab): void {
  // Now and then Firefox never comes back from starting this worker later, while the compiler loads.
  prepareVirtualBench();
  if (!MANIFEST.lab.takesBinary) startToolchain();
  const lab = loadLab(read);
  serve((job: Job) => perform(job, lab), {
    onRemark(remark: Remark) {
      if ('touch' in remark) return live?.touch(remark.touch);
      live?.end();
      search?.abort();
    },
  });
}
