// Mends a sketch one mistake at a time.
import { editsOf } from './catalogue/catalogue.ts';
import { rewirings } from './catalogue/pins.ts';
import { Code } from './code.ts';
import { type Edit, type Files, linesOf } from './edit.ts';
import { hintsFor } from './hints.ts';
import { Mending, type RepairEvent } from './mending.ts';
import { search } from './search.ts';
import { Budget, type ExaminedSketch, type Trials } from './trials.ts';

const WORK = 8000;
const MOST_REPAIRS = 4;
/** Screening is not exact, so the best edit may not be borne out. */
const MOST_CONFIRMED = 3;
const MOST_RIVALS = 4;
/** Many an edit with lower odds mends a check or two by accident. To mend many, or all of one cause, is harder. */
const LEAST_ODDS = { much: 4, noCause: 9, partOfCause: 50 };
const MANY_CHECKS = 5;
/** Over three times the longest sketch that a course has brought. */
const LARGEST_BYTES = 100_000;

/** No two repairs may touch one line. */
const isApart = (files: Files, edit: Edit, taken: RepairEvent['edits']): boolean =>
  linesOf(files, edit).every(({ file, line }) =>
    taken.every((own) => own.file !== file || own.line !== line),
  );

/** The edits that each search finds, the best first. */
async function* findsFor(
  { files, sketch, changed }: Mending,
  trials: Trials,
  budget: Budget,
): AsyncIterable<Edit[]> {
  const { program, result, workarounds } = sketch;
  if (!program) return;
  const start = {
    code: await Code.of(files),
    program,
    helped: workarounds,
    causes: result.causes,
    taken: changed,
  };
  // A move of the wires has been played already, so its edit needs no screening.
  const moved = editsOf(start.code, hintsFor([], trials, workarounds), [rewirings]).filter((edit) =>
    isApart(files, edit, changed),
  );
  if (moved.length > 0) yield moved;
  // A mistake that was worked round shows only without that help, and any other only with it.
  const halfway = (budget.spent + budget.total) / 2;
  if (workarounds.length > 0)
    yield* search({ ...start, workarounds: [] }, [], trials, budget, halfway);
  const passed = result.checks.filter(({ status }) => status === 'pass').map(({ id }) => id);
  yield* search({ ...start, workarounds }, passed, trials, budget, budget.total);
}

/** `onProgress` hears what share of the most work that it may take has been done. */
export async function repairsFor(
  handedIn: Files,
  examined: ExaminedSketch,
  trials: Trials,
  onProgress?: (share: number) => void,
): Promise<RepairEvent[]> {
  if (Object.values(handedIn).join('').length > LARGEST_BYTES) return [];
  const budget = new Budget(WORK * trials.profile.board.searchWork, onProgress);
  const mending = new Mending(handedIn, examined, trials, budget);
  const { repairs, edits } = mending;
  let firsts: Edit[] = [];
  for (let goesOn = true; goesOn && repairs.length < MOST_REPAIRS && !budget.isSpent;) {
    if (mending.sketch.result.verdict !== 'fail' || !mending.sketch.program) break;
    goesOn = false;
    for await (const finds of findsFor(mending, trials, budget)) {
      if (mending.changed.length === 0) firsts = finds;
      goesOn = await mending.keepOneOf(finds.slice(0, MOST_CONFIRMED));
      if (goesOn) break;
    }
  }
  // The first edit may only have made up for what a later one mends.
  const later = repairs.slice(1);
  const shorter = new Mending(handedIn, examined, trials, budget);
  await shorter.repeat(later);
  if (shorter.passes) return shorter.repairs;
  if (mending.passes) return repairs;

  // While a second mistake hides what they do, several edits may seem to mend the first alike.
  const isFree = (edit: Edit): boolean =>
    isApart(
      handedIn,
      edit,
      later.flatMap((each) => each.edits),
    );
  const rivals = later.length > 0 ? firsts.filter((edit) => edit !== edits[0] && isFree(edit)) : [];
  for (const rival of rivals.slice(0, MOST_RIVALS)) {
    if (budget.isSpent) break;
    const other = new Mending(handedIn, examined, trials, budget);
    if (await other.keepOneOf([rival])) await other.repeat(later);
    if (other.passes) return other.repairs;
  }
  // An unlikely edit stands only if it has led to a sketch that fails nothing.
  if (mending.sketch.result.verdict !== 'fail') return repairs;
  const mended = repairs.flatMap(({ mends }) => mends);
  const unlikely = repairs.findIndex(({ mends }, index) => {
    const touched = examined.result.causes.filter(({ checks }) =>
      checks.some((id) => mends.includes(id)),
    );
    const whole = touched.filter(({ checks }) => checks.every((id) => mended.includes(id)));
    const isMuch = whole.length > 0 || mends.length >= MANY_CHECKS;
    const least = isMuch
      ? LEAST_ODDS.much
      : touched.length > 0
        ? LEAST_ODDS.partOfCause
        : LEAST_ODDS.noCause;
    return (edits[index]?.odds ?? 0) < least;
  });
  return unlikely < 0 ? repairs : repairs.slice(0, unlikely);
}
