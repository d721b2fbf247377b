// Learns a game from a sketch by playing it. Nothing here reads the sketch's text.
import { listed } from '../../common/text.ts';
import { halted } from '../../lab/checks.ts';
import type { Build } from '../../lab/learning.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { BASE_PROFILE } from '../profile/built-in.ts';
import type { GameProfile } from '../profile/profile.ts';
import { SHORTEST_FLASH_US, SHORTEST_GAP_US } from '../profile/rules.ts';
import { MOST_COLOURS } from '../profile/schema.ts';
import { type Conduct, findConduct } from './conduct.ts';
import {
  type ProfileDraft,
  firstDraft,
  profileOf,
  SEEDS,
  showFor,
  DraftPlayer,
  withoutGaps,
} from './draft.ts';
import { Experiments } from './experiments.ts';
import { findLines } from './lines.ts';
import { findWinLength, habitsIn, lineTimes, longestPauseIn } from './observations.ts';
import { findGame, type Solved } from './pairs.ts';
import { findPins, type PinUses } from './pins.ts';
import { settle } from './settle.ts';
import { findSignals, type FoundSignals } from './signals.ts';
import { playbackTimes, written } from './times.ts';

export interface LearntGame {
  fields: Record<string, unknown>;
  /** Fields that the sketch keeps to, and that an assignment may or may not ask for. */
  habits: Record<string, unknown>;
  /** What kind of game it is, in a phrase. */
  summary: string;
  /** Where the sketch stopped for good in one of the games, as a sentence. */
  halt?: string;
  /** What could not be settled, as sentences. */
  open: string[];
}

export type Learnt = { game: LearntGame } | { lab: FoundSignals; why: string };

/** A line on USB may be this late. */
const USB_LINE = '50 ms';
/** A game with shows that a line sets apart may take this long over them. */
const LONG_SHOW_US = 7.5e6;

