import { bootLineKind } from '../reader/boot-line.ts';
import type { GameLine } from '../reader/console-log.ts';
import { Draws, lastRound } from '../draws.ts';
import { canPress, type GameProfile, isGame } from '../profile/profile.ts';
import {
  beforeScenarios,
  cannot,
  current,
  type Plan,
  type Run,
  stop,
  type TraceEvent,
} from '../../lab/checks.ts';
import { type Boot, readBoots } from './boots.ts';
import { findSlip } from './models.ts';
import type { GameRound } from './played.ts';
import { readRounds } from './rounds.ts';
import { bestOf } from '../reader/segments.ts';
import { type SortedTurn, sortTurns } from './sorted-turns.ts';
import { readTurns } from './turns.ts';
import { type DeadWires, findDeadWires, NO_DEAD_WIRES } from './wires.ts';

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
  profile: GameProfile;
  plan: Plan;
  can: Run['can'];
  /** Every event, less those from after the last round that is judged. */
  events: TraceEvent[];
  startups: Startup[];
  /** Only those for which the rig has its evidence whole. */
  rounds: GameRound[];
  turns: SortedTurn[];
  /** The slip whose model does what the board did, if one does. */
  slip?: ReturnType<typeof findSlip>;
  draws: Draws;
  deadWires: DeadWires;
  /** Faulty turns that needed a dead button. They are not in `turns`. */
  doubtfulTurns: SortedTurn[];
}

/** The game is free once the last round has its answer. */
function freeFromUs(rounds: GameRound[], profile: GameProfile): number {
  const last = rounds.at(-1);
  if (!last || profile.winLength !== undefined || last.index < lastRound(profile)) return Infinity;
  return last.presses[last.length - 1]?.start.us ?? Infinity;
}

function startupOf(boot: Boot, profile: GameProfile): Startup {
  const lines = bestOf(boot.before, bootLineKind(profile));
  const line = lines.findLast(({ afterJunk }) => !afterJunk) ?? lines.at(-1);
  return { boot, line, firstRoundUs: boot.segments[0]?.start.us };
}

function readEvidence({ trace, clock, can }: Run, profile: GameProfile): Evidence {
  const events = beforeScenarios(trace.events);
  const startups: Startup[] = [];
  const rounds: GameRound[] = [];
  for (const boot of readBoots(events, profile, clock)) {
    // Where a check reports the halt itself, what the sketch then fails to do is no second fault.
    const isReported = profile.nonblocking || boot.halt?.reason === 'unsupported';
    const endUs = (isReported ? boot.halt?.us : undefined) ?? boot.watchedUs;
    startups.push(startupOf(boot, profile));
    rounds.push(...readRounds(boot, profile, rounds.at(-1)?.game ?? 0, endUs));
  }

  const played = readTurns(rounds, profile);
  const deadWires = can('sound-wires') ? NO_DEAD_WIRES : findDeadWires(events, profile, played);
  const slip = deadWires.buttons.length > 0 ? undefined : findSlip(played);
  const sorted = sortTurns(played, profile, slip?.explained ?? []);
  const isDoubtful = ({ outcome, presses }: SortedTurn): boolean =>
    outcome !== 'as-due' && presses.some(({ colour }) => deadWires.buttons.includes(colour));
  const draws = new Draws();
  for (const { sequence } of rounds) draws.add(sequence ?? []);
  const freeUs = freeFromUs(rounds, profile);
  return {
    profile,
    plan: trace.header.plan,
    can,
    events: events.filter(
      (event) => !('us' in event) || event.us < freeUs || event.type === 'pull-up',
    ),
    startups,
    rounds,
    turns: sorted.filter((turn) => !isDoubtful(turn)),
    slip,
    draws,
    deadWires,
    doubtfulTurns: sorted.filter(isDoubtful),
  };
}

const known = new WeakMap<Run, Evidence>();

/** A run is read once, however many checks ask. */
export function evidenceOf(run: Run): Evidence {
  if (!isGame(run.profile)) throw new Error('This lab is no memory game, so it has no rounds.');
  const found = known.get(run) ?? readEvidence(run, run.profile);
  known.set(run, found);
  return found;
}

/** Of the run that is being judged. */
export function evidence(): Evidence {
  const found = evidenceOf(current('run'));
  if (!canPress(found.profile, found.can))
    stop('unplayable', `${cannot('press-high')} Give the source with --sketch.`);
  return found;
}

/** The game that is being judged, or whose specs are being declared. */
export function game(): GameProfile {
  return current('profile') as GameProfile;
}
