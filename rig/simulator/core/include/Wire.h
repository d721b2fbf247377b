// An I2C bus with nothing on it: no address is ever acknowledged.
#pragma once

#include <Arduino.h>

#define WIRE_HAS_END 1

#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
class TwoWire : public Stream {
 public:
#ifdef ARDUINO_ARCH_ESP32
  constexpr TwoWire(uint8_t) {}
  bool begin(int = -1, int = -1, uint32_t hertz = 0) { return setClock(hertz); }
  bool setPins(int, int) { return true; }
  bool end() { return true; }
  uint32_t getClock() { return _hertz; }
  void setTimeOut(uint16_t) {}
  uint8_t endTransmission(bool = true) { return _address(), 2; }
  size_t write(unsigned byte) { return write(uint8_t(byte)); }
  size_t write(long byte) { return write(uint8_t(byte)); }
  size_t write(unsigned long byte) { return write(uint8_t(byte)); }
#else
  constexpr TwoWire(int, int) {}
  void begin(uint8_t = 0) {}
  void end() {}
  // With nothing to write the core tries a read, whose failure has another number.
  uint8_t endTransmission(bool = true) { return _address(), _written ? 2 : 1; }
#endif
  bool setClock(uint32_t hertz) { return _hertz = hertz ? hertz : _hertz; }
  void beginTransmission(uint8_t) { _written = false; }
  size_t requestFrom(uint8_t, size_t, bool = true) { return _address(), 0; }
  void onReceive(void (*)(int)) {}
  void onRequest(void (*)()) {}

  size_t write(uint8_t) override { return _written = true; }
  size_t write(int byte) { return write(uint8_t(byte)); }
  using Print::write;
  int available() override { return __sim::chargeRead(), 0; }
  int read() override { return __sim::chargeRead(), -1; }
  int peek() override { return read(); }

 private:
  uint32_t _hertz = 100000;
  bool _written = false;

  // A start, the address with its direction, the missing acknowledgement, and a stop.
  void _address() { __sim::useBus("Wire", 11, _hertz); }
};
#pragma clang attribute pop

#ifdef ARDUINO_ARCH_ESP32
#define I2C_BUFFER_LENGTH 128
__attribute__((weak)) TwoWire Wire(0), Wire1(1);
#else
namespace arduino {
typedef ::TwoWire MbedI2C, HardwareI2C;
}
__attribute__((weak)) TwoWire Wire(PIN_WIRE_SDA, PIN_WIRE_SCL), Wire1(PIN_WIRE_SDA1, PIN_WIRE_SCL1);
#endif
