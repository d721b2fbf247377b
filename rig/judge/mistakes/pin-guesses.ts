// The changes of the virtual bench's wires that may get past a mistake in a sketch's pins.
import type { Signal } from '../../profile/signal.ts';
import { analogPinsOf } from '../../simulator/runtime/pins.ts';
import { eventsOf } from '../../trace/trace.ts';
import type { Draft } from '../draft.ts';
import type { Facts } from '../facts.ts';
import type { BenchChange, Played } from '../mistake.ts';
import { partPins, signalsIn } from './part-pins.ts';

/** The signals of one kind, with their wires as this run had them. */
export const wired = (facts: Facts, kind: Signal['kind']): Signal[] =>
  signalsIn(facts).filter((signal) => signal.kind === kind);

const modesOf = ({ source }: Facts): Map<number, string> =>
  new Map(eventsOf(source, 'pin-mode').map(({ pin, mode }) => [pin, mode]));

const changing = (signals: Required<BenchChange>['signals']): BenchChange[] =>
  signals.length > 0 ? [{ signals }] : [];

export const moving = (signals: Signal[], pins: (number | undefined)[]): BenchChange[] =>
  changing(
    signals.flatMap(({ name, pinNumber }, at) =>
      pins[at] === undefined || pins[at] === pinNumber ? [] : { name, pinNumber: pins[at] },
    ),
  );

export const inverting = (signals: Signal[]): BenchChange[] =>
  changing(
    signals.map(({ name, kind, active }) => ({
      name,
      active: active === 'high' ? 'low' : 'high',
      ...(kind === 'button' && { pull: 'external' }),
    })),
  );

type PlainKind = 'output' | 'button' | 'analog';

/** `used` are the pins that serve this kind, in the order of their set-up: most likely that of the sketch's own table. */
function pinUse(
  facts: Facts,
  kind: PlainKind,
): { own: Signal[]; idle: Signal[]; used: number[]; strays: number[] } {
  const [own, modes] = [wired(facts, kind), modesOf(facts)];
  const { board, console } = facts.run.profile;
  const ofConsole = console?.port === board.uart.port ? [board.uart.tx, board.uart.rx] : [];
  // A button and a voltage are both inputs, so neither is a stray of the other's.
  const inputs = kind === 'output' ? [] : wired(facts, kind === 'analog' ? 'button' : 'analog');
  const taken = [
    ...partPins(facts),
    ...ofConsole.map((name) => board.pins[name]),
    ...inputs.map(({ pinNumber }) => pinNumber),
  ];
  const header = (kind === 'analog' ? analogPinsOf(board) : Object.values(board.pins)).filter(
    (pin) => !taken.includes(pin),
  );
  const changed = new Set(eventsOf(facts.source, 'other-pin').map(({ pin }) => pin));
  const cameOn = new Set(eventsOf(facts.source, 'output').map(({ signal }) => signal));
  const idle = own.filter(({ name, pinNumber }) =>
    kind === 'output' ? !cameOn.has(name) : (modes.get(pinNumber) ?? 'output') === 'output',
  );
  const signalOn = (pin: number): Signal | undefined =>
    own.find(({ pinNumber }) => pinNumber === pin);
  const used = [...modes.keys()].filter((pin) => {
    const signal = signalOn(pin);
    if (!header.includes(pin) || (modes.get(pin) === 'output') !== (kind === 'output'))
      return false;
    return signal ? !idle.includes(signal) : kind !== 'output' || changed.has(pin);
  });
  return { own, idle, used, strays: used.filter((pin) => !signalOn(pin)) };
}

export function strayPins(facts: Facts, kind: PlainKind): BenchChange[] {
  const { own, idle, used, strays } = pinUse(facts, kind);
  // Any stray output may be the chip select of a device that the bench lacks.
  const maySelect = kind === 'output' && eventsOf(facts.source, 'lacking').length > 0;
  if (idle.length === 0 || maySelect) return [];
  // An open pin that is read for a random seed comes before those of the lab.
  const hasVoltage = wired(facts, 'analog').length > 0;
  return [
    ...moving(own, used.length === own.length ? used : []),
    ...moving(idle, strays),
    ...moving(idle, hasVoltage && kind !== 'output' ? strays.slice(-idle.length) : []),
  ];
}

