# yaml-language-server: $schema=../../rig/profile/profile.schema.json
format: 2
title: Car-park barrier
board: nano33ble
sketch: barrier.ino
assignment: README.md
signals:
  range: { kind: sonar, pins: { trigger: D6, echo: D7 } }
  arm: { kind: servo, pin: D9 }
  warning: { kind: buzzer, pin: D10 }
tolerance: { fixed: 100 ms, percent: 0 }
specs: [barrier.spec.js]
points: { build: 10, opening: 45, closing: 40, nonblocking: 5 }
