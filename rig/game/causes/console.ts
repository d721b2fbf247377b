// Causes in where and how the sketch prints.
import { listed, quoted } from '../../common/text.ts';
import { lostLines } from '../../judge/causes/console.ts';
import { eventsOf } from '../../trace/trace.ts';
import { type CheckId, GAME_GROUPS } from '../check-ids.ts';
import { isMisspelt } from '../evidence/subject.ts';
import { builtInGames } from '../profile/built-in.ts';
import type { GameProfile } from '../profile/profile.ts';
import { type LineKind, Wording } from '../reader/wording.ts';
import { type Case, failed, type Suspect } from './case.ts';

const LINE_CHECKS: CheckId[] = [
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
  const linesOf = (profile: GameProfile): Map<LineKind, string> => {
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
  for (const other of builtInGames()) {
    const lines = linesOf(other);
    if (!lines.has('play') || lines.size <= Math.max(1, linesOf(facts.profile).size)) continue;
    return {
      id: 'other-game',
      title: `This looks like the other game: ${other.title}`,
      evidence: `The sketch has ${listed([...lines.values()].slice(0, 3).map((text) => quoted(text)))}, which are lines of the ${other.name} profile.`,
      advice: `Run it with --profile ${other.name}, or check that this is the right sketch.`,
      explains: [...GAME_GROUPS, 'build', 'nonblocking'],
    };
  }
  return undefined;
};

/** Only a line of the game's counts as lost: a sketch may print what else it likes on the other port. */
export const unheardLines: Suspect = (facts) => {
  const wording = new Wording(facts.profile);
  const likenessOf = (text: string): string | undefined =>
    wording.read(`${text.trim()}\n`)?.likeness;
  const { port } = facts.profile.console;
  const unheard = eventsOf(facts.source, 'unheard').filter(
    (line) => likenessOf(line.text) === 'exact' || (line.port === port && likenessOf(line.text)),
  );
  return lostLines(facts, unheard, heardNoRound(facts), LINE_CHECKS);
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
      explains: GAME_GROUPS,
    },
    {
      id: 'loose-wire',
      title: "The console's wire may be loose, or the board unpowered",
      evidence,
      advice: 'Run doctor, which checks each wire.',
      explains: GAME_GROUPS,
    },
  ];
};

export const misspeltLine: Suspect = (facts) => {
  const checks = LINE_CHECKS.flatMap((id) => failed(facts, id) ?? []).filter(isMisspelt);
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
