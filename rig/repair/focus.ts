// Where in a run an edit must show, if it is to mend what failed.
import type { Draft } from '../judge/draft.ts';
import { GAME } from '../judge/retest/attempts.ts';
import type { PlayedBoot } from './replay.ts';

/** A true repair may first show a little before the span that failed, or seconds after it. */
const MARGIN_US = { before: 100_000, after: 2.5e6 };
const LONGEST_REPLAY_US = 150e6;
/** A failure with no moment, such as colours that are not random, is looked for in this much of a game. */
const OPENING_US = 45e6;
export const MOST_REPLAYED = 3;

/** On its boot's clock. */
export interface FailedSpan {
  fromUs: number;
  untilUs: number;
  /** The check said when it failed. */
  isPlaced: boolean;
  /** It failed for what the program did, such as a delay() or a halt, and not for what its wires did. */
  isIncident: boolean;
}

/** A boot in which checks failed, with their spans, the first to end first. */
export interface Focus {
  boot: PlayedBoot;
  spans: FailedSpan[];
}

function sightingOf(
  { place, scenarios = [] }: Draft,
  boots: PlayedBoot[],
): [PlayedBoot, FailedSpan] | undefined {
  const read = boots.filter(({ part }) => part !== GAME && scenarios.includes(part));
  const own = boots.findLast(({ resetUs }) => resetUs <= (place?.fromUs ?? -1));
  const boot = own && (read.length === 0 || read.includes(own)) ? own : (read.at(-1) ?? boots[0]);
  if (!boot) return undefined;
  const at = boot === own ? place : undefined;
  const fromUs = at ? at.fromUs - boot.resetUs - MARGIN_US.before : 0;
  const gameUs = at
    ? Math.max(at.toUs, at.due?.toUs ?? 0) - boot.resetUs + MARGIN_US.after
    : OPENING_US;
  const untilUs = Math.min(
    boot.part === GAME ? gameUs : Infinity,
    boot.lengthUs,
    Math.max(fromUs + MARGIN_US.after, LONGEST_REPLAY_US),
  );
  return [
    boot,
    { fromUs, untilUs, isPlaced: at !== undefined, isIncident: at?.lane === 'incidents' },
  ];
}

/**
 * One boot of a game, with the first failure of each cause in it; or else each scenario that failed,
 * with one for each cause first. `causes` are the checks of each.
 */
export function focusesOn(failures: Draft[], causes: string[][], boots: PlayedBoot[]): Focus[] {
  const all = failures
    .flatMap((draft) => {
      const [boot, span] = sightingOf(draft, boots) ?? [];
      return boot && span ? { id: draft.id, boot, span } : [];
    })
    .sort(
      (a, b) =>
        a.boot.resetUs + a.span.untilUs - (b.boot.resetUs + b.span.untilUs) ||
        a.span.fromUs - b.span.fromUs,
    );
  const { boot: game } = all.find(({ boot }) => boot.part === GAME) ?? {};
  const among = game ? all.filter(({ boot }) => boot === game) : all;
  const firsts = among.filter(
    (each, index) =>
      index === 0 || causes.some((ids) => among.find(({ id }) => ids.includes(id)) === each),
  );
  if (game) return [{ boot: game, spans: firsts.slice(0, MOST_REPLAYED).map(({ span }) => span) }];
  return [...firsts, ...all]
    .filter((each, at, list) => list.findIndex(({ boot }) => boot.part === each.boot.part) === at)
    .map(({ boot, span }) => ({ boot, spans: [span] }));
}
