// Mistakes in which pins a sketch uses, and how. The virtual bench works round each.
import { listed } from '../../common/text.ts';
import { hex } from '../../parts/fields.ts';
import type { Signal } from '../../profile/signal.ts';
import type { EventOf } from '../../trace/events.ts';
import { eventsOf } from '../../trace/trace.ts';
import type { Facts } from '../facts.ts';
import { type BenchChange, type Found, mistake } from '../mistake.ts';
import { movedParts, moveOf, readdressedParts } from './part-pins.ts';
import {
  floatingPins,
  inversions,
  mendsSeveral,
  strayPins,
  swaps,
  undrivenPins,
  unlikeSwaps,
} from './pin-guesses.ts';

/** `seen` is the evidence for a guess, on a board that cannot be rewired. */
export type PinChange = BenchChange & { seen?: string };
type Rewired = Found<Facts, PinChange>;

/** What each level means, by the one that is active. */
export const LEVELS = {
  output: {
    high: 'HIGH turns it on, and LOW turns it off.',
    low: 'LOW turns it on, and HIGH turns it off.',
  },
  button: {
    high: 'A button to the supply reads HIGH while it is pressed, and LOW when it is not.',
    low: 'With a pull-up, a button reads LOW while it is pressed, and HIGH when it is not.',
  },
};

/** The profile's signals that a change is about. */
const changedBy = ({ sign, run }: Pick<Rewired, 'sign' | 'run'>): Signal[] =>
  (sign.signals ?? []).flatMap(({ name }) =>
    run.profile.signals.filter((signal) => signal.name === name),
  );

export const areOutputs = (found: Pick<Rewired, 'sign' | 'run'>): boolean =>
  changedBy(found).every(({ kind }) => kind === 'output');
const pinsText = (signals: Signal[]): string =>
  listed(signals.map(({ pin, label }) => `${pin} (${label})`));
const wayOf = (found: Rewired): string => (changedBy(found)[0]?.active === 'high' ? 'down' : 'up');
const modeOf = (found: Rewired): string => `INPUT_PULL${wayOf(found).toUpperCase()}`;

/** The last calls that gave these pins a mode. */
const pinModes = (found: Rewired): EventOf<'pin-mode'>[] =>
  changedBy(found).flatMap(
    ({ pinNumber }) =>
      eventsOf(found.source, 'pin-mode').findLast(({ pin }) => pin === pinNumber) ?? [],
  );

/** No check of a lab's own says that a pin is at fault, so by itself each is found only by its experiment. */
const BY_EXPERIMENT = { explains: [] };

/** Whether every wire stayed where it was. */
const isByAddress = ({ sign, run }: Rewired): boolean =>
  sign.signals?.every(({ name, bus }) => {
    const due = run.profile.signals.find((signal) => signal.name === name)?.bus;
    return bus && bus.sda === due?.sda && bus.scl === due.scl;
  }) ?? false;

const MOVED = {
  ...BY_EXPERIMENT,
  instead: (found: Rewired): string =>
    isByAddress(found) ? 'changed its address' : 'moved its wires',
  evidence: (found: Rewired): string => {
    const { board, signals } = found.run.profile;
    const moves = (found.sign.signals ?? []).flatMap((change) =>
      signals.flatMap((signal) =>
        signal.name === change.name ? (moveOf(signal, { ...signal, ...change }, board) ?? []) : [],
      ),
    );
    return found.sign.seen ?? `As the sketch has it, ${listed(moves)}.`;
  },
  advice: (found: Rewired): string =>
    isByAddress(found)
      ? `Give the address in seven bits, with its 0x: ${listed(changedBy(found).map(({ i2c = 0, label }) => `${hex(i2c)} (${label})`))}.`
      : `The pins are ${pinsText(found.run.profile.signals)}.${found.sign.seen ? ' Check the wires too.' : ''}`,
};

export const PINS = [
  mistake<PinChange>('wrong-pins', {
    ...MOVED,
    experiments: (facts) => [
      ...strayPins(facts, 'output'),
      ...strayPins(facts, 'button'),
      ...strayPins(facts, 'analog'),
      ...movedParts(facts, false),
      ...readdressedParts(facts),
    ],
    title: (found) => `The sketch uses the wrong ${isByAddress(found) ? 'I2C address' : 'pins'}`,
  }),

  mistake<PinChange>('leds-not-outputs', {
    ...BY_EXPERIMENT,
    experiments: undrivenPins,
    instead: 'made them outputs',
    title: 'An LED pin is not an output',
    evidence: (found) => `The sketch does not make ${pinsText(changedBy(found))} an output.`,
    advice: 'Call pinMode(pin, OUTPUT) for each in setup().',
    at: pinModes,
  }),

  mistake<PinChange>('no-pull-ups', {
    ...BY_EXPERIMENT,
    experiments: floatingPins,
    // A floating pin is a mistake even where its noise happened to do no harm.
    isConfirmed: 'always',
    instead: 'fitted resistors',
    title: (found) => `The buttons have no pull-${wayOf(found)}s`,
    evidence: (found) =>
      found.sign.seen ??
      `The sketch does not make ${pinsText(changedBy(found))} an ${modeOf(found)}.`,
    advice: (found) =>
      `Call pinMode(pin, ${modeOf(found)}) for each button. Without it the pin floats, and reads at random.`,
    at: pinModes,
  }),

  mistake<PinChange>('swapped-pins', {
    ...MOVED,
    experiments: (facts) => [
      ...movedParts(facts, true),
      ...['output', 'button', 'analog', 'servo'].flatMap((kind) => swaps(facts, kind)),
      ...unlikeSwaps(facts),
    ],
    isConfirmed: mendsSeveral,
    title: 'The sketch has its pins swapped',
  }),

  mistake<PinChange>('inverted-logic', {
    ...BY_EXPERIMENT,
    experiments: inversions,
    isConfirmed: mendsSeveral,
    chargedTo: (found) => (areOutputs(found) ? 'wiring.output-levels' : 'wiring.input-levels'),
    instead: 'wired them that way',
    title: (found) => {
      const [first, second] = changedBy(found);
      const [all, deed] = areOutputs(found) ? ['LEDs', 'driven'] : ['buttons', 'read'];
      return `The ${first && !second ? `${first.label} is` : `${all} are`} ${deed} the wrong way round`;
    },
    evidence: (found) =>
      found.sign.seen ??
      `The sketch takes the opposite level on ${pinsText(changedBy(found))} for ${areOutputs(found) ? 'on' : 'pressed'}.`,
    advice: (found) =>
      LEVELS[areOutputs(found) ? 'output' : 'button'][changedBy(found)[0]?.active ?? 'low'],
  }),
];
