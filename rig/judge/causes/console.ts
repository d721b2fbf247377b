// Causes in where the sketch prints.
import { quoted } from '../../common/text.ts';
import type { EventOf } from '../../trace/events.ts';
import { eventsOf } from '../../trace/trace.ts';
import { halted, inSource } from '../phrases.ts';
import { type Facts, onConsole, type Suspect, type Suspicion } from './suspect.ts';

export const waitsForSerial: Suspect = ({ source, checks }) => {
  const [wait] = eventsOf(source, 'port-wait');
  return (
    wait && {
      id: 'waits-for-serial',
      title: `The sketch waits for a computer on ${wait.port}`,
      evidence: `It keeps testing ${wait.port}${inSource(wait)}, as while (!${wait.port}) does.`,
      advice: 'Remove that wait: no computer listens on the USB port during a test.',
      explains: checks.map(({ id }) => id),
    }
  );
};

/** `unheard` are the lab's lines that the console did not get. `isSilent`: it got none that made sense. */
export function lostLines(
  facts: Facts,
  unheard: EventOf<'unheard'>[],
  isSilent: boolean,
  explains: string[],
): Suspicion | undefined {
  const { profile, trace } = facts.run;
  if (!profile.console) return undefined;
  const { port, baud } = profile.console;
  const lost = unheard.find((line) => line.port === port) ?? unheard[0];
  const begin = eventsOf(facts.source, 'serial-begin').findLast((event) => event.port === port);
  const isGarbled = isSilent && eventsOf(trace.events, 'framing').length > 1;

  if (lost && lost.port !== port) {
    return {
      id: 'wrong-serial-port',
      title: `The lines are printed on ${lost.port}, not on ${port}`,
      evidence: `${quoted(lost.text.trim())} went to ${lost.port}, which the test does not see.`,
      advice: `Call ${port}.begin(${baud}), and print the lines with ${port}.`,
      explains,
    };
  }
  if ((lost && begin && begin.baud !== baud) || isGarbled) {
    return {
      id: 'wrong-baud',
      title: 'The console runs at the wrong baud rate',
      evidence:
        begin && begin.baud !== baud
          ? `The sketch calls ${port}.begin(${begin.baud}).`
          : `The console's bytes cannot be read at ${baud} baud.`,
      advice: `Call ${port}.begin(${baud}).`,
      explains,
    };
  }
  // A board may crash at the first write to a port that is not open.
  const crash = eventsOf(facts.source, 'halt').find(({ detail }) =>
    detail.includes(`${port}.begin`),
  );
  const evidence = lost
    ? `${quoted(lost.text.trim())} was printed with no ${port}.begin() before it.`
    : crash && halted(crash);
  if (evidence === undefined) return undefined;
  return {
    id: 'no-serial-begin',
    title: `${port} is used before it is opened`,
    evidence,
    advice: `Call ${port}.begin(${baud}) at the start of setup().`,
    explains: [...explains, 'nonblocking.keeps-running'],
  };
}

export const unheardLines: Suspect = (facts) => {
  const isSilent = eventsOf(facts.run.trace.events, 'line').length === 0;
  return lostLines(
    facts,
    isSilent ? eventsOf(facts.source, 'unheard') : [],
    isSilent,
    onConsole(facts),
  );
};
