// An SPI bus with nothing on it: every byte comes back as 0.
#pragma once

#include <Arduino.h>

#define SPI_HAS_TRANSACTION

enum SPIMode { SPI_MODE0, SPI_MODE1, SPI_MODE2, SPI_MODE3 };

#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
class SPISettings {
 public:
  constexpr SPISettings(uint32_t hertz = 4000000, int = MSBFIRST, int = SPI_MODE0) : _hertz(hertz) {}
  uint32_t getClockFreq() const { return _hertz; }

 private:
  uint32_t _hertz;
};

class SPIClass {
 public:
#ifdef ARDUINO_ARCH_ESP32
  constexpr SPIClass(uint8_t = 0) {}
  void begin(int8_t = -1, int8_t = -1, int8_t = -1, int8_t = -1) {}
  void setBitOrder(uint8_t) {}
  void setDataMode(uint8_t) {}
  void setFrequency(uint32_t hertz) { _settings = hertz; }
  void write(uint8_t) { _send(1); }
  void write16(uint16_t) { _send(2); }
  void write32(uint32_t) { _send(4); }
  void writeBytes(const uint8_t *, uint32_t count) { _send(count); }
#else
  void begin() {}
  void usingInterrupt(int) {}
  void notUsingInterrupt(int) {}
#endif
  void end() {}
  void beginTransaction(SPISettings settings) { _settings = settings; }
  void endTransaction() {}
  uint8_t transfer(uint8_t) { return _send(1), 0; }
  uint16_t transfer16(uint16_t) { return _send(2), 0; }
  void transfer(void *bytes, size_t count) { _send(count), memset(bytes, 0, count); }

 private:
  SPISettings _settings;

  void _send(size_t bytes) { __sim::useBus("SPI", 8 * bytes, _settings.getClockFreq()); }
};
#pragma clang attribute pop

#ifdef ARDUINO_ARCH_MBED
namespace arduino {
typedef ::SPIClass HardwareSPI;
}
#endif

__attribute__((weak)) SPIClass SPI;
