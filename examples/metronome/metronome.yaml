# yaml-language-server: $schema=../../rig/profile/profile.schema.json
format: 2
title: Metronome
board: uno
sketch: metronome.ino
assignment: README.md
signals:
  ones: { kind: output, pin: D8 }
  twos: { kind: output, pin: D9 }
  fours: { kind: output, pin: D10 }
  help: { kind: button, pin: D2 }
console: { port: Serial, baud: 9600 }
tolerance: { fixed: 0.1 ms, percent: 0.1 }
specs: [metronome.spec.js]
points: { build: 10, port: 40, timer: 50 }
