format: 2
extends: memory-game.yaml
name: simon
title: Simon memory game
board: nano33ble
sketch: ../../../../sketch/sketch.ino
assignment: simon.md

colours:
  - { name: red, led: D2, button: D8 }
  - { name: green, led: D3, button: D9 }
  - { name: blue, led: D4, button: D10 }

console: { port: Serial1, baud: 115200 }

lines:
  ready: READY
  play: PLAY {n}
  turn: YOUR TURN
  roundOk: ROUND {n} OK
  gameOver: GAME OVER {score}

timing:
  boot: 5 s
  roundGap: 500 ms
  leadIn: 0 ms
  flashOn: 400 ms
  flashOff: 200 ms
  timeout: 3 s
  restart: 2 s
  answer: 50 ms

tolerance: { fixed: 5 ms, percent: 0.5 }

debounce: { time: 20 ms, ignore: 18 ms, accept: 25 ms, bounce: 10 ms }

nonblocking: {}

points:
  build: 10
  startup: 10
  rounds: 15
  playback: 20
  answers: 15
  debounce: 10
  timeout: 10
  restart: 5
  nonblocking: 5
  # These say how much was tried, and cannot fail.
  answers.every-mistake: 0
  rounds.long-game: 0
  debounce.every-button: 0
