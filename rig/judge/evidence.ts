import { bootLineKind } from '../game/boot-line.ts';
import type { GameLine } from '../game/console-log.ts';
import { Draws, lastRound } from '../game/draws.ts';
import type { Profile } from '../profile/profile.ts';
import type { EventOf, TraceEvent } from '../trace/events.ts';
import { eventsOf, type Plan, type Trace } from '../trace/trace.ts';
import { type Boot, readBoots } from './boots.ts';
import { type Clock, clockOf } from './clock.ts';
import { readRounds, type Round } from './rounds.ts';
import { bestOf, readSegments } from './segments.ts';
import { type SortedTurn, sortTurns } from './topics.ts';
import { readTurns } from './turns.ts';
import { type DeadWires, findDeadWires } from './wires.ts';

/** A boot, with what it printed before its first round. */
export interface Startup {
  boot: Boot;
  /** The first line that the profile asks for, or the nearest miss. */
  line?: GameLine;
  /** The start of the first round, if there was one. */
  firstRoundUs?: number;
}

/** A trace, read as a game. Specs are pure functions of it. */
export interface Evidence {
  profile: Profile;
  plan: Plan;
  bench: 'virtual' | 'serial';
  /** Every event, less those from after the last round that is judged. */
  events: TraceEvent[];
  clock: Clock;
  startups: Startup[];
  /** Only those for which the rig has its evidence whole. */
  rounds: Round[];
  turns: SortedTurn[];
  draws: Draws;
  deadWires: DeadWires;
  /** Faulty turns that needed a dead button. They are not in `turns`. */
  doubtfulTurns: SortedTurn[];
  /** Absent if the trace was cut off. */
  end?: EventOf<'end'>;
}

/** The game is free once the last round has its answer. */
function freeFromUs(rounds: Round[], profile: Profile): number {
  const last = rounds.at(-1);
  if (!last || profile.winLength !== undefined || last.index < lastRound(profile)) return Infinity;
  return last.presses[last.length - 1]?.start.us ?? Infinity;
}

function startupOf(
  boot: Boot,
  before: GameLine[],
  profile: Profile,
  firstRoundUs?: number,
): Startup {
  const lines = bestOf(before, bootLineKind(profile));
  const line = lines.findLast(({ afterJunk }) => !afterJunk) ?? lines.at(-1);
  return { boot, line, firstRoundUs };
}

export function readEvidence(trace: Trace, profile: Profile): Evidence {
  const clock = clockOf(trace);
  const startups: Startup[] = [];
  const rounds: Round[] = [];
  for (const boot of readBoots(trace.events, profile, clock)) {
    const { before, segments } = readSegments(boot, profile);
    // Where a check reports the halt itself, what the sketch then fails to do is no second fault.
    const isReported = profile.nonblocking || boot.halt?.reason === 'unsupported';
    const endUs = (isReported ? boot.halt?.us : undefined) ?? boot.watchedUs;
    startups.push(startupOf(boot, before, profile, segments[0]?.start.us));
    rounds.push(...readRounds(boot, segments, profile, rounds.at(-1)?.game ?? 0, endUs));
  }

  const played = readTurns(rounds, profile);
  const deadWires = findDeadWires(trace, profile, played);
  const sorted = sortTurns(played, profile);
  const isDoubtful = ({ outcome, presses }: SortedTurn): boolean =>
    outcome !== 'as-due' && presses.some(({ colour }) => deadWires.buttons.includes(colour));
  const draws = new Draws();
  for (const { sequence } of rounds) draws.add(sequence ?? []);
  const freeUs = freeFromUs(rounds, profile);
  return {
    profile,
    plan: trace.header.plan,
    bench: trace.header.bench.kind,
    events: trace.events.filter((event) => !('us' in event) || event.us < freeUs),
    clock,
    startups,
    rounds,
    turns: sorted.filter((turn) => !isDoubtful(turn)),
    draws,
    deadWires,
    doubtfulTurns: sorted.filter(isDoubtful),
    end: eventsOf(trace.events, 'end')[0],
  };
}
