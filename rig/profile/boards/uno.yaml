name: Arduino Uno
fqbn: arduino:avr:uno
core: avr
# prettier-ignore
usbIds: [
  '2341:0001', '2341:0043', '2341:006a', '2341:0243', '2a03:0001', '2a03:0043', '2a03:006a', '2a03:0243',
]
# prettier-ignore
pins: {
  D0: 0, D1: 1, D2: 2, D3: 3, D4: 4, D5: 5, D6: 6, D7: 7, D8: 8, D9: 9, D10: 10, D11: 11, D12: 12, D13: 13,
  A0: 14, A1: 15, A2: 16, A3: 17, A4: 18, A5: 19,
}
aliases: { LED_BUILTIN: 13, SS: 10, MOSI: 11, MISO: 12, SCK: 13, SDA: 18, SCL: 19 }
flashBytes: 32256
pinCount: 20
supplyVolts: 5
uart: { port: Serial, tx: D1, rx: D0 }
resetPin: true
# Optiboot flashes D13 three times, and then waits a second for an upload.
bootloaderMs: 1400
flashedPin: D13
checksBounds: false
searchWork: 5
