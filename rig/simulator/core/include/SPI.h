// The board as the master of an SPI bus. What it sends reaches the pins; every byte comes back as 0.
#pragma once

#include <Arduino.h>

#define SPI_HAS_TRANSACTION

enum SPIMode { SPI_MODE0, SPI_MODE1, SPI_MODE2, SPI_MODE3 };

#ifdef ARDUINO_ARCH_ESP32
#define SPI_LSBFIRST 0
#define SPI_MSBFIRST 1
#endif

#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
class SPISettings {
 public:
  constexpr SPISettings(uint32_t hertz = 4000000, int order = MSBFIRST, int mode = SPI_MODE0)
      : _hertz(hertz), _order(order), _mode(mode) {}
  uint32_t getClockFreq() const { return _hertz; }

 private:
  friend class SPIClass;
  uint32_t _hertz;
  int _order, _mode;
};

class SPIClass {
 public:
#ifdef ARDUINO_ARCH_ESP32
  constexpr SPIClass(uint8_t = 0) {}
  void begin(int8_t sck = -1, int8_t = -1, int8_t mosi = -1, int8_t = -1) {
    if (sck >= 0) _line.sck = sck, _line.mosi = mosi;
  }
  void setBitOrder(uint8_t order) { _line.isLsbFirst = order == LSBFIRST; }
  void setDataMode(uint8_t mode) { _line.mode = mode; }
  void setFrequency(uint32_t hertz) { _line.hertz = hertz; }
  void write(uint8_t byte) { transfer(byte); }
  void write16(uint16_t word) { _send(word, 2); }
  void write32(uint32_t word) { _send(word, 4); }
  void writeBytes(const uint8_t *bytes, uint32_t count) { transferBytes(bytes, nullptr, count); }
  void writePixels(const void *pixels, uint32_t count) {
    for (uint32_t n = 0; n < count / 2; n++) write16(static_cast<const uint16_t *>(pixels)[n]);
  }
  void transferBytes(const uint8_t *out, uint8_t *in, uint32_t count) {
    for (uint32_t n = 0; n < count; n++) transfer(out ? out[n] : 0xff);
    if (in) memset(in, 0, count);
  }
#else
  void begin() {}
  void usingInterrupt(int) {}
  void notUsingInterrupt(int) {}
#endif
  void end() {}
  void beginTransaction(SPISettings settings) {
    _line = {_line.mosi, _line.sck, settings._hertz, settings._order == LSBFIRST, uint32_t(settings._mode)};
  }
  void endTransaction() {}
  uint8_t transfer(uint8_t byte) { return __sim::transferSpi(_line, byte), 0; }
  uint16_t transfer16(uint16_t word) { return _send(word, 2), 0; }
  void transfer(void *bytes, size_t count) {
    for (uint8_t *byte = static_cast<uint8_t *>(bytes); count-- > 0; byte++) *byte = transfer(*byte);
  }

 private:
  __sim::SpiLine _line = {MOSI, SCK, 1000000, false, SPI_MODE0};

  void _send(uint32_t word, int bytes) {
    for (int n = 0; n < bytes; n++) transfer(uint8_t(word >> 8 * (_line.isLsbFirst ? n : bytes - 1 - n)));
  }
};
#pragma clang attribute pop

#ifdef ARDUINO_ARCH_MBED
namespace arduino {
typedef ::SPIClass HardwareSPI;
}
#endif

__attribute__((weak)) SPIClass SPI;
