// Turns the search round: which wrong edits of a lab's solution do its checks let through?
import { Random } from '../common/random.ts';
import { GAME } from '../judge/retest/attempts.ts';
import type { RepairEdit } from '../trace/repair.ts';
import { buildBatch } from './batch.ts';
import { CHANGES, editsOf } from './catalogue/catalogue.ts';
import { NO_HINTS } from './catalogue/hints.ts';
import { Code } from './code.ts';
import { sentenceOn, visibleParting } from './difference.ts';
import { applied, type Edit, type Files, linesOf } from './edit.ts';
import { randomBoot } from './random-inputs.ts';
import { type Behaviour, type PlayedBoot, bootsIn, replay, type Replaying } from './replay.ts';
import { HASTE } from './search.ts';
import { Switcher } from './switched.ts';
import { Budget, type ExaminedSketch, type Subject, type Trials } from './trials.ts';

const BATCH_SIZE = 400;
/** About five minutes of one core, which only an Uno's trials come near. */
const WORK = 300_000;
const RANDOM_BOOTS = 3;
const LONGEST_REPLAY_US = 60e6;
/** Most wrong games fail within this time, which spares the whole plan. */
const FIRST_GAME_US = 25e6;
/** Of the edits of one token, this many are enough to show a gap. */
const MOST_FOR_A_PLACE = 3;

export interface Survivor extends RepairEdit {
  /** How the edited sketch behaves otherwise, as a sentence. */
  difference: string;
}

export interface Vetting {
  /** How many edits were built. */
  tried: number;
  /** How many of them changed what the sketch does. */
  different: number;
  survivors: Survivor[];
  /** How many were left when the work ran out, if any were. */
  untried?: number;
}

class Vet {
  readonly vetting: Vetting = { tried: 0, different: 0, survivors: [] };
  readonly budget = new Budget(WORK);

  readonly #files: Files;
  readonly #trials: Trials;
  readonly #due: Map<PlayedBoot, Behaviour>;
  readonly #trial: Subject['trial'];

  constructor(files: Files, plain: Subject, boots: PlayedBoot[], trials: Trials) {
    this.#files = files;
    this.#trials = trials;
    this.#trial = plain.trial;
    this.#due = new Map(boots.map((boot) => [boot, this.#replay(plain, boot)]));
  }

  async try(edit: Edit, program: Subject['program'], number = 0): Promise<void> {
    const subject = { program, workarounds: [], trial: { ...this.#trial, edit: number } };
    this.#trials.signal?.throwIfAborted();
    if (this.budget.isSpent) return void (this.vetting.untried = (this.vetting.untried ?? 0) + 1);
    this.vetting.tried++;
    const difference = this.#difference(subject);
    if (difference === undefined) return;
    this.vetting.different++;
    const hasGame = [...this.#due.keys()].some(({ part }) => part === GAME);
    for (const extent of hasGame ? [{ parts: [GAME], untilUs: FIRST_GAME_US }, {}] : [{}]) {
      const { drafts, trace } = await this.#trials.play(subject, extent);
      this.budget.played(trace, drafts.length);
      if (drafts.some(({ status }) => status === 'fail')) return;
    }
    const { result, trace } = await this.#trials.examine(applied(this.#files, edit));
    this.budget.built();
    this.budget.played(trace, result.checks.length);
    const [line] = linesOf(this.#files, edit);
    if (line && result.verdict === 'pass') this.vetting.survivors.push({ ...line, difference });
  }

  #replay(subject: Subject, boot: PlayedBoot, isEnough?: Replaying['isEnough']): Behaviour {
    return replay(
      this.#trials.setUp(subject),
      boot,
      Math.min(boot.lengthUs, LONGEST_REPLAY_US),
      this.budget,
      { isEnough },
    );
  }

  #difference(subject: Subject): string | undefined {
    const { profile } = this.#trials;
    for (const [boot, due] of this.#due) {
      const hasParted = (so: Behaviour, seenUs: number): boolean =>
        (visibleParting(due, so, profile)?.us ?? Infinity) < seenUs - 5e6;
      const parting = visibleParting(due, this.#replay(subject, boot, hasParted), profile);
      if (parting) return sentenceOn(parting, boot, profile);
    }
    return undefined;
  }
}

/** `solution` is a run of `files` that passed. */
export async function vet(
  files: Files,
  solution: ExaminedSketch,
  trials: Trials,
  onProgress?: (text: string) => void,
): Promise<Vetting> {
  const { program, result } = solution;
  if (!program) return { tried: 0, different: 0, survivors: [] };
  const hasty = { program, workarounds: [], trial: HASTE };
  const rested = await trials.play(hasty);
  const isHasty = rested.drafts.every(({ status }) => status !== 'fail');
  const recorded = bootsIn((isHasty ? rested : solution).trace.events);
  const random = new Random(result.seed);
  const boots = [
    ...recorded,
    ...Array.from({ length: RANDOM_BOOTS }, () => randomBoot(trials.profile, recorded, random)),
  ];
  const vetter = new Vet(
    files,
    isHasty ? hasty : { ...hasty, trial: { ...HASTE, restUs: 0 } },
    boots,
    trials,
  );

  const code = await Code.of(files);
  const switcher = new Switcher(code);
  const counts = new Map<string, number>();
  const edits = editsOf(code, NO_HINTS, CHANGES).filter((edit) => {
    const place = `${edit.splices[0]?.file} ${edit.splices[0]?.start}`;
    counts.set(place, (counts.get(place) ?? 0) + 1);
    return (counts.get(place) ?? 0) <= MOST_FOR_A_PLACE && linesOf(files, edit).length === 1;
  });
  const show = (): void => onProgress?.(`Edit ${vetter.vetting.tried + 1} of ${edits.length}`);
  // In any order, so that those which the work suffices for are spread over the sketch.
  const shuffled = <Item>(items: Iterable<Item>): Item[] =>
    Array.from(items, (item) => ({ item, key: random.next() }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);
  const shared = shuffled(edits.filter((edit) => switcher.takes(edit)));
  while (shared.length > 0) {
    const batch = await buildBatch(shared.splice(0, BATCH_SIZE), switcher, trials, vetter.budget);
    for (const [number, edit] of shuffled(batch?.edits ?? [])) {
      show();
      if (batch) await vetter.try(edit, batch.program, number);
    }
  }
  for (const edit of edits.filter((each) => !switcher.takes(each))) {
    show();
    const built = vetter.budget.isSpent ? solution : await trials.build(applied(files, edit));
    vetter.budget.built();
    if (built.program) await vetter.try(edit, built.program);
  }
  vetter.vetting.survivors.sort(
    (a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.after.localeCompare(b.after),
  );
  return vetter.vetting;
}
