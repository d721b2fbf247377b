// Mistakes in where a sketch prints. The virtual bench works round each.
import { quoted } from '../../common/text.ts';
import type { EventOf } from '../../trace/events.ts';
import { eventsOf } from '../../trace/trace.ts';
import type { Facts } from '../facts.ts';
import {
  type BenchChange,
  EVERY_CHECK,
  type Fields,
  type Mistake,
  mistake,
  type Seen,
} from '../mistake.ts';
import { inSource } from '../phrases.ts';
import { groupOf } from '../result.ts';

type Unheard = EventOf<'unheard'>;

/** What only a lab can tell of its console. */
export interface ConsoleRules<Known> {
  /** The checks that need its lines, that of its first line first. */
  explains: string[];
  /** The one that fails for a mistake that was worked round. */
  chargedTo: (facts: Known) => string;
  /** Whether the console got nothing that the lab can go by. */
  isSilent: (facts: Known) => boolean;
  /** Its lines that the console did not get. */
  lost: (facts: Known) => Unheard[];
  /** Whether `check` failed for want of this line, or of any. */
  wanted: (seen: Seen<Known>, line?: Unheard) => boolean;
}

const consoleOf = ({ run }: Facts): NonNullable<BenchChange['console']> =>
  run.profile.console ?? { port: 'Serial1', baud: 0 };
const lastBegin = (facts: Facts, port: string): EventOf<'serial-begin'> | undefined =>
  begins(facts, port).findLast(({ onOtherPins }) => !onOtherPins) ?? begins(facts, port).at(-1);
const baudOn = (facts: Facts, port: string): number | undefined => lastBegin(facts, port)?.baud;
function open(facts: Facts): string {
  const { port, baud } = consoleOf(facts);
  const { core, uart } = facts.run.profile.board;
  const isRouted = port === 'Serial1' && core === 'esp32';
  const pins = isRouted ? `, SERIAL_8N1, ${uart.rx}, ${uart.tx}` : '';
  return `Call ${port}.begin(${baud}${pins})`;
}
const begins = ({ source }: Facts, port?: string): EventOf<'serial-begin'>[] =>
  eventsOf(source, 'serial-begin').filter((begin) => begin.port === port);

/** Each gives the change that would get past its mistake, if these lost lines show that one. */
type Test = (facts: Facts, lost: Pick<Unheard, 'port'>[]) => BenchChange | undefined;

const unopened: Test = (facts, lost) => {
  const { port, baud } = consoleOf(facts);
  // A board may crash at the first write to a port that is not open.
  const crash = eventsOf(facts.source, 'halt').find(({ detail }) =>
    detail.includes(`${port}.begin`),
  );
  const isUsed = crash ?? lost.some((line) => line.port === port);
  if (!isUsed || !facts.run.profile.console || baudOn(facts, port) !== undefined) return undefined;
  return { openAtBaud: baud, file: crash?.file, line: crash?.line };
};

const otherBaud: Test = (facts, lost) => {
  const { port, baud } = consoleOf(facts);
  const baudUsed = baudOn(facts, port) ?? baud;
  const isLost =
    port === facts.run.profile.board.uart.port && lost.some((line) => line.port === port);
  return isLost && baudUsed !== baud ? { openAtBaud: baud, baudUsed } : undefined;
};

const otherPort: Test = (facts, lost) => {
  const port = lost.find((line) => line.port !== consoleOf(facts).port)?.port;
  if (!port) return undefined;
  const { baud = consoleOf(facts).baud, onOtherPins } = lastBegin(facts, port) ?? {};
  return { console: { port, baud }, ...(onOtherPins && { openAtBaud: baud }) };
};

const otherPins: Test = (facts, lost) => {
  const { port, baud } = consoleOf(facts);
  const isLost = lost.some((line) => line.port === port);
  return isLost && lastBegin(facts, port)?.onOtherPins ? { openAtBaud: baud } : undefined;
};

/** A sketch that only answers loses no line, since the question never reaches it. Any port may have been meant. */
function unasked(facts: Facts): Pick<Unheard, 'port'>[] {
  const wasAsked = eventsOf(facts.source, 'typed').length > 0;
  return wasAsked ? [consoleOf(facts), ...eventsOf(facts.source, 'serial-begin')] : [];
}

