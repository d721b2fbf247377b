// Which button answers which LED: the one with which the game goes on to a longer playback.
import { coloursOf, gapsOf } from '../reader/flashes.ts';
import type { Experiments, Push, Written } from './experiments.ts';
import {
  findBlinkingLeds,
  findDrawnLeds,
  firstDifference,
  type Leds,
  type PinUses,
  steadyEdges,
} from './pins.ts';
import { type Course, type Pace, type Pairs, LearningBench } from './table.ts';

/** A game that has been played for some rounds. */
export interface Solved {
  table: LearningBench;
  pairs: Pairs;
  /** From its first round on. That of a game with a start button begins with its press. */
  rounds: Course[];
}

type Progress = Omit<Solved, 'table'>;

/** A show may look like one won round, or two, and hardly like three. */
const SURE_WINS = 3;
const MOST_WINS = 12;
const MOST_GUESSES = 24;
/** By now a tune at the start is over. */
export const START_US = 12e6;
export const START_HOLDS_US = [150e3, 500e3, 1.5e6];
const PACES: Pace[] = [
  { gapUs: 600e3, widthUs: 100e3 },
  { gapUs: 1.3e6, widthUs: 100e3 },
  { gapUs: 900e3, widthUs: 250e3 },
  { gapUs: 2.3e6, widthUs: 100e3 },
  { gapUs: 1.8e6, widthUs: 560e3 },
  { gapUs: 600e3, widthUs: 40e3 },
];

function* guesses(
  pairs: Pairs,
  colours: number[],
  likeliest: (colour: number) => string[],
): Generator<Pairs> {
  const colour = colours.find((each) => !pairs.has(each));
  if (colour === undefined) return yield pairs;
  for (const pin of likeliest(colour).filter((each) => ![...pairs.values()].includes(each)))
    yield* guesses(new Map([...pairs, [colour, pin]]), colours, likeliest);
}

/** For each colour, the buttons in the order in which to try them: first one that lights its LED. */
async function hintsFor(
  table: LearningBench,
  course: Course,
): Promise<(colour: number) => string[]> {
  const pins = table.inputs.map(({ pin }) => pin);
  const echoes = new Map<string, number | undefined>();
  for (const pin of pins) {
    const [light, other] = (
      await table.lightsAfter(course.boot, table.pushesFor(course, [pin]), 400e3)
    ).lights;
    echoes.set(
      pin,
      (other?.on.us ?? Infinity) > (light?.on.us ?? 0) + 5000 ? light?.colour : undefined,
    );
  }
  const rank = (pin: string, colour: number): number =>
    echoes.get(pin) === colour
      ? -1
      : Math.abs(pins.indexOf(pin) - colour) + (echoes.get(pin) === undefined ? 0 : 20);
  return (colour) => pins.toSorted((a, b) => rank(a, colour) - rank(b, colour));
}

/** Plays on until `isEnough`, going back on a guess that leads nowhere. Gives the furthest that it got. */
async function playOn(
  table: LearningBench,
  likeliest: (colour: number) => string[],
  progress: Progress,
  isEnough: (progress: Progress) => boolean,
): Promise<Progress> {
  const course = progress.rounds.at(-1) as Course;
  let [best, tried] = [progress, 0];
  for (const pairs of guesses(progress.pairs, coloursOf(course.playback.flashes), likeliest)) {
    if (isEnough(best) || table.lab.isSpent || tried++ >= MOST_GUESSES) break;
    const next = await table.win(course, pairs);
    const got =
      next &&
      (await playOn(table, likeliest, { pairs, rounds: [...progress.rounds, next] }, isEnough));
    if (got && got.rounds.length > best.rounds.length) best = got;
    if (got && got.rounds.length > progress.rounds.length + SURE_WINS) break;
  }
  return best;
}

/** Other boots begin with the colours that have not come up. */
async function pairTheRest(
  solved: Solved,
  likeliest: (colour: number) => string[],
): Promise<Solved> {
  const { table, rounds } = solved;
  const { pins, first } = table.leds;
  let { pairs } = solved;
  for (const [colour, pin] of pins.entries()) {
    if (pairs.has(colour) || !first) continue;
    const [course] = await table.firstRounds(first.byBoot.indexOf(pin), rounds[0]?.pushes ?? []);
    const got =
      course &&
      (await playOn(
        table,
        likeliest,
        { pairs, rounds: [course] },
        (each) => each.rounds.length > 2,
      ));
    if (got && got.rounds.length > 2) pairs = got.pairs;
  }
  return { ...solved, pairs };
}

