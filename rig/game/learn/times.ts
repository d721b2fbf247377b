// The times that held in every game, as a profile writes them.
import { median } from '../../common/lists.ts';
import type { GameRound } from '../evidence/played.ts';
import { type Shortening, shortenedUs } from '../profile/speed-up.ts';
import { gapsOf, widthUs } from '../reader/flashes.ts';

/** What the profile allows, so that a sketch which waits in another way keeps its times too. */
export const TOLERANCE = { fixedUs: 10e3, percent: 2 };
const FIT_US = 3000;

export const written = (us: number): string =>
  us % 1e6 === 0 && us > 0 ? `${us / 1e6} s` : `${Math.round(us / 1000)} ms`;

/** To the roundest figure that is as near as a sketch's own overhead. */
export function rounded(us: number): number {
  const figures = [50e3, 10e3, 5e3].map((step) => Math.round(us / step) * step);
  return figures.find((figure) => Math.abs(figure - us) <= 2200) ?? Math.round(us / 1000) * 1000;
}

/** The one time that all of these are, if they are several and agree. */
export function settled(all: number[]): number | undefined {
  const us = rounded(median(all) ?? NaN);
  const slackUs = (TOLERANCE.fixedUs + (us * TOLERANCE.percent) / 100) * 0.7;
  return all.length > 1 && all.every((each) => Math.abs(each - us) <= slackUs)
    ? Math.max(0, us)
    : undefined;
}

export interface Trend {
  firstUs: number;
  /** As a profile writes it. Absent where the time stays the same. */
  shortening?: { by: string; every?: number; downTo: string } | string[];
}

/** The simplest rule that gives these times, each with the number of its round. */
export function fitTrend(times: [index: number, us: number][]): Trend {
  const [[, firstUs] = [1, 0]] = times;
  const step = times.findIndex(([, us]) => Math.abs(us - firstUs) > 2 * FIT_US);
  if (step < 0) return { firstUs };
  // Times that go up and down follow no rule.
  if (times.some(([, us], at) => us > (times[at - 1]?.[1] ?? us) + 2 * FIT_US))
    return { firstUs: median(times.map(([, us]) => us)) ?? firstUs };
  const stepUs = times[step]?.[1] ?? 0;
  const downTo = Math.min(...times.map(([, us]) => us));
  const share = Math.round((1 - stepUs / firstUs) * 100) / 100;
  const rules = [firstUs - stepUs, { share }].flatMap((by) =>
    Array.from({ length: 10 }, (_, at): Shortening => ({ by, every: at + 1, downTo })),
  );
  // Round 1 has no gap, so that time may have been shortened once already.
  const firsts = [firstUs, 2 * firstUs - stepUs, rounded(firstUs / (1 - share))];
  for (const rule of stepUs < firstUs ? rules : []) {
    const fitting = firsts.find((us) =>
      times.every(([index, its]) => Math.abs(shortenedUs(us, rule, index) - its) <= FIT_US),
    );
    if (fitting === undefined || Array.isArray(rule)) continue;
    const by = typeof rule.by === 'number' ? written(rule.by) : `${Math.round(share * 100)} %`;
    return {
      firstUs: fitting,
      shortening: { by, ...(rule.every > 1 && { every: rule.every }), downTo: written(downTo) },
    };
  }
  const later = times.filter(([index]) => index > 1).map(([, us]) => us);
  const last = later.findLastIndex((us) => us !== later.at(-1));
  return { firstUs, shortening: later.slice(0, last + 2).map(written) };
}

/** How long the flashes are, and the gaps, round by round. */
export function playbackTimes(rounds: GameRound[]): Record<'flashOn' | 'flashOff', Trend> {
  const trendOf = (timesIn: (round: GameRound) => number[]): Trend => {
    const indices = [...new Set(rounds.map(({ index }) => index))].sort((a, b) => a - b);
    return fitTrend(
      indices.flatMap((index): [number, number][] => {
        const us = median(rounds.filter((round) => round.index === index).flatMap(timesIn));
        return us === undefined ? [] : [[index, Math.max(0, rounded(us))]];
      }),
    );
  };
  return {
    flashOn: trendOf(({ flashes }) => flashes.map(widthUs)),
    flashOff: trendOf(({ flashes }) => gapsOf(flashes)),
  };
}
