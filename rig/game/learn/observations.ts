// What whole games, played by the rig's own player, show beyond a sketch's pins and its pace.
import { endsWhileHeld, lightsAfter } from '../evidence/by-lights.ts';
import type { Evidence } from '../evidence/evidence.ts';
import type { GameRound, Turn } from '../evidence/played.ts';
import type { GameProfile } from '../profile/profile.ts';
import { blinksIn } from '../reader/lights.ts';
import { eventsOf } from '../../lab/checks.ts';
import type { Conduct } from './conduct.ts';
import { settled, written } from './times.ts';

const turnsIn = (runs: Evidence[]): Turn[] => runs.flatMap(({ turns }) => turns);
const sound = (runs: Evidence[], due: Turn['due']): Turn[] =>
  turnsIn(runs).filter((turn) => turn.outcome === 'as-due' && turn.due === due);

/** The round after whose right answer no game went on, though it was answered more than once, and the sketch ran on. */
export function findWinLength(runs: Evidence[]): number | undefined {
  const furthest = Math.max(
    ...runs.flatMap(({ rounds }) => rounds.map(({ index, sequence }) => (sequence ? index : 0))),
  );
  const answered = turnsIn(runs).filter(
    ({ round, due }) => round.index === furthest && due === 'won' && !round.boot.halt,
  );
  return furthest >= 2 && answered.length > 1 ? furthest : undefined;
}

/** The longest from the end of a turn, or from a press of the start button, to the next playback. */
export function longestPauseIn(runs: Evidence[]): number {
  const pauses = turnsIn(runs).flatMap(({ round: { next, boot }, presses, due }) => {
    const pressUs = [...presses, ...boot.starts]
      .map(({ start }) => start.us)
      .filter((us) => us < (next?.start.us ?? 0));
    return next && due ? next.start.us - Math.max(...pressUs) : [];
  });
  return Math.max(0, ...pauses);
}

/** The times from and to the game's lines. The runs' profile must state those. */
export function lineTimes(
  runs: Evidence[],
): Partial<Record<'leadIn' | 'roundGap' | 'restart' | 'answer', number>> {
  const rounds = runs.flatMap((run) => run.rounds);
  // A pause with a light show in it is as long as its author liked.
  const pauseAfter = (kind: string): number | undefined =>
    settled(
      rounds.flatMap((round) => {
        const [line, play] = [round.ending?.line, round.next?.play];
        if (line?.kind !== kind || !play) return [];
        return lightsAfter(round).some(({ on }) => on.us < play.us - 20e3)
          ? NaN
          : play.us - line.us;
      }),
    );
  const answers = [...sound(runs, 'won'), ...sound(runs, 'lost')].flatMap(
    ({ round, presses, ending }) => [
      ...(ending?.line && ending.line.kind !== 'win'
        ? [ending.line.us - (presses.at(-1)?.down.us ?? 0)]
        : []),
      ...round.lines
        .filter(({ kind }) => kind === 'press')
        .map(({ us }, at) => us - (presses[at]?.down.us ?? us)),
    ],
  );
  const [roundGap, restart] = [pauseAfter('roundOk'), pauseAfter('gameOver')];
  return {
    leadIn: settled(rounds.flatMap(({ play, start }) => (play ? start.us - play.us : []))),
    roundGap: (roundGap ?? 0) >= 150e3 ? roundGap : undefined,
    restart:
      restart !== undefined && restart > (roundGap ?? 0) ? restart - (roundGap ?? 0) : undefined,
    answer: Math.max(50e3, Math.ceil((Math.max(0, ...answers) * 1.5) / 50e3) * 50e3),
  };
}

function showAfter(turns: Turn[], colours: number): { blinks?: number } | undefined {
  const shows = turns.map(({ round }) => lightsAfter(round));
  if (shows.length < 2 || shows.some(({ length }) => length === 0)) return undefined;
  const blinks = turns.map(
    ({ round: { boot }, presses }, at) =>
      blinksIn(
        boot.lights.between(presses.at(-1)?.start.us ?? 0, shows[at]?.at(-1)?.on.us ?? 0),
        colours,
      ).length,
  );
  return blinks[0] && new Set(blinks).size === 1 ? { blinks: blinks[0] } : {};
}

/** What the sketch always did, and another could do otherwise and still be the same game. */
export function habitsIn(
  profile: GameProfile,
  runs: Evidence[],
  conduct: Conduct,
): Record<string, unknown> {
  const [won, lost] = [sound(runs, 'won'), sound(runs, 'lost')];
  const isLast = ({ index }: GameRound): boolean => index === profile.winLength;
  const echoes = won.every(({ round, counted }) =>
    counted.every(({ colour, down }) =>
      round.boot.lights
        .between(down.us, down.us + profile.timing.answerUs)
        .some((light) => light.colour === colour),
    ),
  );
  const idles = runs
    .flatMap(({ startups }) => startups)
    .map(({ boot }) => {
      const us = boot.starts.find(({ kind }) => kind === 'start')?.start.us ?? NaN;
      return boot.lights.between(us - 3e6, us).some(({ on }) => on.us > us - 3e6);
    });
  const shows = {
    idle: profile.start?.first && idles.every(Boolean) ? {} : undefined,
    win: showAfter(
      won.filter(({ round }) => isLast(round)),
      profile.colours.length,
    ),
    loss: showAfter(lost, profile.colours.length),
  };
  const pauseAfter = (turns: Turn[]): string | undefined => {
    const us = settled(
      turns.flatMap(({ round: { next }, presses }) =>
        next ? next.start.us - (presses.at(-1)?.down.us ?? 0) : [],
      ),
    );
    return us === undefined || profile.byLines ? undefined : written(us);
  };
  const timing = {
    roundGap: pauseAfter(won.filter(({ round }) => !isLast(round))),
    restart: profile.start?.later ? undefined : pauseAfter(lost),
  };
  const steadyMs = Math.floor((conduct.shortestPressUs ?? 0) / 1000 + 0.3);
  const debounce = {
    time: steadyMs,
    ignore: steadyMs - 2,
    accept: steadyMs + 5,
    bounce: Math.floor(steadyMs / 2),
  };
  const hasAny = (fields: object): object | undefined =>
    Object.values(fields).some(Boolean) ? fields : undefined;
  return {
    echo: (won.length > 0 && echoes) || undefined,
    onRelease: (conduct.isOnRelease && !lost.some(endsWhileHeld)) || undefined,
    shows: hasAny(shows),
    debounce:
      steadyMs >= 5 && steadyMs < 45
        ? Object.fromEntries(Object.entries(debounce).map(([key, ms]) => [key, `${ms} ms`]))
        : undefined,
    nonblocking: runs.every(({ events }) => eventsOf(events, 'delay').length === 0)
      ? {}
      : undefined,
    timing: hasAny(timing),
  };
}
