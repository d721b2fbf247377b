format: 2
extends: memory-game.yaml
name: five-pair
title: Five-pair memory game
board: xiao-esp32c3
sketch: ../../../../sketch/five-pair/five-pair.ino
assignment: five-pair.md

colours:
  - { name: pair 0, led: D5, button: D6 }
  - { name: pair 1, led: D4, button: D7 }
  - { name: pair 2, led: D2, button: D8 }
  - { name: pair 3, led: D1, button: D9 }
  - { name: pair 4, led: D0, button: D10 }

console: { port: Serial, baud: 115200 }

lines:
  start: Start Game!
  play: Game Round {n}
  press: BUTTON {index} CLICKED
  gameOver: 'GAME OVER: YOU LOSE'
  win: YOU WIN

timing:
  boot: 15 s
  leadIn: 1 s
  flashOn: 1 s
  flashOff: 1 s
  show: 15 s
  answer: 50 ms
  deaf: 310 ms

# USB delays the lines, so a time from or to one has a wider tolerance.
tolerance: { fixed: 5 ms, percent: 0.5, line: 50 ms }

echo: true
winLength: 5
quickPlan: 120 s

points:
  build: 10
  startup: 10
  rounds: 20
  playback: 20
  answers: 30
  restart: 10
  # These say how much was tried, and cannot fail.
  answers.every-mistake: 0
