name: Arduino Mega 2560
shortName: Mega
supplyVolts: 5
highVolts: 3.0
# prettier-ignore
usbIds: [
  '2341:0010', '2341:0042', '2341:0210', '2341:0242', '2a03:0010', '2a03:0042', '2a03:0210', '2a03:0242',
]
linePins: [D22, D23, D24, D25, D26, D27, D28, D29, D30, D31, D32]
sensePins: [D2, D3, D18, D19]
resetPin: D27
refusedPins:
  D0: the probe's bootloader drives it
  D1: the probe's bootloader drives it
  D13: the probe's bootloader drives it
  D16: the probe's UART drives it
  D20: the Mega pulls it up to 5 V
  D21: the Mega pulls it up to 5 V
sketch:
  fqbn: arduino:avr:mega:cpu=atmega2560
  consolePin: D17
