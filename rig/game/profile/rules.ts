import type { FieldFault } from '../../common/yaml-file.ts';
import { signalMistakes } from '../../lab/profiles.ts';
import { lastRound } from '../draws.ts';
import { atRound, buttonName, type GameProfile, ledName, START_SIGNAL } from './profile.ts';

export const SHORTEST_FLASH_US = 50e3;
/** Of a game that is followed by its lines. */
export const SHORTEST_GAP_US = 20e3;

function* colourMistakes(profile: GameProfile): Generator<FieldFault> {
  const paths = new Map<string, PropertyKey[]>();
  for (const [index, { name }] of profile.colours.entries()) {
    if (profile.colours.findIndex((other) => other.name === name) < index) {
      yield { path: ['colours', index, 'name'], message: 'names an earlier colour too' };
    }
    paths.set(ledName(index), ['colours', index, 'led']);
    paths.set(buttonName(index), ['colours', index, 'button']);
  }
  if (profile.start?.signal === START_SIGNAL) paths.set(START_SIGNAL, ['start', 'button']);
  for (const name of Object.keys(profile.document.signals ?? {})) {
    if (paths.has(name))
      yield { path: ['signals', name], message: "is one of the game's own signals" };
  }
  yield* signalMistakes(profile, paths);
}

function* lineMistakes({ lines, winLength, console, byLines }: GameProfile): Generator<FieldFault> {
  const written = Object.entries(lines);
  for (const [index, [kind, text]] of written.entries()) {
    const twin = written.slice(0, index).find(([, other]) => other === text);
    if (twin) yield { path: ['lines', kind], message: `is the same as lines.${twin[0]}` };
  }
  if (written.length > 0 && !console) {
    yield { path: ['lines'], message: 'needs console, the port on which they are printed' };
  }
  if (byLines && winLength !== undefined && lines.win === undefined) {
    yield { path: ['winLength'], message: 'needs lines.win, the line that announces the win' };
  }
  if (winLength === undefined && lines.win !== undefined) {
    yield { path: ['lines', 'win'], message: 'needs winLength, the round that wins' };
  }
}

function* timingMistakes({ timing, debounce, byLines }: GameProfile): Generator<FieldFault> {
  const shortestUs = {
    flashOn: SHORTEST_FLASH_US,
    timeout: 500e3,
    press: 10e3,
    ...(byLines && { flashOff: SHORTEST_GAP_US, roundGap: 150e3 }),
  };
  for (const [field, leastUs] of Object.entries(shortestUs)) {
    if ((timing[`${field as keyof typeof shortestUs}Us`] ?? Infinity) < leastUs) {
      yield { path: ['timing', field], message: `must be ${leastUs / 1000} ms or more` };
    }
  }
  if (timing.restartUs === undefined && timing.showUs === undefined) {
    yield { path: ['timing'], message: 'needs restart or show, to say when a new game is due' };
  }
  if (!debounce) return;
  const ordered = { bounce: 'ignore', ignore: 'time', time: 'accept' } as const;
  for (const [shorter, longer] of Object.entries(ordered)) {
    if (debounce[`${shorter as keyof typeof ordered}Us`] >= debounce[`${longer}Us`]) {
      yield { path: ['debounce', shorter], message: `must be shorter than debounce.${longer}` };
    }
  }
  if (timing.answerUs <= debounce.acceptUs) {
    yield { path: ['timing', 'answer'], message: 'must be longer than debounce.accept' };
  }
}

function* ruleMistakes(profile: GameProfile): Generator<FieldFault> {
  const { start, shows, timing, winLength, byLines } = profile;
  if (timing.showUs === undefined && (start || !byLines)) {
    const why = start
      ? 'for its start'
      : 'for a playback, unless the game has lines.play, lines.gameOver and timing.leadIn';
    yield { path: ['timing'], message: `needs show, to say how long the rig is to wait ${why}` };
  }
  if (shows.idle && !start) yield { path: ['shows', 'idle'], message: 'needs start' };
  if (shows.win && !winLength) {
    yield { path: ['shows', 'win'], message: 'needs winLength, the round that wins' };
  }
  if (profile.speedUp && atRound(profile, lastRound(profile)).timing.flashOnUs < 10e3) {
    const message = `leaves a flash under 10 ms by round ${lastRound(profile)}; give it a downTo`;
    yield { path: ['speedUp', 'flashOn'], message };
  }
}

/** The mistakes that lie between fields, which the schema cannot see. */
export function mistakesIn(profile: GameProfile): FieldFault[] {
  return [colourMistakes, lineMistakes, timingMistakes, ruleMistakes].flatMap((find) => [
    ...find(profile),
  ]);
}
