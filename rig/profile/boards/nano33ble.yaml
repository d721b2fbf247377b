name: Arduino Nano 33 BLE
fqbn: arduino:mbed_nano:nano33ble
core: mbed
macros: [ARDUINO_ARDUINO_NANO33BLE, ARDUINO_ARCH_MBED_NANO, ARDUINO_ARCH_NRF52840]
usbIds: ['2341:805a', '2341:005a', '2341:015a', '2341:025a']
# prettier-ignore
pins: {
  D0: 0, D1: 1, D2: 2, D3: 3, D4: 4, D5: 5, D6: 6, D7: 7, D8: 8, D9: 9, D10: 10, D11: 11, D12: 12, D13: 13,
  A0: 14, A1: 15, A2: 16, A3: 17, A4: 18, A5: 19, A6: 20, A7: 21,
}
aliases: { LED_BUILTIN: 13, LEDR: 22, LEDG: 23, LEDB: 24, LED_PWR: 25 }
pinCount: 34
supplyVolts: 3.3
serial1Pins: { tx: D0, rx: D1 }
resetPin: true
bootloaderMs: 500