export function undrivenPins(facts: Facts): BenchChange[] {
  const undriven = pinUse(facts, 'output').idle.filter(
    ({ pinNumber }) => modesOf(facts).get(pinNumber) !== 'output',
  );
  return changing(undriven.map(({ name }) => ({ name, isDriven: true })));
}

export function floatingPins(facts: Facts): BenchChange[] {
  const bare = wired(facts, 'button').filter(({ pull, active, pinNumber }) => {
    const fine = ['output', active === 'low' ? 'pull-up' : 'pull-down'];
    return pull === 'internal' && !fine.includes(modesOf(facts).get(pinNumber) ?? 'output');
  });
  return changing(bare.map(({ name }) => ({ name, pull: 'external' })));
}

/**
 * Nothing in a trace tells a swap or an inversion from a slip of logic, which either may happen to
 * mend. So one is believed only where it mends this many checks, spoils none, and leaves most passing.
 */
const LEAST_MENDED = 2;
const FIRST_PASSES_US = 100e3;

const failedIn = ({ drafts }: Facts): Draft[] => drafts.filter(({ status }) => status === 'fail');

export const mendsSeveral = (before: Played, after: Played): boolean =>
  failedIn(before).filter(({ id }) => after.passed.includes(id)).length >= LEAST_MENDED &&
  before.passed.every((id) => after.passed.includes(id)) &&
  2 * after.passed.length > after.drafts.length;

/** How many failed checks read this output. Any input may be to blame, but nothing where few failed. */
function suspicionOf(facts: Facts, { name, kind }: Signal): number {
  const failed = failedIn(facts);
  if (failed.length < LEAST_MENDED) return 0;
  if (kind !== 'output') return 1;
  return facts.isIdle ? 0 : failed.filter(({ signals }) => signals?.includes(name)).length;
}

const pairsOf = (signals: Signal[]): [Signal, Signal][] =>
  signals.flatMap((one, at) =>
    signals.slice(at + 1).map((other): [Signal, Signal] => [one, other]),
  );

const swapping = ([one, other]: [Signal, Signal]): BenchChange[] =>
  moving([one, other], [other.pinNumber, one.pinNumber]);

export function swaps(facts: Facts, kind: Signal['kind']): BenchChange[] {
  const own = wired(facts, kind);
  const pairs = pairsOf(own)
    .map((pair) => ({
      pair,
      weight: pair.reduce((sum, each) => sum + suspicionOf(facts, each), 0),
    }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight);
  const asSetUp = [...modesOf(facts).keys()].filter((pin) =>
    own.some(({ pinNumber }) => pinNumber === pin),
  );
  return [
    ...moving(own, pairs.length > 0 && asSetUp.length === own.length ? asSetUp : []),
    ...pairs.flatMap(({ pair }) => swapping(pair)),
  ];
}

/** Two unlike things that the sketch drives by one pin each, such as a lamp and a buzzer, where checks of both failed. */
export function unlikeSwaps(facts: Facts): BenchChange[] {
  const suspects = ['output', 'servo', 'buzzer']
    .flatMap((kind) => wired(facts, kind))
    .filter(({ name }) => failedIn(facts).some(({ signals }) => signals?.includes(name)));
  return pairsOf(suspects)
    .filter(([one, other]) => one.kind !== other.kind)
    .flatMap(swapping);
}

/** An output that is driven the wrong way round is on at rest: as a scenario begins, or as it ends. */
function restsOn({ run }: Facts, { name }: Signal): boolean {
  return [...run.takes.values()].some(({ events }) => {
    const edges = eventsOf(events, 'output').filter(({ signal }) => signal === name);
    const setUpUs = eventsOf(events, 'setup-done')[0]?.us ?? eventsOf(events, 'mark')[0]?.us ?? 0;
    return edges.at(-1)?.on || edges.some(({ on, us }) => on && us < setUpUs + FIRST_PASSES_US);
  });
}

export function inversions(facts: Facts): BenchChange[] {
  const [outputs, buttons] = [wired(facts, 'output'), wired(facts, 'button')];
  const isLikely = (signals: Signal[]): boolean =>
    signals.some((signal) => suspicionOf(facts, signal) > 0) &&
    2 * signals.filter((signal) => signal.kind === 'button' || restsOn(facts, signal)).length >=
      signals.length;
  return [outputs, buttons, ...[...outputs, ...buttons].map((one) => [one])]
    .filter(isLikely)
    .flatMap(inverting);
}
