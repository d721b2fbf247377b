# yaml-language-server: $schema=../../rig/profile/profile.schema.json
format: 2
title: Stair light

# nano33ble, uno, xiao-esp32c3 or xiao-esp32s3
board: nano33ble

# Your own solution. It is tested when no --sketch is given.
sketch: starter.ino

# What is wired to the board. The specs call each by its name.
signals:
  lamp: { kind: output, pin: D2 } # on means HIGH; `active: low` for the reverse
  switch: { kind: button, pin: D8 } # to GND, on the pin's own pull-up
  # mode: { kind: button, pin: D9, active: high, pull: external }
  # knob: { kind: analog, pin: A0 }

# Leave this out if the sketch prints nothing.
console: { port: Serial1, baud: 115200 }

# How far a time may be off, in around().
tolerance: { fixed: 5 ms, percent: 0.5 }

# Forbids delay(). Leave it out to allow it.
nonblocking: {}

specs: [starter.spec.js]

# For each describe() in the specs, and for the rig's own two groups.
points: { build: 10, start: 20, timer: 60, nonblocking: 10 }
