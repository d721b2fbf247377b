import type { ProfileMistake as Mistake } from '../../profile/profile.ts';
import { signalMistakes } from '../../profile/rules.ts';
import { buttonName, type GameProfile, ledName } from './profile.ts';

function* colourMistakes(profile: GameProfile): Generator<Mistake> {
  const paths = new Map<string, PropertyKey[]>();
  for (const [index, { name }] of profile.colours.entries()) {
    if (profile.colours.findIndex((other) => other.name === name) < index) {
      yield { path: ['colours', index, 'name'], message: 'names an earlier colour too' };
    }
    paths.set(ledName(index), ['colours', index, 'led']);
    paths.set(buttonName(index), ['colours', index, 'button']);
  }
  for (const name of Object.keys(profile.document.signals ?? {})) {
    if (paths.has(name)) yield { path: ['signals', name], message: "is a colour's signal" };
  }
  yield* signalMistakes(profile, paths);
}

function* lineMistakes({ lines, winLength }: GameProfile): Generator<Mistake> {
  const written = Object.entries(lines);
  for (const [index, [kind, text]] of written.entries()) {
    const twin = written.slice(0, index).find(([, other]) => other === text);
    if (twin) yield { path: ['lines', kind], message: `is the same as lines.${twin[0]}` };
  }
  for (const kind of ['play', 'roundOk'] as const) {
    if (lines[kind]?.includes('{n}') === false) {
      yield { path: ['lines', kind], message: "needs {n}, the round's number", wasAllowed: true };
    }
  }
  if (winLength !== undefined && lines.win === undefined) {
    yield { path: ['winLength'], message: 'needs lines.win, the line that announces the win' };
  }
  if (winLength === undefined && lines.win !== undefined) {
    yield { path: ['lines', 'win'], message: 'needs winLength, the round that wins' };
  }
}

function* timingMistakes({ timing, debounce }: GameProfile): Generator<Mistake> {
  const shortestUs = { flashOn: 50e3, flashOff: 20e3, timeout: 500e3, roundGap: 150e3 };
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

/** The mistakes that lie between fields, which the schema cannot see. */
export function mistakesIn(profile: GameProfile): Mistake[] {
  return [...colourMistakes(profile), ...lineMistakes(profile), ...timingMistakes(profile)];
}
