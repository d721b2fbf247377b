// A profile states only what its own sketch keeps to. What it does not is taken out again, and told.
import { listed } from '../../common/text.ts';
import { isAmong } from '../../lab/checks.ts';
import { type ProfileDraft, type DraftPlay, SEEDS, type DraftPlayer } from './draft.ts';
import { START_HOLDS_US } from './pairs.ts';
import { written } from './times.ts';

interface Remedy {
  for: string[];
  /** Gives nothing where the draft has no such statement. */
  amend(draft: ProfileDraft, failed: string[]): ProfileDraft | undefined;
  /** What is then left open. */
  tell?(failed: string[]): string;
}

const withoutTimes =
  (...names: string[]): Remedy['amend'] =>
  (draft) =>
    names.some((name) => draft.timing[name])
      ? {
          ...draft,
          timing: {
            ...draft.timing,
            ...Object.fromEntries(names.map((name) => [name, undefined])),
          },
        }
      : undefined;

const withoutLine = (kind: string, ...checks: string[]): Remedy => ({
  for: checks,
  amend: (draft) =>
    draft.lines?.[kind] === undefined
      ? undefined
      : {
          ...(['play', 'gameOver', 'win'].includes(kind) ? (byLights(draft, []) ?? draft) : draft),
          lines: { ...draft.lines, [kind]: undefined },
        },
  tell: () => `Its ${kind} line did not come in every game, so the profile does not ask for it.`,
});

const leavingOut = (what: string, ...checks: string[]): Remedy => ({
  for: checks,
  amend: (draft, failed) => ({ ...draft, leaveOut: [...(draft.leaveOut ?? []), ...failed] }),
  tell: (failed) => `${what}, so the profile leaves out ${listed(failed)}.`,
});

/** Without these times, a game is followed by its LEDs. */
const byLights = withoutTimes('leadIn', 'roundGap', 'restart');

const FLASH_TIMES: string[] = ['playback.on-time', 'playback.off-time'];

const REMEDIES: Remedy[] = [
  {
    for: ['rounds.gap'],
    amend: withoutTimes('roundGap', 'restart'),
    tell: () => 'The pause before a round varies, so the profile sets no time for it.',
  },
  {
    for: ['restart.new-game'],
    amend: withoutTimes('restart'),
    tell: () => 'The pause before a new game varies, so the profile sets no time for it.',
  },
  // An idle show may look at its button only now and then.
  ...START_HOLDS_US.slice(1).map((us, at): Remedy => ({
    for: ['startup.begins', 'restart.new-game'],
    amend: (draft) =>
      draft.start &&
      START_HOLDS_US.slice(0, at + 1)
        .map(written)
        .includes(draft.start.hold)
        ? { ...draft, start: { ...draft.start, hold: written(us) } }
        : undefined,
  })),
  { for: ['answers.wrong'], amend: (draft) => ({ ...draft, losesAtEnd: true }) },
  { for: ['startup', 'rounds', 'playback', 'answers', 'timeout', 'restart'], amend: byLights },
  withoutLine('ready', 'startup.first-line', 'startup.once', 'startup.leds-off'),
  withoutLine('start', 'startup.first-line', 'restart.start-line'),
  withoutLine('play', 'rounds.line', 'rounds.counts-up'),
  withoutLine('turn', 'playback.turn-line'),
  withoutLine('press', 'answers.press-lines'),
  withoutLine('roundOk', 'answers.round-line'),
  withoutLine(
    'gameOver',
    'answers.game-over-line',
    'answers.score',
    'timeout.line',
    'timeout.score',
    'restart.score',
  ),
  withoutLine('win', 'answers.win'),
  // Times that vary at random look like a speed-up of their own.
  {
    for: ['playback.speed-up'],
    amend: (draft) => ({
      ...draft,
      speedUp: undefined,
      leaveOut: [...(draft.leaveOut ?? []), ...FLASH_TIMES],
    }),
    tell: () =>
      `Its flashes do not keep to one rule, so the profile leaves out ${listed(FLASH_TIMES)}.`,
  },
  leavingOut('Its flashes do not keep to one rule', ...FLASH_TIMES, 'playback.speed-up'),
  leavingOut(
    'Its timeout does not keep to one rule',
    'timeout.idle',
    'timeout.after-press',
    'timeout.release',
  ),
];

const idsOf = (all: DraftPlay[], ...statuses: string[]): string[] => [
  ...new Set(
    all.flatMap(({ result }) =>
      result.checks.filter(({ status }) => statuses.includes(status)).map(({ id }) => id),
    ),
  ),
];
const harmIn = (all: DraftPlay[]): number => idsOf(all, 'fail', 'blocked', 'inconclusive').length;

export async function settle(
  first: ProfileDraft,
  trials: DraftPlayer,
): Promise<{ draft: ProfileDraft; open: string[] }> {
  const open: string[] = [];
  let draft = first;
  for (const remedy of REMEDIES) {
    const before = await trials.play(draft);
    const failedIn = (all: DraftPlay[]): string[] =>
      idsOf(all, 'fail').filter((id) => isAmong({ id }, remedy.for));
    const at = before.findIndex((played) => failedIn([played]).length > 0);
    const amended = at >= 0 && remedy.amend(draft, failedIn(before));
    if (!amended) continue;
    const after = await trials.play(amended, SEEDS.slice(at, at + 1));
    if (harmIn(after) >= harmIn(before.slice(at, at + 1))) continue;
    draft = amended;
    if (remedy.tell) open.push(remedy.tell(failedIn(before)));
  }
  return { draft, open };
}
