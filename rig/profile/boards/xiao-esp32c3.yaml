name: Seeed XIAO ESP32-C3
fqbn: esp32:esp32:XIAO_ESP32C3
core: esp32
macros: [ARDUINO_XIAO_ESP32C3, CONFIG_IDF_TARGET_ESP32C3, F_CPU=160000000L, __riscv]
usbIds: ['303a:1001']
pins: { D0: 2, D1: 3, D2: 4, D3: 5, D4: 6, D5: 7, D6: 21, D7: 20, D8: 8, D9: 9, D10: 10 }
aliases: { A0: 2, A1: 3, A2: 4, TX: 21, RX: 20, SDA: 6, SCL: 7, SS: 20, MOSI: 10, MISO: 9, SCK: 8 }
variant: { NUM_DIGITAL_PINS: 22 }
flashBytes: 1310720
pinCount: 22
supplyVolts: 3.3
uart: { port: Serial1, tx: D6, rx: D7 }
resetPin: false
bootloaderMs: 300
# D9 low at reset enters the bootloader, and the boot ROM drives D6 as its TX.
bootPins: [D0, D6, D8, D9]