/** A sketch that looks at its buttons only now and then takes a short press by luck. */
async function isSteady(table: LearningBench, { rounds, pairs }: Progress): Promise<boolean> {
  const round = rounds.at(-2);
  if (!round) return false;
  const gapUs = gapsOf(round.playback.flashes).at(-1) ?? 0;
  for (const laterUs of [37e3, 83e3, 141e3, 290e3]) {
    if (!(await table.win(round, pairs, table.pace.gapUs + gapUs + laterUs))) return false;
  }
  return true;
}

async function solve(table: LearningBench, start: Push[]): Promise<Solved | undefined> {
  const { pins, first } = table.leds;
  const isEnough = ({ rounds: { length }, pairs }: Progress): boolean =>
    length > MOST_WINS || (length > SURE_WINS && (!!first || pairs.size === pins.length));
  let best:
    (Progress & { pace: Pace; likeliest: (colour: number) => string[]; rank: number }) | undefined;
  for (const course of await table.firstRounds(0, start)) {
    for (const pace of PACES) {
      if ((best?.rank ?? 0) > SURE_WINS + 1 || table.lab.isSpent) break;
      table.pace = pace;
      const likeliest = await hintsFor(table, course);
      const got = await playOn(table, likeliest, { pairs: new Map(), rounds: [course] }, isEnough);
      const rank =
        Math.min(got.rounds.length, SURE_WINS + 1) + ((await isSteady(table, got)) ? 0.5 : 0);
      if (got.rounds.length > 1 && rank > (best?.rank ?? 0))
        best = { ...got, pace, likeliest, rank };
    }
  }
  // A game may be over after two or three rounds, but then its colours must bear it out.
  const isSure = (rounds: Course[]): boolean =>
    rounds.length > SURE_WINS ||
    (!!first && rounds.slice(1).every(({ playback }) => playback.isSequel));
  if (!best || !isSure(best.rounds)) return undefined;
  table.pace = best.pace;
  const solved = await pairTheRest(
    { table, pairs: best.pairs, rounds: best.rounds },
    best.likeliest,
  );
  return solved.pairs.size >= 2 ? solved : undefined;
}

async function solveEitherWay(table: LearningBench, start: Push[]): Promise<Solved | undefined> {
  const [plain] = await table.firstRounds(0, start);
  table.hasCue = true;
  const [cued] = await table.firstRounds(0, start);
  const solved =
    cued?.playback.stillUs === plain?.playback.stillUs ? undefined : await solve(table, start);
  table.hasCue = solved !== undefined;
  return solved ?? solve(table, start);
}

/** No press at all, and then those that make the sketch do something else, each button's shortest. */
async function* starts(lab: Experiments, signals: Written[]): AsyncGenerator<Push[]> {
  yield [];
  const untilUs = 2 * START_US;
  const untouched = steadyEdges(await lab.run({ signals, untilUs }));
  for (const widthUs of START_HOLDS_US) {
    for (const { pin } of signals.filter(({ kind }) => kind === 'button')) {
      const pushes = [{ pin, us: START_US, widthUs }];
      const pressed = steadyEdges(await lab.run({ signals, pushes, untilUs }));
      if (firstDifference(untouched, pressed) < untilUs - 1e6) yield pushes;
    }
  }
}

/** Finds the wiring, the start and the pace with which the sketch plays a memory game, if there are any. */
export async function findGame(
  lab: Experiments,
  { outputs, wirings }: PinUses,
): Promise<Solved | undefined> {
  const finders = [
    (signals: Written[], pushes: Push[]): Promise<Leds | undefined> =>
      findDrawnLeds(lab, signals, pushes),
    (signals: Written[], pushes: Push[]): Promise<Leds | undefined> =>
      findBlinkingLeds(lab, { signals, pushes, untilUs: 2 * START_US }),
  ];
  for (const findLeds of outputs.length >= 2 ? finders : []) {
    for (const inputs of wirings.filter(({ length }) => length >= 2)) {
      const signals = [...outputs, ...inputs];
      let tries = 0;
      for await (const start of starts(lab, signals)) {
        if (lab.isSpent || tries >= 3) break;
        const leds = await findLeds(signals, start);
        const solved = leds && (await solveEitherWay(new LearningBench(lab, inputs, leds), start));
        if (solved) return solved;
        if (leds) tries++;
      }
    }
  }
  return undefined;
}
