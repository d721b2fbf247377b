// Looks for one edit that mends some checks, the likeliest edits first.
import type { Workaround } from '../judge/mistake.ts';
import type { Cause, SourceLine } from '../judge/result.ts';
import { partOf } from '../parts/parts.ts';
import type { Program } from '../simulator/program.ts';
import { buildBatch } from './batch.ts';
import { editsOf } from './catalogue/catalogue.ts';
import type { Code } from './code.ts';
import { applied, type Edit, lineAt } from './edit.ts';
import { hintsFor } from './hints.ts';
import { type Outlook, type Score, Screen } from './screen.ts';
import { Switcher } from './switched.ts';
import type { Budget, Subject, Trials } from './trials.ts';

/** A trial makes one pass of loop() in each tick of `millis()`, which is several times quicker. */
export const HASTE = { restUs: 1000, hangUs: 30_000 };
/** A build's time grows faster than its edits. */
const BATCH_SIZES = [60, 200, ...Array<number>(7).fill(350)];
/** An edit that needs a build of its own must be this many times as likely. */
const OWN_BUILD_HANDICAP = 20;
/** Odds from which the text alone makes an edit worth a whole play. */
const SUSPICIOUS = 100;
/** An edit that is less likely than this passes more often by a gap in the checks than by mending. */
const LEAST_MERIT = 0.2;
/** With lower odds, an edit that leaves failures is worth going on from only if nothing better turns up. */
const LEAST_PARTIAL_ODDS = 6;
/** A play takes as much work as this many replays. */
const REPLAYS_A_PLAY = 6;
/** How much more work goes into finding a better edit: than one that removes, adds, or leaves failures. */
const PERSISTENCE = { removal: 1000, addition: 400, partial: 1000 };

export interface Start {
  code: Code;
  program: Program;
  workarounds: Workaround[];
  /** Those that got the sketch furthest, whether or not this search has them. */
  helped: Workaround[];
  causes: Cause[];
  /** Those that an earlier repair has changed. */
  taken: SourceLine[];
}

interface Candidate extends Outlook {
  edit: Edit;
  subject: Subject;
  /** Its odds, by what its replay showed. `weight` is its place in the queue. */
  merit: number;
}

type Find = Score & { edit: Edit; weight: number };

export const isLikely = ({ odds }: Edit): boolean => odds >= LEAST_PARTIAL_ODDS;

const textOf = ({ splices }: Edit): string => splices.map(({ text }) => text.trim()).join();

/** A new statement can make up for a wrong one elsewhere, and a removal can switch a feature off. */
const doubtOf = ({ kind, removes }: Edit): number =>
  removes ? 2 : Number(kind === 'missing-statement');

const byMerit = (a: Find, b: Find): number =>
  Number(b.isComplete) - Number(a.isComplete) ||
  Number(isLikely(b.edit)) - Number(isLikely(a.edit)) ||
  b.passes - a.passes ||
  doubtOf(a.edit) - doubtOf(b.edit) ||
  b.weight - a.weight;

class Search {
  readonly #finds: Find[] = [];
  readonly #start: Start;
  readonly #trials: Trials;
  readonly #budget: Budget;
  readonly #screen: Screen;
  readonly #trial: Subject['trial'];
  readonly #switcher: Switcher;
  /** The signatures of the edits that were played, and left failures. */
  readonly #tried = new Set<string>();
  /** How many edits have been replayed, and their weights in all. It starts as if from an ordinary sketch. */
  readonly #screened = { count: 20, weight: 3 };
  #waiting: Candidate[] = [];
  #limit: number;

  constructor(
    start: Start,
    screen: Screen,
    trial: Subject['trial'],
    trials: Trials,
    budget: Budget,
    limit: number,
  ) {
    this.#start = start;
    this.#screen = screen;
    this.#trial = trial;
    this.#trials = trials;
    this.#budget = budget;
    this.#switcher = new Switcher(start.code);
    this.#limit = limit;
  }

