// Causes in which pins the sketch uses, and how.
import { listed } from '../../common/text.ts';
import { activeOf, buttonName, type Colour, colourOf, ledName } from '../profile/profile.ts';
import { likeliest } from '../../judge/causes/source.ts';
import { LEVELS } from '../../judge/causes/workarounds.ts';
import { eventsOf } from '../../trace/trace.ts';
import { buttons, whatHappened } from '../evidence/phrases.ts';
import { type Case, failed, type Suspect, type Suspicion } from './case.ts';
import { buttonReads } from './lines-of-code.ts';

const modesOf = ({ source }: Case): Map<number, string> =>
  new Map(eventsOf(source, 'pin-mode').map(({ pin, mode }) => [pin, mode]));

function pinNames({ profile: { board } }: Case, pins: number[]): string {
  const names = Object.entries(board.pins);
  return listed(
    [...new Set(pins)].map(
      (pin) => names.find(([, number]) => number === pin)?.[0] ?? `pin ${pin}`,
    ),
  );
}

function wrongPins(
  facts: Case,
  role: 'led' | 'button',
  unused: Colour[],
  others: number[],
  explains: string[],
): Suspicion {
  const what = role === 'led' ? 'LED' : 'button';
  return {
    id: 'wrong-pins',
    title: `The sketch uses the wrong pin for ${role === 'led' ? 'an LED' : 'a button'}`,
    evidence: `It sets up ${pinNames(facts, others)}, and not ${listed(unused.map((colour) => colour[role]))}.`,
    advice: `The ${what} pins are ${listed(facts.profile.colours.map((colour) => `${colour[role]} (${colour.name})`))}.`,
    explains,
  };
}

/** The header pins in this mode that are not the profile's for that role. */
function strays(facts: Case, mode: string, own: number[]): number[] {
  const header = Object.values(facts.profile.board.pins);
  return [...modesOf(facts)]
    .filter(([pin, its]) => its === mode && header.includes(pin) && !own.includes(pin))
    .map(([pin]) => pin);
}

export const buttonPins: Suspect = (facts) => {
  const check = failed(facts, 'startup.pull-ups');
  if (!check) return undefined;
  const { colours } = facts.profile;
  const modes = modesOf(facts);
  const way = activeOf(facts.profile, buttonName(0)) === 'high' ? 'down' : 'up';
  const mode = `pull-${way}`;
  const bare = colours.filter(({ buttonPin }) => modes.get(buttonPin) !== mode);
  const others = strays(
    facts,
    mode,
    colours.map(({ buttonPin }) => buttonPin),
  );
  const explains = ['startup.pull-ups', 'answers', 'debounce', 'timeout'];
  if (others.length > 0)
    return wrongPins(facts, 'button', bare, others, [...explains, 'playback.flashes']);
  return {
    id: 'no-pull-ups',
    title: `The buttons have no ${mode}s`,
    evidence: check.message,
    advice: `Call pinMode(pin, INPUT_PULL${way.toUpperCase()}) for each button. Without it the pin floats, and reads at random.`,
    explains,
  };
};

export const ledPins: Suspect = (facts) => {
  const { profile, events, source } = facts;
  const lit = new Set(eventsOf(events, 'output').map(({ signal }) => colourOf(signal)));
  const modes = modesOf(facts);
  const idle = profile.colours.filter(
    ({ ledPin }, colour) => !lit.has(colour) && modes.get(ledPin) !== 'output',
  );
  if (
    !failed(facts, 'playback.flashes') ||
    idle.length === 0 ||
    eventsOf(source, 'setup-done').length + modes.size === 0
  )
    return undefined;
  const flashing = eventsOf(source, 'other-pin').map(({ pin }) => pin);
  const others = strays(
    facts,
    'output',
    profile.colours.map(({ ledPin }) => ledPin),
  ).filter((pin) => flashing.includes(pin));
  if (others.length > 0) return wrongPins(facts, 'led', idle, others, ['playback']);
  return {
    id: 'leds-not-outputs',
    title: 'An LED pin is not an output',
    evidence: `${listed(idle.map(({ led }) => led))} never became ${idle.length > 1 ? 'outputs' : 'an output'}, and never lit.`,
    advice: 'Call pinMode(pin, OUTPUT) for every LED in setup().',
    explains: ['playback'],
  };
};

