import { listed } from '../common/text.ts';
import type { Mistake } from '../common/yaml-file.ts';
import type { Profile } from './profile.ts';

function* pinMistakes({ board, colours, console }: Profile): Generator<Mistake> {
  const uses = new Map<string, string>();
  if (console.port === 'Serial1') {
    uses.set(board.serial1Pins.tx, "Serial1's TX").set(board.serial1Pins.rx, "Serial1's RX");
  }
  for (const [index, colour] of colours.entries()) {
    if (colours.findIndex(({ name }) => name === colour.name) < index) {
      yield { path: ['colours', index, 'name'], message: 'names an earlier colour too' };
    }
    for (const role of ['led', 'button'] as const) {
      const pin = colour[role];
      const path = ['colours', index, role];
      if (!(pin in board.pins)) {
        const pins = listed(Object.keys(board.pins));
        yield { path, message: `the ${board.name} has no pin ${pin}; it has ${pins}` };
      } else if (uses.has(pin)) {
        yield { path, message: `${pin} is already ${uses.get(pin)}` };
      }
      uses.set(pin, `the ${colour.name} ${role === 'led' ? 'LED' : role}`);
    }
  }
}

function* lineMistakes({ lines, winLength }: Profile): Generator<Mistake> {
  const written = Object.entries(lines);
  for (const [index, [kind, text]] of written.entries()) {
    const twin = written.slice(0, index).find(([, other]) => other === text);
    if (twin) yield { path: ['lines', kind], message: `is the same as lines.${twin[0]}` };
  }
  if (winLength !== undefined && lines.win === undefined) {
    yield { path: ['winLength'], message: 'needs lines.win, the line that announces the win' };
  }
  if (winLength === undefined && lines.win !== undefined) {
    yield { path: ['lines', 'win'], message: 'needs winLength, the round that wins' };
  }
}

function* timingMistakes({ timing, debounce }: Profile): Generator<Mistake> {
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
export function mistakesIn(profile: Profile): Mistake[] {
  return [...pinMistakes(profile), ...lineMistakes(profile), ...timingMistakes(profile)];
}