  get #isOver(): boolean {
    this.#trials.signal?.throwIfAborted();
    return this.#budget.spent >= this.#limit;
  }

  /** Gives its finds whenever it has looked long enough for better, and goes on if none was of use. */
  async *run(): AsyncIterable<Edit[]> {
    const limit = this.#limit;
    const steps = this.#steps()[Symbol.asyncIterator]();
    while (!(await steps.next()).done) {
      if (!this.#isOver) continue;
      if (this.#budget.spent >= limit) break;
      yield this.#finds.splice(0).map(({ edit }) => edit);
      this.#limit = limit;
    }
    yield this.#finds.map(({ edit }) => edit);
  }

  /** Each step is a build, a replay or a play. */
  async *#steps(): AsyncIterable<void> {
    const batches = this.#batches();
    for (const [index, { edits, isShared }] of batches.entries()) {
      yield* isShared ? this.#screenShared(edits) : this.#screenAlone(edits[0] as Edit);
      yield* this.#tryWaiting(batches[index + 1]?.odds ?? 0);
    }
  }

  #batches(): { edits: Edit[]; isShared: boolean; odds: number }[] {
    const { code, causes, taken, helped } = this.#start;
    // What the rig could work round is nearly always a pin or a port.
    const isBare = this.#start.workarounds.length < helped.length;
    const named = causes.flatMap(({ source = [] }) => source);
    const touches = ({ splices }: Edit, lines: SourceLine[], within: number): boolean =>
      lines.length > 0 &&
      splices.some(({ file, start, end }) => {
        const [first, last] = [start, end].map((index) =>
          lineAt(code.files[file] ?? '', index),
        ) as [number, number];
        return lines.some(
          (each) => each.file === file && each.line >= first - within && each.line <= last + within,
        );
      });
    const edits = editsOf(code, hintsFor(this.#screen.failures, this.#trials, helped))
      .filter((edit) => !touches(edit, taken, 0))
      .map((edit) => (touches(edit, named, 2) ? { ...edit, odds: edit.odds * 1.5 } : edit))
      .map((edit) => (isBare && edit.kind === 'set-up' ? { ...edit, odds: edit.odds * 6 } : edit))
      .sort((a, b) => b.odds - a.odds);
    const shared = edits.filter((edit) => this.#switcher.takes(edit));
    const sharing = new Set(shared);
    const alone = edits.filter((edit) => !sharing.has(edit));
    const middleOdds = (some: Edit[]): number => some[some.length >> 2]?.odds ?? 0;
    return [
      ...BATCH_SIZES.map((size) => shared.splice(0, size)).map((some) => ({
        edits: some,
        isShared: true,
        odds: middleOdds(some),
      })),
      ...alone.map((edit) => ({
        edits: [edit],
        isShared: false,
        odds: edit.odds >= SUSPICIOUS ? edit.odds : edit.odds / OWN_BUILD_HANDICAP,
      })),
    ]
      .filter(({ edits: some }) => some.length > 0)
      .sort((a, b) => b.odds - a.odds);
  }

  async *#screenShared(edits: Edit[]): AsyncIterable<void> {
    const batch = await buildBatch(edits, this.#switcher, this.#trials, this.#budget);
    if (!batch) return yield;
    const likeliestFirst = [...batch.edits].sort(([, a], [, b]) => b.odds - a.odds);
    for (const [index, [number, edit]] of likeliestFirst.entries()) {
      yield this.#add(edit, batch.program, number);
      // What is already likelier than all that is left need not wait for it.
      yield* this.#tryWaiting(likeliestFirst[index + 1]?.[1].odds ?? Infinity);
    }
  }

  async *#screenAlone(edit: Edit): AsyncIterable<void> {
    const { program } = await this.#trials.build(applied(this.#start.code.files, edit));
    this.#budget.built();
    if (program) this.#add(edit, program, 0);
    yield;
  }

  #add(edit: Edit, program: Program, number: number): void {
    const subject = {
      program,
      trial: { ...this.#trial, edit: number },
      workarounds: this.#start.workarounds,
    };
    const outlook = this.#screen.outlook(subject);
    this.#screened.count++;
    this.#screened.weight += outlook.weight;
    const least = edit.odds >= SUSPICIOUS ? 0.1 : 0;
    const merit = edit.odds * Math.max(outlook.weight, least);
    if (merit >= LEAST_MERIT)
      this.#waiting.push({ ...outlook, edit, subject, merit, weight: merit });
  }

  /** The fewer edits get past their replay, the more it says for one that did, and the sooner that is played. */
  async *#tryWaiting(nextOdds: number): AsyncIterable<void> {
    const { count, weight: passed } = this.#screened;
    const leastWeight = nextOdds / (1 + count / (passed * REPLAYS_A_PLAY));
    while (this.#waiting.some((each) => this.#placeOf(each) >= leastWeight)) {
      const next = this.#waiting.reduce((best, each) =>
        this.#placeOf(each) > this.#placeOf(best) ? each : best,
      );
      this.#waiting = this.#waiting.filter((each) => each !== next);
      const { edit, subject, signature } = next;
      const weight = next.weight * (this.#tried.has(signature) ? 0.15 : 1);
      // Edits that replay alike need not be alike, so it only loses its place.
      if (weight < next.weight && signature !== '') {
        this.#waiting.push({ ...next, weight, signature: '' });
        continue;
      }
      const isUnseen = edit.odds >= SUSPICIOUS && next.merit < edit.odds;
      const score = await this.#screen.score(subject, isUnseen ? undefined : next.extent);
      if (!score?.isComplete && signature !== '') this.#tried.add(signature);
      if (score) this.#keep({ ...score, edit, weight: next.merit });
      yield;
    }
  }

  /** An edit that helps in part has rivals: any that is as likely, and its own statement in another place. */
  #placeOf({ edit, weight }: Candidate): number {
    const [{ edit: best } = {}] = this.#finds;
    const isMoved = best?.kind === 'missing-statement' && textOf(best) === textOf(edit);
    return best && (isMoved || edit.odds >= best.odds) ? Math.max(weight, best.odds) : weight;
  }

  #keep(find: Find): void {
    this.#finds.push(find);
    this.#finds.sort(byMerit);
    if (this.#finds[0] !== find) return;
    const isSure = find.edit.odds >= SUSPICIOUS / 4;
    const more = find.isComplete
      ? ([0, PERSISTENCE.addition, PERSISTENCE.removal][isSure ? 0 : doubtOf(find.edit)] ?? 0)
      : PERSISTENCE.partial * (isSure ? 0.1 : isLikely(find.edit) ? 1 : 3);
    const { searchWork } = this.#trials.profile.board;
    this.#limit = Math.min(this.#limit, this.#budget.spent + more * searchWork);
  }
}

/**
 * The edits that seem to help, the best first. None has been confirmed. `passed` are the checks that an
 * ordinary run passes, and the search stops at `limit` of the budget.
 */
export async function* search(
  start: Start,
  passed: string[],
  trials: Trials,
  budget: Budget,
  limit: number,
): AsyncIterable<Edit[]> {
  // A sketch that counts its passes goes otherwise with a rest after each, and must do without.
  const mayRest = !trials.profile.signals.some((signal) => partOf(signal).isTimed);
  for (const restUs of mayRest ? [HASTE.restUs, HASTE.restUs / 4, 0] : [0]) {
    const trial = { ...HASTE, restUs };
    const { program, workarounds, causes } = start;
    const checks = causes.map((cause) => cause.checks);
    const screen = await Screen.of({ program, workarounds, trial }, checks, trials, budget);
    const isAlike = trial.restUs === 0 || screen.failures.every(({ id }) => !passed.includes(id));
    if (!isAlike || screen.failures.length === 0) continue;
    return yield* new Search(start, screen, trial, trials, budget, limit).run();
  }
}
