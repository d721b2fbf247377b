format: 2
extends: simon.yaml
name: simon-uno
title: Simon memory game on an Uno
board: uno
sketch: ../../../../sketch/simon-uno/simon-uno.ino

console: { port: Serial, baud: 115200 }
