import { TIME_KINDS } from './times.ts';
import { SHOW_KINDS } from './variants.ts';

const withKinds = (id: string, ...kinds: string[]): string[] => [
  id,
  ...kinds.map((kind) => `${id}/${kind}`),
];
const LINE_KINDS = ['ready', 'start', 'play', 'turn', 'press', 'roundOk', 'gameOver', 'win'];

/** The causes that a game adds to the rig's, and the kinds of each. */
export const GAME_CAUSES = [
  ...`other-game no-game timestamp-16-bit silent-console swapped-pins inverted-logic button-ignored
    no-button-read no-debounce lock-out-debounce debounce-threshold debounce-not-steady acts-on-release
    held-button-repeats flawed-debounce sequence-redrawn sequence-not-reset colour-missing not-random
    wrong-length wrong-round-number drift wrong-flashes no-timeout timeout-not-restarted
    release-restarts-timeout no-new-game no-next-round score-off-by-one wrong-score score-not-reset
    no-echo wrong-win starts-unasked start-ignored no-speed-up wrong-speed-up acts-on-press`.split(
    /\s+/,
  ),
  ...['misspelt-line', 'missing-line', 'extra-line'].flatMap((id) => withKinds(id, ...LINE_KINDS)),
  ...[
    'wrong-answer-accepted',
    'right-answer-refused',
    'answer-miscounted',
    'wrong-colour-compared',
    'index-not-reset',
    'last-button-kept',
    'timeout-underflow',
    'hang',
    'crash',
  ].flatMap((id) => withKinds(id, 'always', 'sometimes')),
  ...withKinds('wrong-show', ...SHOW_KINDS),
  ...withKinds('led-left-on', 'at-start', 'in-playback'),
  ...withKinds('delay-call', 'stray', 'spoils-timing', 'throughout'),
  ...withKinds('wrong-duration', ...TIME_KINDS),
];