function pointsFor({ timing, oneGame }: ProfileDraft): Record<string, number> {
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

function whyNoGame({ outputs, wirings: [inputs = []], halt }: PinUses): string {
  if (halt) return `it stops after ${(halt.us / 1e6).toFixed(1)} s (${halt.detail})`;
  if (outputs.length < 2) return "it drives fewer than two of the board's pins";
  if (inputs.length < 2) return "it reads fewer than two of the board's pins";
  return 'no presses of its buttons made its LEDs show an ever longer sequence, one LED and one button for each colour';
}

/** The draft with the times of whole games, and the round that wins. It is known to reach `furthest`. */
function withTimes(
  draft: ProfileDraft,
  runs: Evidence[],
  pauseUs: number,
  furthest: number,
): ProfileDraft {
  const { flashOn, flashOff } = playbackTimes(runs.flatMap(({ rounds }) => rounds));
  const winLength = findWinLength(runs) ?? 0;
  return {
    ...draft,
    winLength: winLength >= furthest ? winLength : undefined,
    timing: {
      ...draft.timing,
      flashOn: written(Math.max(SHORTEST_FLASH_US, flashOn.firstUs)),
      flashOff: written(flashOff.firstUs),
      show: showFor(pauseUs),
    },
    speedUp: (flashOn.shortening ?? flashOff.shortening) && {
      flashOn: flashOn.shortening,
      flashOff: flashOff.shortening,
    },
  };
}

/** The draft with the times from and to its lines. Where they allow it, the game is followed by them. */
function withLineTimes(draft: ProfileDraft, runs: Evidence[], pauseUs: number): ProfileDraft {
  const { lines, winLength, firstLength, start, timing, console } = profileOf(draft);
  const { leadIn, roundGap, restart, answer = 0 } = lineTimes(runs);
  const isByLines =
    lines.play &&
    lines.gameOver &&
    leadIn !== undefined &&
    (!winLength || lines.win) &&
    firstLength === 1 &&
    timing.flashOffUs >= SHORTEST_GAP_US;
  const stated = (us: number | undefined): string | undefined =>
    isByLines && us !== undefined ? written(us) : undefined;
  const show = showFor(isByLines ? Math.max(pauseUs, LONG_SHOW_US) : pauseUs);
  return {
    ...draft,
    timing: {
      boot: show,
      ...draft.timing,
      show,
      answer: written(answer),
      leadIn: stated(leadIn),
      roundGap: stated(roundGap),
      restart: start ? undefined : stated(restart),
    },
    tolerance: {
      ...(draft.tolerance as object),
      line: console?.port === 'Serial' ? USB_LINE : undefined,
    },
  };
}

/** What the experiments left open. */
function openPoints({ table, pairs }: Solved, conduct: Conduct, pins: PinUses): string[] {
  const unpaired = table.leds.pins.filter((_, colour) => !pairs.has(colour));
  const used = [...pairs.values(), conduct.start?.button, conduct.hastens];
  const unused = table.inputs.map(({ pin }) => pin).filter((pin) => !used.includes(pin));
  return [
    unpaired.length > 0 && `No button was found for the output on ${listed(unpaired)}.`,
    unused.length > 0 &&
      `It is not known what the input on ${listed(unused)} is for. The rig never presses it.`,
    conduct.hastens !== undefined &&
      `A press of ${conduct.hastens} starts the first game sooner. It also starts by itself, so the profile asks for no press.`,
    conduct.oneGame &&
      'No new game followed a lost one, by itself or at a press, so the rig resets the board for each.',
    pins.isFlooded && 'It floods its console, so no lines were learnt.',
  ].filter((sentence) => sentence !== false);
}

export async function learn(build: Required<Build>, signal?: AbortSignal): Promise<Learnt> {
  const lab = new Experiments(build.program, signal);
  const pins = await findPins(lab);
  const noGame = async (why: string): Promise<Learnt> => ({
    lab: await findSignals(lab, pins),
    why,
  });
  const solved = await findGame(lab, pins);
  if (!solved) return noGame(whyNoGame(pins));
  if (solved.pairs.size > MOST_COLOURS) return noGame(`it has over ${MOST_COLOURS} colours`);
  const conduct = await findConduct(solved);
  const trials = new DraftPlayer(build, signal);

  let draft = firstDraft(solved, conduct, pins);
  const first = await trials.watch(draft, SEEDS.slice(0, 1));
  let runs = first;
  if (!runs.some(({ rounds }) => rounds.some(({ index, sequence }) => index > 1 && sequence)))
    return noGame(
      'it seemed to play one, but the rig could not follow that through a second round',
    );
  const pauseUs = Math.max(conduct.pauseUs, longestPauseIn(runs));
  draft = withTimes(draft, runs, pauseUs, solved.rounds.length);

  runs = await trials.watch(draft);
  const lines = pins.console ? findLines(runs) : {};
  if (Object.keys(lines).length > 0) {
    runs = await trials.watch({ ...draft, lines }, SEEDS.slice(0, 1));
    draft = withLineTimes({ ...draft, lines }, runs, pauseUs);
  }

  const settled = await settle(draft, trials);
  draft = withoutGaps(settled.draft);
  if (Object.keys(draft.lines ?? {}).length === 0)
    draft = { ...draft, lines: undefined, console: pins.needsHost ? pins.console : undefined };
  const profile = profileOf(draft);
  const [halt] = [...first, ...runs].flatMap(({ startups }) =>
    startups.flatMap(({ boot }) => boot.halt ?? []),
  );
  return {
    game: withoutGaps({
      fields: { extends: BASE_PROFILE, ...draft, quickPlan: '3 min', points: pointsFor(draft) },
      habits: habitsIn(profile, runs, conduct),
      summary: summaryOf(profile),
      halt: halt && `${halted(halt)} What would have followed was not learnt.`,
      open: [...openPoints(solved, conduct, pins), ...settled.open],
    }),
  };
}
