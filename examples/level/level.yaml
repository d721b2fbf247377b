# yaml-language-server: $schema=../../rig/profile/profile.schema.json
format: 2
title: Spirit level
board: nano33ble
sketch: level.ino
assignment: README.md
libraries: libraries
signals:
  bubble: { kind: oled, i2c: 0x3c }
  motion: { kind: imu, chip: lsm9ds1 }
  green: { kind: output, pin: D2 }
specs: [level.spec.js]
points: { build: 10, bubble: 55, lamp: 30, nonblocking: 5 }
