/** The checks that a game may have, by group. A test holds this against the specs. */
export const CHECKS = {
  build: ['compiles'],
  startup: ['first-line', 'once', 'leds-off', 'pull-ups', 'begins', 'waits', 'idle-show'],
  rounds: [
    'line',
    'counts-up',
    'gap',
    'grows',
    'keeps-colours',
    'every-colour',
    'no-cycle',
    'long-game',
  ],
  playback: [
    'flashes',
    'on-time',
    'off-time',
    'speed-up',
    'schedule',
    'one-led',
    'turn-line',
    'turn-time',
  ],
  answers: [
    'right',
    'wrong',
    'every-mistake',
    'round-line',
    'game-over-line',
    'score',
    'at-once',
    'press-lines',
    'echo',
    'on-release',
    'win',
  ],
  debounce: [
    'glitch',
    'short',
    'threshold',
    'bounce',
    'hold',
    'once',
    'while-held',
    'every-button',
  ],
  timeout: ['idle', 'after-press', 'release', 'line', 'score'],
  restart: ['new-game', 'start-line', 'afresh', 'score', 'waits', 'loss-show', 'win-show'],
  nonblocking: ['no-delay', 'keeps-running', 'in-bounds', 'short-passes'],
} as const;

type Group = keyof typeof CHECKS;
export type CheckId = { [Name in Group]: `${Name}.${(typeof CHECKS)[Name][number]}` }[Group];
/** A check, or a whole group. */
export type Scope = CheckId | Group;

/** The groups that judge the game itself, and not its program. */
export const GAME_GROUPS: Group[] = [
  'startup',
  'rounds',
  'playback',
  'answers',
  'debounce',
  'timeout',
  'restart',
];
