# yaml-language-server: $schema=../../rig/profile/profile.schema.json
format: 2
title: Command console
board: nano33ble
sketch: console.ino
assignment: README.md
signals:
  lamp: { kind: output, pin: D2 }
  relay: { kind: output, pin: D3, active: low }
  door: { kind: button, pin: D9, active: high, pull: external }
console: { port: Serial1, baud: 9600 }
specs: [console.spec.js]
points: { build: 10, commands: 50, parsing: 35, nonblocking: 5 }
