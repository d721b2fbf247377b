# yaml-language-server: $schema=../../rig/profile/profile.schema.json
format: 1
extends: simon
title: Four-colour Simon
sketch: four-colour.ino

colours:
  - { name: red, led: D5, button: A1 }
  - { name: green, led: D6, button: A2 }
  - { name: blue, led: D7, button: A3 }
  - { name: yellow, led: D8, button: A4 }

lines:
  ready: HELLO
  play: LEVEL {n}
  turn: GO
  roundOk: CLEARED {n}
  gameOver: 'SCORE: {score}'

timing:
  flashOn: 300 ms
  flashOff: 150 ms
  timeout: 2.5 s
  restart: 1.5 s

specs: [signal.spec.js]
points: { signal: 10 }
