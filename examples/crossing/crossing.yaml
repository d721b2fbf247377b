# yaml-language-server: $schema=../../rig/profile/profile.schema.json
format: 2
title: Pedestrian crossing
board: nano33ble
sketch: crossing.ino
assignment: README.md
signals:
  red: { kind: output, pin: D2 }
  amber: { kind: output, pin: D3 }
  green: { kind: output, pin: D4 }
  walk: { kind: output, pin: D5 }
  request: { kind: button, pin: D8 }
console: { port: Serial1, baud: 115200 }
nonblocking: {}
specs: [crossing.spec.js]
points: { build: 4, cycle: 40, request: 48, nonblocking: 8 }
# A missing requirement costs more than a flawed one.
deductions: { request.debounce: 8 %, request.once: 8 % }
