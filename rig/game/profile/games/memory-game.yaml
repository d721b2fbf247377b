# What a memory game's mistakes cost. docs/marks.md says how a mark adds up.
format: 2

# The highest mark with each mistake, in percent. With several, what each costs adds up.
caps:
  # Unfinished work.
  does-nothing: 10
  no-game: 10
  other-game: 10
  no-button-read: 35
  timeout-underflow/no-turn: 35
  no-next-round: 55
  # A game that cannot be lost, or cannot be won.
  wrong-answer-accepted/always: 58
  right-answer-refused/always: 58
  button-ignored/always: 58
  answer-miscounted/always: 58
  wrong-colour-compared/always: 58
  index-not-reset/always: 58
  timeout-underflow/always: 58
  timeout-not-restarted/always: 58
  wrong-flashes/always: 58
  hang/always: 58
  crash/always: 58
  delay-call/throughout: 66
  # A requirement that is missing.
  no-debounce: 79
  no-timeout: 79
  no-new-game: 79
  start-ignored: 79
  starts-unasked: 79
  no-speed-up: 79
  sequence-redrawn: 79
  not-random: 79
  hang: 79
  crash: 79
  busy-wait: 79
  # One that is flawed.
  colour-missing: 82
  sequence-not-reset: 82
  wrong-length: 82
  wrong-flashes: 82
  lock-out-debounce: 82
  held-button-repeats: 82
  delay-call/spoils-timing: 82
  acts-on-release: 84
  debounce-not-steady: 84
  flawed-debounce: 84
  button-ignored: 84
  no-echo: 84
  acts-on-press: 84
  # The wrong port or pins.
  wrong-serial-port: 84
  wrong-serial-pins: 84
  no-serial-begin: 84
  waits-for-serial: 84
  no-pull-ups: 84
  wrong-pins: 84
  swapped-pins: 84
  leds-not-outputs: 84
  inverted-logic: 84
  # A slip that only some games show.
  wrong-answer-accepted: 85
  right-answer-refused: 85
  answer-miscounted: 85
  wrong-colour-compared: 85
  index-not-reset: 85
  last-button-kept: 85
  timeout-underflow: 85
  timeout-not-restarted: 85
  release-restarts-timeout: 85
  score-not-reset: 85
  timestamp-16-bit: 85
  buffer-overrun: 85
  unset-memory: 85
  led-left-on: 85
  delay-call/stray: 85
  # A wrong constant.
  wrong-duration: 87
  wrong-baud: 87
  debounce-threshold: 87
  drift: 87
  score-off-by-one: 87
  wrong-score: 87
  wrong-round-number: 87
  wrong-win: 87
  wrong-speed-up: 87
  wrong-show: 87
  # A line.
  missing-line: 90
  extra-line: 90
  misspelt-line: 95
