// Causes in where and how the sketch prints.
import { listed, quoted } from '../../common/text.ts';
import { type LineKind, Wording } from '../../game/wording.ts';
import { BUILT_IN_PROFILES, loadProfile } from '../../profile/load.ts';
import type { Profile } from '../../profile/profile.ts';
import { eventsOf } from '../../trace/trace.ts';
import { halted, inSource } from '../phrases.ts';
import { type Case, failed, GAME, type Suspect } from './case.ts';

const LINE_CHECKS = [
  'startup.first-line',
  'rounds.line',
  'playback.turn-line',
  'answers.round-line',
  'answers.game-over-line',
  'answers.press-lines',
  'answers.win',
  'timeout.line',
  'restart.start-line',
];

const heardNoRound = ({ rounds }: Case): boolean =>
  rounds.every(({ play }) => play?.likeness !== 'exact');

export const otherGame: Suspect = (facts) => {
  if (!heardNoRound(facts) || !failed(facts, 'build.compiles', ...LINE_CHECKS)) return undefined;
  const printed = [...eventsOf(facts.events, 'line'), ...eventsOf(facts.source, 'unheard')];
  const written = eventsOf(facts.source, 'build').flatMap(({ strings = [] }) => strings);
  const texts = [
    ...printed.map(({ text }) => text),
    ...written.map((text) => text.replace(/%\w+|\\[rn]/g, '')),
  ];
  const linesOf = (profile: Profile): Map<LineKind, string> => {
    const wording = new Wording(profile);
    return new Map(
      texts.flatMap((text) => {
        const reading = wording.read(text);
        return reading && reading.likeness !== 'loose'
          ? [[reading.kind, text.trim()] as const]
          : [];
      }),
    );
  };
  if (linesOf(facts.profile).has('play')) return undefined;
  for (const other of BUILT_IN_PROFILES.map((name) => loadProfile(name))) {
    const lines = linesOf(other);
    if (!lines.has('play') || lines.size <= Math.max(1, linesOf(facts.profile).size)) continue;
    return {
      id: 'other-game',
      title: `This looks like the other game: ${other.title}`,
      evidence: `The sketch has ${listed([...lines.values()].slice(0, 3).map((text) => quoted(text)))}, which are lines of the ${other.name} profile.`,
      advice: `Run it with --profile ${other.name}, or check that this is the right sketch.`,
      explains: [...GAME, 'build', 'nonblocking'],
    };
  }
  return undefined;
};

export const waitsForSerial: Suspect = ({ source }) => {
  const [wait] = eventsOf(source, 'port-wait');
  return (
    wait && {
      id: 'waits-for-serial',
      title: `The sketch waits for a computer on ${wait.port}`,
      evidence: `It keeps testing ${wait.port}${inSource(wait)}, as while (!${wait.port}) does.`,
      advice: 'Remove that wait: no computer listens on the USB port during a test.',
      explains: ['startup.first-line'],
    }
  );
};

export const unheardLines: Suspect = (facts) => {
  const { port, baud } = facts.profile.console;
  const wording = new Wording(facts.profile);
  const unheard = eventsOf(facts.source, 'unheard').filter(({ text }) =>
    wording.read(`${text.trim()}\n`),
  );
  const lost =
    unheard.find((line) => line.port === port) ??
    unheard.find(({ text }) => wording.read(`${text.trim()}\n`)?.likeness === 'exact');
  const begin = eventsOf(facts.source, 'serial-begin').findLast((event) => event.port === port);
  const isGarbled = heardNoRound(facts) && eventsOf(facts.events, 'framing').length > 1;
  const explains = LINE_CHECKS;

  if (lost && lost.port !== port) {
    return {
      id: 'wrong-serial-port',
      title: `The lines are printed on ${lost.port}, not on ${port}`,
      evidence: `${quoted(lost.text.trim())} went to ${lost.port}, which the test does not see.`,
      advice: `Call ${port}.begin(${baud}), and print the game's lines with ${port}.`,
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
};

export const silentConsole: Suspect = ({ deadWires, profile, startups }) => {
  const { port } = profile.console;
  if (!deadWires.console || startups.length === 0) return undefined;
  const evidence = 'Nothing came on the console.';
  return [
    {
      id: 'silent-console',
      title: `The sketch may print nothing on ${port}`,
      evidence,
      advice: `Check that it opens ${port} and prints there, and does not wait in while (!Serial). Give --sketch, and the source settles it.`,
      explains: GAME,
    },
    {
      id: 'loose-wire',
      title: "The console's wire may be loose, or the board unpowered",
      evidence,
      advice: 'Run doctor, which checks each wire.',
      explains: GAME,
    },
  ];
};

export const misspeltLine: Suspect = (facts) => {
  const checks = LINE_CHECKS.flatMap((id) => failed(facts, id) ?? []).filter(({ place }) =>
    facts.startups.some(({ boot }) =>
      boot.lines.some(({ us, likeness }) => us === place?.fromUs && likeness !== 'exact'),
    ),
  );
  return (
    checks[0] && {
      id: 'misspelt-line',
      title: 'A line is not spelt as the assignment has it',
      evidence: checks[0].message,
      advice: 'Match capitals, spaces and punctuation exactly, and end the line with println().',
      explains: checks.map(({ id }) => id),
    }
  );
};
