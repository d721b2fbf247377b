// Learns a game from a sketch by playing it. Nothing here reads the sketch's text.
import { listed } from '../../common/text.ts';
import type { Build } from '../../simulator/build.ts';
import { BASE_PROFILE } from '../profile/built-in.ts';
import type { GameProfile } from '../profile/profile.ts';
import { MOST_COLOURS } from '../profile/schema.ts';
import { findConduct } from './conduct.ts';
import { type Draft, firstDraft, profileOf, SEEDS, showFor, Trials, withoutGaps } from './draft.ts';
import { Experiments } from './experiments.ts';
import { findLines } from './lines.ts';
import { findWinLength, habitsIn, lineTimes, longestPauseIn } from './observations.ts';
import { findGame } from './pairs.ts';
import { findPins, type Pins } from './pins.ts';
import { settle } from './settle.ts';
import { findSignals, type FoundSignals } from './signals.ts';
import { playbackTimes, written } from './times.ts';

export interface LearntGame {
  fields: Record<string, unknown>;
  /** Fields that the sketch keeps to, and that an assignment may or may not ask for. */
  habits: Record<string, unknown>;
  /** What kind of game it is, in a phrase. */
  summary: string;
  /** What could not be settled, as sentences. */
  open: string[];
}

export type Learnt = { game: LearntGame } | { lab: FoundSignals; why: string };

/** A line on USB may be this late. */
const USB_LINE = '50 ms';
/** A game with shows that a line sets apart may take this long over them. */
const LONG_SHOW_US = 7.5e6;

function pointsFor({ timing, oneGame }: Draft): Record<string, number> {
  const timeout = timing.timeout === undefined ? undefined : 10;
  const restart = oneGame ? 5 : 10;
  const answers = 45 - restart - (timeout ?? 0);
  return withoutGaps({
    build: 10,
    startup: 10,
    rounds: 15,
    playback: 20,
    answers,
    timeout,
    restart,
  }) as Record<string, number>;
}

function summaryOf({ colours, byLines, start, timing, speedUp, winLength }: GameProfile): string {
  const traits = [
    start && 'a start button',
    speedUp && 'a speed-up',
    timing.timeoutUs && `a timeout of ${written(timing.timeoutUs)}`,
    winLength && `a win after round ${winLength}`,
  ].flatMap((trait) => trait || []);
  return `a game with ${listed([`${colours.length} colours`, ...traits])}, followed by its ${byLines ? 'lines' : 'LEDs'}`;
}

function whyNoGame({ outputs, wirings: [inputs = []], halt }: Pins): string {
  if (halt) return `it stops after ${(halt.us / 1e6).toFixed(1)} s (${halt.detail})`;
  if (outputs.length < 2) return "it drives fewer than two of the board's pins";
  if (inputs.length < 2) return "it reads fewer than two of the board's pins";
  return 'no presses of its buttons made its LEDs show an ever longer sequence, one LED and one button for each colour';
}

export async function learn(build: Required<Build>, signal?: AbortSignal): Promise<Learnt> {
  const lab = new Experiments(build.program, signal);
  const pins = await findPins(lab);
  const solved = await findGame(lab, pins);
  if (!solved || solved.pairs.size > MOST_COLOURS) {
    const why = solved ? `it has over ${MOST_COLOURS} colours` : whyNoGame(pins);
    return { lab: await findSignals(lab, pins), why };
  }
  const conduct = await findConduct(solved);
  const trials = new Trials(build, signal);
  let draft = firstDraft(solved, conduct, pins);

  let runs = await trials.watch(draft, SEEDS.slice(0, 1));
  const rounds = runs.flatMap((run) => run.rounds);
  const { flashOn, flashOff } = playbackTimes(rounds);
  const pauseUs = Math.max(conduct.pauseUs, longestPauseIn(runs));
  if (!rounds.some(({ index, sequence }) => index > 1 && sequence)) {
    const why = 'it seemed to play one, but the rig could not follow that through a second round';
    return { lab: await findSignals(lab, pins), why };
  }
  const winLength = findWinLength(runs) ?? 0;
  draft = {
    ...draft,
    winLength: winLength >= solved.rounds.length ? winLength : undefined,
    timing: {
      ...draft.timing,
      flashOn: written(Math.max(50e3, flashOn.firstUs)),
      flashOff: written(flashOff.firstUs),
      show: showFor(pauseUs),
    },
    speedUp: (flashOn.shortening ?? flashOff.shortening) && {
      flashOn: flashOn.shortening,
      flashOff: flashOff.shortening,
    },
  };

  runs = await trials.watch(draft);
  const lines = pins.console ? findLines(runs) : {};
  if (Object.keys(lines).length > 0) {
    draft = { ...draft, lines };
    runs = await trials.watch(draft, SEEDS.slice(0, 1));
    const { leadIn, answer = 0, ...pauses } = lineTimes(runs);
    const isByLines =
      lines.play &&
      lines.gameOver &&
      leadIn !== undefined &&
      (!draft.winLength || lines.win) &&
      !draft.firstLength &&
      flashOff.firstUs >= 20e3;
    const times = Object.entries(
      isByLines ? { leadIn, ...pauses, ...(conduct.start && { restart: undefined }) } : {},
    );
    const show = showFor(isByLines ? Math.max(pauseUs, LONG_SHOW_US) : pauseUs);
    const timing = { boot: show, ...draft.timing, show, answer: written(answer) };
    draft = {
      ...draft,
      timing: {
        ...timing,
        ...Object.fromEntries(
          times.map(([name, us]) => [name, us === undefined ? us : written(us)]),
        ),
      },
      tolerance: {
        ...(draft.tolerance as object),
        line: pins.console?.port === 'Serial' ? USB_LINE : undefined,
      },
    };
  }

  const settled = await settle(draft, trials);
  draft = withoutGaps(settled.draft);
  if (Object.keys(draft.lines ?? {}).length === 0)
    draft = { ...draft, lines: undefined, console: pins.needsHost ? pins.console : undefined };
  const { table, pairs } = solved;
  const unpaired = table.leds.pins.filter((_, colour) => !pairs.has(colour));
  const used = [...pairs.values(), conduct.start?.button];
  const unused = table.inputs.map(({ pin }) => pin).filter((pin) => !used.includes(pin));
  const habits = habitsIn(
    runs.map((run) => ({ ...run, profile: profileOf(draft) })),
    conduct,
  );
  return {
    game: withoutGaps({
      fields: { extends: BASE_PROFILE, ...draft, quickPlan: '3 min', points: pointsFor(draft) },
      habits,
      summary: summaryOf(profileOf(draft)),
      open: [
        ...(unpaired.length > 0
          ? [`No button was found for the output on ${listed(unpaired)}.`]
          : []),
        ...(unused.length > 0
          ? [
              `It is not known what the input on ${listed(unused)} is for. The rig never presses it.`,
            ]
          : []),
        ...(conduct.oneGame
          ? [
              'No new game followed a lost one, by itself or at a press, so the rig resets the board for each.',
            ]
          : []),
        ...(pins.isFlooded ? ['It floods its console, so no lines were learnt.'] : []),
        ...settled.open,
      ],
    }),
  };
}