export const invertedLeds: Suspect = (facts) => {
  const [round] = facts.rounds;
  if (
    !round ||
    !facts.profile.byLines ||
    !failed(facts, 'startup.leds-off', 'playback.one-led', 'playback.flashes')
  )
    return undefined;
  const { leadInUs, flashOnUs, flashOffUs } = facts.profile.timing;
  const litAt = (us: number): number => round.boot.lights.between(us, us).length;
  const flashUs = round.start.us + leadInUs;
  const { length } = facts.profile.colours;
  if (litAt(flashUs + flashOnUs + flashOffUs / 2) <= litAt(flashUs + flashOnUs / 2) || length < 2)
    return undefined;
  return {
    id: 'inverted-logic',
    title: 'The LEDs are driven the wrong way round',
    evidence: 'In the first round, more LEDs were lit in the gap after the flash than during it.',
    advice: LEVELS.output[activeOf(facts.profile, ledName(0))],
    explains: ['startup.leds-off', 'playback', 'rounds'],
  };
};

export const INVERTED_BUTTONS = {
  id: 'inverted-logic',
  title: 'The buttons are read the wrong way round',
  advice: LEVELS.button.low,
};

/** On the virtual bench this is tried as a workaround, so it is only guessed at on a board. */
export const invertedButtons: Suspect = ({ turns, profile, can }) => {
  const turn = turns.find(({ outcome }) => outcome === 'unprompted' && !can('see-source'));
  return (
    turn && {
      ...INVERTED_BUTTONS,
      evidence: whatHappened(turn, profile),
      explains: ['answers', 'debounce', 'timeout'],
    }
  );
};

export const swappedPins: Suspect = (facts) => {
  const { turns, profile } = facts;
  const rejections = turns.filter(
    ({ outcome, topic }) => outcome === 'rejected' && topic === 'right',
  );
  const rejected = new Set(rejections.flatMap(({ counted }) => counted.at(-1)?.colour ?? []));
  const accepted = turns
    .filter(({ outcome, due }) => outcome === 'as-due' && due === 'won')
    .flatMap(({ sequence }) => sequence);
  const isByColour = rejections.length > 1 && !accepted.some((colour) => rejected.has(colour));
  const isSwap = rejected.size > 1 || turns.some(({ outcome }) => outcome === 'accepted-wrong');
  if (
    facts.can('see-source') ||
    !failed(facts, 'answers.right') ||
    !isByColour ||
    !(isSwap || accepted.length > 0)
  )
    return undefined;
  const pins = profile.colours.map(
    ({ name, led, button }) => `${name} is LED ${led} and button ${button}`,
  );
  return {
    id: 'swapped-pins',
    title: 'The buttons and the LEDs are not in the same order',
    evidence: `A right press was always refused on ${buttons(profile, rejected)}.`,
    advice: `Check the order of the pin tables${facts.can('sound-wires') ? '' : ' and of the wires'}: ${pins.join('; ')}.`,
    explains: [
      'answers.right',
      'answers.wrong',
      'debounce',
      'timeout.after-press',
      'timeout.release',
    ],
  };
};

export const ignoredButton: Suspect = (facts) => {
  const lastColours = (outcome: string): number[] =>
    facts.turns
      .filter((turn) => turn.outcome === outcome)
      .flatMap(({ counted }) => counted.at(-1)?.colour ?? []);
  const answered = lastColours('as-due');
  const ignored = lastColours('ignored').filter((colour) => !answered.includes(colour));
  if (!failed(facts, 'answers.right') || ignored.length === 0 || answered.length < 4)
    return undefined;
  return {
    id: 'button-ignored',
    title: 'One button never counts',
    evidence: `Presses of ${buttons(facts.profile, answered)} were answered, and none of ${buttons(facts.profile, ignored)}.`,
    advice: 'Check that the sketch reads that pin, and that its loop over the buttons reaches it.',
    source: likeliest(facts.code.beside(buttonReads(facts).slice(0, 1), -1, -2, 0)),
    explains: [
      'answers.right',
      'answers.wrong',
      'debounce',
      'timeout.after-press',
      'timeout.release',
    ],
  };
};
