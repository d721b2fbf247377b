// Mistakes in where the game's lines go.
import { listed, quoted } from '../../common/text.ts';
import { consoleMistakes, EVERY_CHECK } from '../../lab/mistakes.ts';
import { type EventOf, eventsOf } from '../../lab/checks.ts';
import { subjectOf } from '../evidence/subject.ts';
import { builtInGames } from '../profile/built-in.ts';
import type { GameProfile } from '../profile/profile.ts';
import { type LineKind, Wording } from '../reader/wording.ts';
import { type Case, GAME_GROUPS, mistake } from './case.ts';
import { LINE_CHECKS } from './lines.ts';

const heardNoRound = ({ rounds, startups, profile }: Case): boolean =>
  profile.byLines
    ? rounds.every(({ play }) => play?.likeness !== 'exact')
    : startups.every(({ boot }) => boot.lines.every(({ likeness }) => likeness !== 'exact'));

/** One of each of a game's lines that the sketch printed, or has in its source if it did not build. */
function linesOf(profile: GameProfile, { events, source, strings }: Case): Map<LineKind, string> {
  const [build] = eventsOf(source, 'build');
  const written = [...(build?.strings ?? []), ...strings];
  const texts = [
    ...[...eventsOf(events, 'line'), ...eventsOf(source, 'unheard')].map(({ text }) => text),
    ...written.map((text) => text.replace(/%\w+|\\[rn]/g, '')),
  ];
  const wording = new Wording(profile);
  return new Map(
    texts.flatMap((text) => {
      const meaning = wording.read(text);
      return meaning && meaning.likeness !== 'loose' ? [[meaning.kind, text.trim()] as const] : [];
    }),
  );
}

export const otherGame = mistake('other-game', {
  explains: [EVERY_CHECK],
  sign: (facts) => {
    const { profile, failed } = facts;
    if (!profile.byLines || !heardNoRound(facts) || !failed('build', ...LINE_CHECKS)) return false;
    const own = linesOf(profile, facts);
    if (own.has('play')) return false;
    return builtInGames()
      .map((game) => ({ game, lines: linesOf(game, facts) }))
      .find(({ lines }) => lines.has('play') && lines.size > Math.max(1, own.size));
  },
  isObstacle: true,
  title: ({ sign }) => `This looks like the other game: ${sign.game.title}`,
  evidence: ({ sign: { game, lines } }) =>
    `The sketch has ${listed([...lines.values()].slice(0, 3).map((text) => quoted(text)))}, which are lines of the ${game.name} profile.`,
  advice: 'Check that this is the right sketch for this game.',
});

/** Only a line of the game's counts as lost: a sketch may print what else it likes on the other port. */
function lostLines({ profile, source }: Case): EventOf<'unheard'>[] {
  const wording = new Wording(profile);
  return eventsOf(source, 'unheard').filter(({ port, text }) => {
    const { likeness } = wording.read(`${text.trim()}\n`) ?? {};
    return port === profile.console?.port ? likeness : likeness === 'exact' || likeness === 'close';
  });
}

export const CONSOLE = [
  ...consoleMistakes<Case>({
    explains: LINE_CHECKS,
    chargedTo: ({ profile, failed }) =>
      profile.byLines ? 'startup.first-line' : (failed(...LINE_CHECKS)?.id ?? 'startup.begins'),
    isSilent: heardNoRound,
    lost: lostLines,
    wanted: (facts, lost) => {
      const { kind, line } = subjectOf(facts.check);
      return (
        heardNoRound(facts) ||
        (!!lost && !line && kind === new Wording(facts.profile).read(lost.text)?.kind)
      );
    },
  }),

  mistake('silent-console', {
    isDoubt: true,
    explains: GAME_GROUPS,
    sign: ({ deadWires, startups }) => deadWires.console && startups.length > 0,
    title: ({ profile }) => `The sketch may print nothing on ${profile.console?.port}`,
    evidence: 'Nothing came on the console.',
    advice: ({ profile }) =>
      `Check that it opens ${profile.console?.port} and prints there, and does not wait in while (!Serial). Give --sketch, and the source settles it.`,
    alternative: {
      id: 'loose-wire',
      title: "The console's wire may be loose, or the board unpowered",
      advice: 'Run doctor, which checks each wire.',
    },
  }),
];
