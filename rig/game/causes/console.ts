// Causes in where and how the sketch prints.
import { listed, quoted } from '../../common/text.ts';
import { lostLines } from '../../judge/causes/console.ts';
import { missedTimes } from '../../judge/causes/durations.ts';
import { likeliest } from '../../judge/causes/source.ts';
import type { EventOf } from '../../trace/events.ts';
import { eventsOf } from '../../trace/trace.ts';
import { type CheckId, GAME_GROUPS } from '../check-ids.ts';
import { isMisspelt, subjectOf } from '../evidence/subject.ts';
import { builtInGames } from '../profile/built-in.ts';
import type { GameProfile } from '../profile/profile.ts';
import { type LineKind, wantedLine, Wording } from '../reader/wording.ts';
import { type Case, failed, type Suspect, type Suspicion } from './case.ts';
import { numberOf, printing } from './lines-of-code.ts';

export const LINE_CHECKS: CheckId[] = [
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

export const heardNoRound = ({ rounds, startups, profile }: Case): boolean =>
  profile.byLines
    ? rounds.every(({ play }) => play?.likeness !== 'exact')
    : startups.every(({ boot }) => boot.lines.every(({ likeness }) => likeness !== 'exact'));

export const otherGame: Suspect = (facts) => {
  if (
    !facts.profile.byLines ||
    !heardNoRound(facts) ||
    !failed(facts, 'build.compiles', ...LINE_CHECKS)
  )
    return undefined;
  const printed = [...eventsOf(facts.events, 'line'), ...eventsOf(facts.source, 'unheard')];
  const [build] = eventsOf(facts.source, 'build');
  const files =
    build?.status === 'built'
      ? []
      : eventsOf(facts.source, 'source').flatMap((each) => Object.values(each.files));
  const literals = files.flatMap((text) => text.match(/(?<=")[^"\n]{1,80}(?=")/g) ?? []);
  const written = [...(build?.strings ?? []), ...new Set(literals)];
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
export function lostGameLines({ profile, source }: Case): EventOf<'unheard'>[] {
  const wording = new Wording(profile);
  return eventsOf(source, 'unheard').filter(({ port, text }) => {
    const { likeness } = wording.read(`${text.trim()}\n`) ?? {};
    return port === profile.console?.port ? likeness : likeness === 'exact' || likeness === 'close';
  });
}

/** The checks of the lines that went elsewhere, or of all where no round was heard. */
export const unheardLines: Suspect = (facts) => {
  const wording = new Wording(facts.profile);
  const isMissing = (kind?: LineKind): CheckId[] =>
    LINE_CHECKS.filter((id) => {
      const subject = subjectOf(failed(facts, id));
      return subject?.is === 'line' && !subject.found && subject.kind === kind;
    });
  const kindOf = ({ text }: EventOf<'unheard'>): LineKind | undefined => wording.read(text)?.kind;
  const lost = lostGameLines(facts).filter(
    (line) => heardNoRound(facts) || isMissing(kindOf(line)).length > 0,
  );
  const cause = lostLines(
    facts,
    lost,
    heardNoRound(facts),
    heardNoRound(facts) ? LINE_CHECKS : lost.map(kindOf).flatMap(isMissing),
  );
  const prints = lost.flatMap(({ text }) => facts.code.printing(text).slice(0, 1));
  return cause && { ...cause, source: likeliest(prints) };
};

export const silentConsole: Suspect = ({ deadWires, profile, startups }) => {
  const { port } = profile.console ?? {};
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
      isAlternative: true,
      title: "The console's wire may be loose, or the board unpowered",
      evidence,
      advice: 'Run doctor, which checks each wire.',
      explains: GAME_GROUPS,
    },
  ];
};

const LINE_CAUSES = {
  'misspelt-line': {
    title: 'is not spelt as the assignment has it',
    advice: 'Match capitals, spaces and punctuation exactly, and end the line with println().',
  },
  'missing-line': {
    title: 'is missing',
    advice: 'Print it where the assignment says, with println().',
  },
  'extra-line': {
    title: 'comes where it is not due',
    advice: 'Print it once, as the game moves on, and not on every pass of loop().',
  },
  'wrong-round-number': {
    title: 'has the wrong number',
    advice: 'Check the number that is printed with it.',
  },
};

/** One cause for each of the game's lines that has this fault. */
export const faultyLines =
  (id: keyof typeof LINE_CAUSES): Suspect =>
  (facts) => {
    const found = new Map<LineKind, Suspicion>();
    for (const check of [...LINE_CHECKS, 'startup.once' as const].flatMap(
      (each) => failed(facts, each) ?? [],
    )) {
      const subject = subjectOf(check);
      if ((subject?.is !== 'line' && subject?.is !== 'extra-line') || missedTimes(check).length > 0)
        continue;
      const kind = subject.is === 'line' ? subject.kind : subject.found.kind;
      const fault =
        subject.is === 'extra-line'
          ? 'extra-line'
          : !subject.found
            ? 'missing-line'
            : isMisspelt(check)
              ? 'misspelt-line'
              : 'wrong-round-number';
      if (fault !== id) continue;
      const prints = subject.found
        ? facts.code.printing(subject.found.text)
        : printing(facts, kind);
      const lines =
        id === 'wrong-round-number'
          ? numberOf(facts, kind)
          : subject.found?.ended === false
            ? facts.code.beside(prints, 0, 1, 2)
            : prints;
      const cause = found.get(kind) ?? {
        id,
        ...(id !== 'wrong-round-number' && { kind }),
        title: `The line ${quoted(wantedLine(facts.profile, kind))} ${LINE_CAUSES[id].title}`,
        evidence: check.message,
        advice: LINE_CAUSES[id].advice,
        source: likeliest(
          lines,
          prints,
          kind === 'ready' ? facts.code.matching(/\.begin\b|\bsetup\b/) : [],
        ),
        explains: [],
      };
      cause.explains.push(check.id);
      found.set(kind, cause);
    }
    return [...found.values()];
  };
