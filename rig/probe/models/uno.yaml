name: Arduino Uno
shortName: Uno
supplyVolts: 5
highVolts: 3.0
# prettier-ignore
usbIds: [
  '2341:0001', '2341:0043', '2341:006a', '2341:0243', '2a03:0001', '2a03:0043', '2a03:006a', '2a03:0243',
]
linePins: [D2, D3, D4, D5, D6, D7, D8, D9, D10, D11, D12]
sensePins: [A0, A1, A2, A3, A4, A5]
sensePinsPress: true
resetPin: D7
refusedPins:
  D0: the probe's bootloader drives it
  D1: the probe's bootloader drives it
  D13: the probe's bootloader drives it
bounds:
  stampUs: 12 # a tick of the clock, and the longest that one handler can keep another waiting
  playedUs: 24
  waveformUs: 100
  clockPpm: 7000 # the resonator is rated 0.5 %, and 0.66 % has been measured on a clone
