name: Arduino Nano 33 BLE
shortName: Nano 33 BLE
supplyVolts: 3.3
highVolts: 2.31
usbIds: ['2341:805a', '2341:005a', '2341:015a', '2341:025a']
linePins: [D2, D3, D4, D5, D6, D7, D8, D9, D10, D11, D12]
sensePins: [A0, A1, A2, A3, A6, A7]
resetPin: D7
refusedPins:
  D13: the probe's bootloader drives it
  A4: it belongs to the probe's I2C bus
  A5: it belongs to the probe's I2C bus
sketch:
  fqbn: arduino:mbed_nano:nano33ble
  consolePin: RX
