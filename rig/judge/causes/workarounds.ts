// Mistakes that hide the rest of a sketch. The virtual bench works round them, and marks what lies behind.
import { listed } from '../../common/text.ts';
import type { Profile } from '../../profile/profile.ts';
import type { EventOf } from '../../trace/events.ts';
import { inSource } from '../phrases.ts';
import { likeliest, type Source } from './source.ts';
import type { Suspicion } from './suspect.ts';

export type Workaround = EventOf<'workaround'>;

type Telling = Omit<Suspicion, 'id' | 'explains'> & { instead: string };

/** What each level means, by the one that is active. */
export const LEVELS = {
  output: {
    high: 'HIGH turns an LED on, and LOW turns it off.',
    low: 'LOW turns an LED on, and HIGH turns it off.',
  },
  button: {
    high: 'A button to the supply reads HIGH while it is pressed, and LOW when it is not.',
    low: 'With a pull-up, a button reads LOW while it is pressed, and HIGH when it is not.',
  },
};

const PIN_TABLES = [
  /pin|led|lamp|but|btn|key|\{\s*[AD]?\d+\s*,/i,
  /\{\s*[AD]?\d+\s*,|(=|#\s*define\s+\w+)\s*[AD]?\d+/,
];

function pinName({ board }: Profile, pinNumber: number | undefined): string {
  return (
    Object.keys(board.pins).find((name) => board.pins[name] === pinNumber) ?? `pin ${pinNumber}`
  );
}

function ofConsole(workaround: Workaround, profile: Profile, code: Source): Telling {
  const { port = 'Serial1', baud = 0 } = profile.console ?? {};
  const begins = code.matching(/\bSerial1?\s*\.\s*begin\b/);
  const open = `Call ${port}.begin(${baud})`;
  switch (workaround.cause) {
    case 'wrong-serial-port': {
      const used = workaround.console?.port;
      const prints = code.matching(
        new RegExp(`\\b${used}\\s*\\.\\s*(begin|print|write)|#\\s*define\\b.*\\b${used}\\b`),
      );
      return {
        title: `The lines are printed on ${used}, not on ${port}`,
        evidence: `The sketch prints its lines on ${used}, which the test does not see.`,
        advice: `${open}, and print the lines with ${port}.`,
        instead: `listened on ${used}`,
        source: likeliest(prints),
      };
    }
    case 'wrong-baud':
      return {
        title: 'The console runs at the wrong baud rate',
        evidence: `The sketch calls ${port}.begin(${workaround.baudUsed}).`,
        advice: `${open}.`,
        instead: `ran ${port} at ${baud} baud`,
        source: likeliest(code.numbers([workaround.baudUsed ?? NaN], /Serial1|baud/i), begins),
      };
    case 'no-serial-begin':
      return {
        title: `${port} is used before it is opened`,
        evidence: `The sketch prints on ${port} with no ${port}.begin() before it.`,
        advice: `${open} at the start of setup().`,
        instead: `opened ${port} itself`,
        source: likeliest(begins, [workaround]),
      };
    default:
      return {
        title: 'The sketch waits for a computer on Serial',
        evidence: `It keeps testing Serial${inSource(workaround)}, as while (!Serial) does.`,
        advice: 'Remove that wait: no computer listens on the USB port during a test.',
        instead: 'opened that port',
        source: likeliest([workaround]),
      };
  }
}

function ofPins(
  { cause, signals: changes = [] }: Workaround,
  profile: Profile,
  code: Source,
): Telling {
  const changed = changes.flatMap((change) => {
    const signal = profile.signals.find(({ name }) => name === change.name);
    return signal ? { ...signal, used: change.pinNumber } : [];
  });
  const named = listed(changed.map(({ pin, label }) => `${pin} (${label})`));
  const areOutputs = changed.every(({ kind }) => kind === 'output');
  const modes = code.matching(/\bpinMode\b/);
  const modesOf = (pattern: RegExp): typeof modes =>
    modes.filter((line) => pattern.test(line.code));
  switch (cause) {
    case 'no-pull-ups': {
      const mode = changed[0]?.active === 'high' ? 'INPUT_PULLDOWN' : 'INPUT_PULLUP';
      return {
        title: `The buttons have no pull-${mode === 'INPUT_PULLUP' ? 'ups' : 'downs'}`,
        evidence: `The sketch does not make ${named} an ${mode}.`,
        advice: `Call pinMode(pin, ${mode}) for each button. Without it the pin floats, and reads at random.`,
        instead: 'fitted resistors',
        source: likeliest(
          modesOf(/\bINPUT(_PULLDOWN)?\b/),
          code.beside(modesOf(/INPUT/), -1, 0),
          modes,
        ),
      };
    }
    case 'leds-not-outputs':
      return {
        title: 'An LED pin is not an output',
        evidence: `The sketch writes to ${named}, and does not make it an output.`,
        advice: 'Call pinMode(pin, OUTPUT) for each in setup().',
        instead: 'made them outputs',
        source: likeliest(modesOf(/led/i), modesOf(/\bINPUT\b/), modes),
      };
    case 'inverted-logic':
      return {
        title: areOutputs
          ? 'The LEDs are driven the wrong way round'
          : 'The buttons are read the wrong way round',
        evidence: `The sketch takes the opposite level on ${named} for ${areOutputs ? 'on' : 'pressed'}.`,
        advice: LEVELS[areOutputs ? 'output' : 'button'][changed[0]?.active ?? 'low'],
        instead: 'wired them that way',
        source: likeliest(
          code.matching(areOutputs ? /\bdigitalWrite\b/ : /==\s*HIGH|\bdigitalRead\b/),
        ),
      };
    default: {
      const moves = changed.map(
        ({ label, pin, used }) => `the ${label} is on ${pinName(profile, used)}, not ${pin}`,
      );
      const tables = code.matching(...PIN_TABLES);
      const own = code
        .numbers(changed.map(({ used = NaN }) => used))
        .filter((line) => tables.includes(line));
      return {
        title:
          cause === 'swapped-pins'
            ? 'The buttons and the LEDs are not in the same order'
            : 'The sketch uses the wrong pins',
        evidence: `As the sketch has it, ${listed(moves)}.`,
        advice: `The pins are ${listed(profile.signals.map(({ pin, label }) => `${pin} (${label})`))}.`,
        instead: 'moved its wires',
        source: likeliest(
          own.filter((line) => /\{/.test(line.code)),
          cause === 'swapped-pins' ? tables.filter((line) => /\{/.test(line.code)) : [],
          own,
          tables,
        ),
      };
    }
  }
}

/** The mistake that a workaround was made for. */
export function suspicionOf(workaround: Workaround, profile: Profile, code: Source): Suspicion {
  const { instead, evidence, ...told } = (workaround.signals ? ofPins : ofConsole)(
    workaround,
    profile,
    code,
  );
  return {
    id: workaround.cause,
    ...told,
    evidence: `${evidence} The rig ${instead}, and marked the rest.`,
    explains: [workaround.check],
  };
}
