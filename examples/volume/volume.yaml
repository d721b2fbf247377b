# yaml-language-server: $schema=../../rig/profile/profile.schema.json
format: 2
title: Volume knob
board: xiao-esp32c3
sketch: volume.ino
assignment: README.md
libraries: libraries
signals:
  text: { kind: lcd, columns: 16, rows: 2, i2c: 0x27 }
  knob: { kind: encoder, pins: { a: D1, b: D2 } }
  save: { kind: button, pin: D3 }
specs: [volume.spec.js]
points: { build: 10, turning: 45, saving: 40, nonblocking: 5 }