export function consoleMistakes<Known extends Facts>(rules: ConsoleRules<Known>): Mistake[] {
  const { explains, chargedTo, isSilent, lost, wanted } = rules;
  const lostBy = (seen: Seen<Known>): Unheard[] => lost(seen).filter((line) => wanted(seen, line));
  const shownBy = (test: Test): Omit<Fields<Known, BenchChange>, 'title' | 'advice'> => ({
    explains: [...explains, 'nonblocking.keeps-running'],
    sign: (seen) => test(seen, lostBy(seen)),
    only: (check, found) =>
      check.id === 'nonblocking.keeps-running'
        ? found.sign.file !== undefined
        : [undefined, ...lost(found)].some((line) => wanted({ ...found, check }, line)),
    experiments: (facts) => {
      if (!isSilent(facts)) return [];
      const lines = lost(facts);
      return [test(facts, lines.length > 0 ? lines : unasked(facts)) ?? []].flat();
    },
    chargedTo,
    isObstacle: true,
  });
  const isGarbled = (facts: Known): boolean =>
    isSilent(facts) && eventsOf(facts.run.trace.events, 'framing').length > 1;

  return [
    mistake<BenchChange & { port?: string }, Known>('waits-for-serial', {
      explains: [EVERY_CHECK],
      sign: ({ source }) =>
        eventsOf(source, 'port-wait').map(({ port, file, line }) => ({ port, file, line }))[0],
      // A wait that ends by itself can only make the first line late.
      only: (other, found) =>
        other.id === explains[0] ||
        (isSilent(found) && !found.hasWorked && groupOf(other) !== 'nonblocking'),
      isObstacle: true,
      experiments: ({ source }) =>
        eventsOf(source, 'port-wait').flatMap(({ port, file, line }) =>
          port === 'Serial' ? { usbHost: true, file, line } : [],
        ),
      chargedTo,
      isAllowed: ({ run }) => !run.profile.console,
      instead: 'opened that port',
      title: ({ sign: { port = 'Serial' } }) => `The sketch waits for a computer on ${port}`,
      evidence: ({ sign: { port = 'Serial', ...place } }) =>
        `It keeps testing ${port}${inSource(place)}, as while (!${port}) does.`,
      advice: 'Remove that wait: no computer listens on the USB port during a test.',
      at: ({ sign }) => [sign],
    }),

    mistake<BenchChange, Known>('no-serial-begin', {
      ...shownBy(unopened),
      instead: (facts) => `opened ${consoleOf(facts).port} itself`,
      title: (facts) => `${consoleOf(facts).port} is used before it is opened`,
      evidence: (facts) => {
        const { port } = consoleOf(facts);
        return `The sketch prints on ${port} with no ${port}.begin() before it.`;
      },
      advice: (facts) => `${open(facts)} at the start of setup().`,
      at: (found) => [found.sign, ...begins(found, 'Serial')],
    }),

    mistake<BenchChange, Known>('wrong-serial-pins', {
      ...shownBy(otherPins),
      instead: ({ run }) => `put the port on ${run.profile.board.uart.tx}`,
      title: 'The serial port is opened on other pins',
      evidence: ({ run }) =>
        `Nothing leaves ${run.profile.board.uart.tx}, where the console listens.`,
      advice: (facts) => `${open(facts)}: it takes RX first, and then TX.`,
      at: (found) => begins(found, consoleOf(found).port),
    }),

    mistake<BenchChange, Known>('wrong-baud', {
      ...shownBy(otherBaud),
      sign: (seen) => otherBaud(seen, lostBy(seen)) ?? (isGarbled(seen) && {}),
      instead: (facts) => `ran ${consoleOf(facts).port} at ${consoleOf(facts).baud} baud`,
      title: 'The console runs at the wrong baud rate',
      evidence: ({ sign: { baudUsed }, ...facts }) =>
        baudUsed === undefined
          ? `The console's bytes cannot be read at ${facts.run.profile.console?.baud} baud.`
          : `The sketch opens ${facts.run.profile.console?.port} at ${baudUsed} baud.`,
      advice: (facts) => `${open(facts)}.`,
      at: (found) => begins(found, consoleOf(found).port),
    }),

    mistake<BenchChange, Known>('wrong-serial-port', {
      ...shownBy(otherPort),
      instead: ({ sign }) => `listened on ${sign.console?.port}`,
      title: (found) =>
        `The lines are printed on ${found.sign.console?.port}, not on ${consoleOf(found).port}`,
      evidence: (found) => {
        const lines = isSilent(found) ? [] : lostBy(found).map(({ text }) => quoted(text.trim()));
        return `The sketch prints ${lines[0] ?? 'its lines'} on ${found.sign.console?.port}, which the test does not see.`;
      },
      advice: (facts) => `${open(facts)}, and print the lines with ${consoleOf(facts).port}.`,
      at: (found) =>
        isSilent(found) || lostBy(found).length === 0
          ? begins(found, found.sign.console?.port)
          : lostBy(found),
    }),
  ];
}
