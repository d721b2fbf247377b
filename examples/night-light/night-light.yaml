# yaml-language-server: $schema=../../rig/profile/profile.schema.json
format: 2
title: Night light
board: nano33ble
sketch: night-light.ino
assignment: README.md
signals:
  lamp: { kind: output, pin: D5 }
  daylight: { kind: analog, pin: A0 }
  knob: { kind: analog, pin: A1 }
specs: [night-light.spec.js]
points: { build: 10, dusk: 50, dimmer: 35, nonblocking: 5 }
