name: Seeed XIAO ESP32-S3
fqbn: esp32:esp32:XIAO_ESP32S3
core: esp32
macros: [ARDUINO_XIAO_ESP32S3, CONFIG_IDF_TARGET_ESP32S3, F_CPU=240000000L, __XTENSA__]
usbIds: ['303a:1001']
pins: { D0: 1, D1: 2, D2: 3, D3: 4, D4: 5, D5: 6, D6: 43, D7: 44, D8: 7, D9: 8, D10: 9 }
# prettier-ignore
aliases: {
  LED_BUILTIN: 21, A0: 1, A1: 2, A2: 3, A3: 4, A4: 5, A5: 6, A8: 7, A9: 8, A10: 9,
  TX: 43, RX: 44, SDA: 5, SCL: 6, SS: 44, MOSI: 9, MISO: 8, SCK: 7,
}
variant: { NUM_DIGITAL_PINS: 49, LED_BUILTIN: LED_BUILTIN }
flashBytes: 3342336
pinCount: 49
supplyVolts: 3.3
uart: { port: Serial1, tx: D6, rx: D7 }
resetPin: false
bootloaderMs: 300
# The boot ROM drives D6 as its TX.
bootPins: [D6]
