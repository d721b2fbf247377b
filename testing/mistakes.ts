// Students' mistakes, each as edits to the reference sketch, with its cause and its fair band.
const DRAW = 'sequence[length++] = random(COLOUR_COUNT)';
const TURN = 'Serial1.println("YOUR TURN");';
const TIMEOUT = 'else if (elapsed >= TIMEOUT_MS) endGame(now);';
const EACH_COLOUR = 'for (int i = 0; i < COLOUR_COUNT; i++) {';

interface Mistake {
  edits: [from: string, to: string][];
  cause: string;
  band: [least: number, most: number];
  title?: string;
  /** Text on a line that the cause must point at. */
  at?: string;
  /** Text on the line that a tested edit must change. */
  mendedAt?: string;
}

export const MISTAKES = {
  'usb-serial': {
    edits: [['const int COLOUR_COUNT', '#define Serial1 Serial\nconst int COLOUR_COUNT']],
    cause: 'wrong-serial-port',
    band: [75, 90],
    mendedAt: '#define Serial1',
  },
  'baud-9600': {
    edits: [['begin(115200)', 'begin(9600)']],
    cause: 'wrong-baud',
    band: [78, 92],
    at: '9600',
  },
  'no-pull-ups': {
    edits: [['INPUT_PULLUP', 'INPUT']],
    cause: 'no-pull-ups',
    band: [75, 90],
    at: 'INPUT)',
  },
  'other-led-pins': {
    edits: [['{2, 3, 4}', '{5, 6, 7}']],
    cause: 'wrong-pins',
    band: [75, 90],
  },
  'never-blue-filled-once': {
    edits: [
      [DRAW, 'length++'],
      [
        '  startGame(millis());',
        '  for (byte &colour : sequence) colour = random(2);\n  startGame(millis());',
      ],
    ],
    cause: 'colour-missing',
    band: [75, 85],
  },
  'always-red': {
    edits: [[DRAW, 'sequence[length++] = 0']],
    cause: 'not-random',
    band: [65, 85],
  },
  'never-loses': {
    edits: [['colour != sequence[answered]', 'false']],
    cause: 'wrong-answer-accepted',
    band: [45, 70],
  },
  misspelt: {
    edits: [['"GAME OVER "', '"Game Over: "']],
    cause: 'misspelt-line',
    band: [90, 97],
    at: 'Game Over',
  },
  'turn-misspelt': {
    edits: [['"YOUR TURN"', '"YOUR TURN!"']],
    cause: 'misspelt-line',
    band: [90, 97],
    at: 'TURN!',
  },
  'restart-1000': {
    edits: [['RESTART_MS = 2000', 'RESTART_MS = 1000']],
    cause: 'wrong-duration',
    band: [78, 92],
    mendedAt: 'RESTART_MS = 1000',
  },
  'flash-450': {
    edits: [['FLASH_ON_MS = 400', 'FLASH_ON_MS = 450']],
    cause: 'wrong-duration',
    band: [78, 92],
    mendedAt: '450',
  },
  'score-one-more': {
    edits: [['println(score)', 'println(score + 1)']],
    cause: 'score-off-by-one',
    band: [78, 92],
    mendedAt: 'score + 1',
  },
  'no-debounce': {
    edits: [['DEBOUNCE_MS = 20', 'DEBOUNCE_MS = 0']],
    cause: 'no-debounce',
    band: [65, 85],
  },
  'no-timeout': { edits: [[TIMEOUT, '']], cause: 'no-timeout', band: [65, 85] },
  'stray-delay': {
    edits: [['  show(NO_COLOUR);', '  show(NO_COLOUR);\n  delay(100);']],
    cause: 'delay-call',
    band: [80, 92],
    at: 'delay(100)',
  },
  'timeout-not-restarted': {
    edits: [['enter(PLAYERS_TURN, now);  //', '//']],
    cause: 'timeout-not-restarted',
    band: [75, 92],
  },
  'index-not-reset': {
    edits: [
      ['  answered = 0;\n', ''],
      ['  score = 0;\n', '  score = answered = 0;\n'],
    ],
    cause: 'index-not-reset',
    band: [45, 70],
  },
  underflow: {
    edits: [
      ['enter(PLAYERS_TURN, now);  //', 'enter(PLAYERS_TURN, millis() + 1);  //'],
      [TIMEOUT, 'if (phase == PLAYERS_TURN && now - phaseSince >= TIMEOUT_MS) endGame(now);'],
    ],
    cause: 'timeout-underflow',
    band: [45, 70],
  },
  'losing-button-kept': {
    edits: [
      ['int score = 0;', 'int lostWith = NO_COLOUR;\nint score = 0;'],
      [
        '  if (colour != sequence[answered]) {',
        '  if (colour == lostWith) return;\n  lostWith = NO_COLOUR;\n  if (colour != sequence[answered]) {\n    lostWith = colour;',
      ],
    ],
    cause: 'last-button-kept',
    band: [75, 92],
  },
  'strcat-uninitialised': {
    edits: [[TURN, 'char line[16];\n  strcat(line, "YOUR TURN");\n  Serial1.println(line);']],
    cause: 'unset-memory',
    band: [75, 92],
    at: 'strcat',
  },
  'red-from-round-5': {
    edits: [[DRAW, '{ sequence[length] = length < 4 ? random(COLOUR_COUNT) : 0; length++; }']],
    cause: 'not-random',
    band: [65, 92],
  },
  'always-starts-red': {
    edits: [[DRAW, 'sequence[++length] = random(COLOUR_COUNT);']],
    cause: 'not-random',
    band: [65, 92],
  },
  'one-flash-too-many': {
    edits: [['flash < length', 'flash <= length']],
    cause: 'wrong-flashes',
    band: [75, 92],
    mendedAt: 'flash <= length',
  },
  'fixed-table': {
    edits: [[DRAW, `{ sequence[length] = "02110221001201120210"[length % 20] - '0'; length++; }`]],
    cause: 'not-random',
    band: [65, 92],
  },
  'cycle-of-four': {
    edits: [[DRAW, '{ sequence[length] = length % 4 % 3; length++; }']],
    cause: 'not-random',
    band: [65, 92],
  },
  'two-buttons-dead': {
    edits: [['if (low) press', 'if (low && i == 0) press']],
    cause: 'button-ignored',
    band: [45, 70],
    title: '2 buttons never count',
  },
  'one-button-undebounced': {
    edits: [['button.changedAt = now;', 'if (i < 2) button.changedAt = now;']],
    cause: 'no-debounce',
    band: [65, 92],
    title: 'Not every button is debounced',
  },
  'button-copied': {
    edits: [['Button &button', 'Button button']],
    cause: 'no-button-read',
    band: [25, 45],
    title: 'No press ever counts',
    mendedAt: 'Button button',
  },
  'sequence-never-cleared': {
    edits: [[DRAW, 'sequence[length++] |= random(COLOUR_COUNT)']],
    cause: 'wrong-flashes',
    band: [35, 78],
  },
  'hang-in-setup': {
    edits: [[`115200);\n  ${EACH_COLOUR}`, '115200);\n  int i = 0;\n  while (i < 3) {']],
    cause: 'hang',
    band: [0, 45],
    title: 'setup() never comes back',
    at: 'while (i < 3)',
  },
  'hang-reading-a-pin': {
    edits: [[`NO_COLOUR;\n  ${EACH_COLOUR}`, 'NO_COLOUR;\n  int i = 0;\n  while (i < 3) {']],
    cause: 'hang',
    band: [0, 45],
    title: 'loop() never comes back',
    at: 'while (i < 3)',
  },
  'missing-semicolon': {
    edits: [['int length = 0;', 'int length = 0']],
    cause: 'compile-error',
    band: [0, 0],
    at: 'int length',
  },
  'missing-own-header': {
    edits: [['const int COLOUR_COUNT', '#include "pins.h"\nconst int COLOUR_COUNT']],
    cause: 'missing-file',
    band: [0, 0],
  },
} satisfies Record<string, Mistake>;

/** Edits that leave the sketch correct. */
export const HARMLESS: Record<string, Mistake['edits']> = {
  'thirty near misses and other text before READY': [
    ['show(NO_COLOUR);\n  r', 'for (int i = 30; i--; ) Serial1.println("not ready yet");\n  r'],
    ['"READY"', '"Starting... READY"'],
  ],
  'gameOver=0 in each turn': [[TURN, `${TURN}\n  Serial1.println("gameOver=0");`]],
  'roundOk=0 in each turn': [[TURN, `${TURN}\n  Serial1.println("roundOk=0");`]],
};
