// The board as the master of an I2C bus. The bench has the devices.
#pragma once

#include <Arduino.h>

#define WIRE_HAS_END 1
#ifdef ARDUINO_ARCH_ESP32
#define I2C_BUFFER_LENGTH 128
#endif

#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
class TwoWire : public Stream {
 public:
#ifdef ARDUINO_ARCH_ESP32
  constexpr TwoWire(uint8_t bus) : _line{bus == 0 ? SDA : -1, bus == 0 ? SCL : -1, USUAL_HERTZ} {}
  // A bus that is running keeps its pins and its speed.
  bool begin(int sda, int scl, uint32_t hertz = 0) {
    if (_isOpen) return true;
    if (sda >= 0 && scl >= 0) setPins(sda, scl);
    _line.hertz = hertz ? hertz : USUAL_HERTZ;
    return _isOpen = _line.sda >= 0;
  }
  bool begin() { return begin(-1, -1); }
  bool begin(uint8_t, int, int, uint32_t) { return __sim::awaitI2cMaster(), true; }
  bool begin(int) { return __sim::awaitI2cMaster(), true; }
  bool setPins(int sda, int scl) { return !_isOpen && (_line.sda = sda, _line.scl = scl, true); }
  bool end() { return _isOpen = false, true; }
  uint32_t getClock() { return _line.hertz; }
  void setTimeOut(uint16_t) {}
  uint8_t endTransmission(bool stops = true) { return _transfer(_address, false, _out, _outCount, stops); }
  size_t write(unsigned byte) { return write(uint8_t(byte)); }
  size_t write(long byte) { return write(uint8_t(byte)); }
  size_t write(unsigned long byte) { return write(uint8_t(byte)); }
#else
  constexpr TwoWire(int sda, int scl) : _line{sda, scl, USUAL_HERTZ} {}
  void begin() { _isOpen = true, _line.hertz = USUAL_HERTZ; }
  void begin(uint8_t) { __sim::awaitI2cMaster(); }
  void end() { _isOpen = false; }
  // With nothing to write the core tries a read, whose failure has another number.
  uint8_t endTransmission(bool stops = true) {
    if (_outCount == 0) return _transfer(_address, true, _out, 1, stops) ? 1 : 0;
    return _transfer(_address, false, _out, _outCount, stops) ? 2 : 0;
  }
#endif
  bool setClock(uint32_t hertz) { return _line.hertz = hertz ? min(hertz, uint32_t(FASTEST_HERTZ)) : _line.hertz; }
  void beginTransmission(uint8_t address) { _address = address, _outCount = 0; }
  size_t requestFrom(uint8_t address, size_t count, bool stops = true) {
    if (count > ROOM) count = ROOM;
    _taken = 0;
    return _inCount = _transfer(address, true, _in, count, stops) ? 0 : count;
  }
  void onReceive(void (*)(int)) {}
  void onRequest(void (*)()) {}

  size_t write(uint8_t byte) override { return _outCount < ROOM && (_out[_outCount++] = byte, true); }
  size_t write(int byte) { return write(uint8_t(byte)); }
  using Print::write;
  int available() override { return __sim::chargeRead(), _inCount - _taken; }
  int read() override { return _taken < _inCount ? _in[_taken++] : (__sim::chargeRead(), -1); }
  int peek() override { return _taken < _inCount ? _in[_taken] : (__sim::chargeRead(), -1); }

 private:
#ifdef ARDUINO_ARCH_ESP32
  enum : uint32_t { ROOM = I2C_BUFFER_LENGTH, USUAL_HERTZ = 100000, FASTEST_HERTZ = 1000000 };
#else
  enum : uint32_t { ROOM = 256, USUAL_HERTZ = 100000, FASTEST_HERTZ = 400000 };
#endif
  __sim::I2cLine _line;
  bool _isOpen = false;
  uint8_t _address = 0, _out[ROOM] = {}, _in[ROOM] = {};
  size_t _outCount = 0, _inCount = 0, _taken = 0;

  // Before begin() nothing reaches the wires.
  int _transfer(uint8_t address, bool isRead, uint8_t *bytes, size_t count, bool stops) {
    if (!_isOpen) return __sim::refuseI2c(), 4;
    return __sim::transferI2c(_line, address, isRead, bytes, count, stops);
  }
};
#pragma clang attribute pop

#ifdef ARDUINO_ARCH_ESP32
__attribute__((weak)) TwoWire Wire(0), Wire1(1);
#else
namespace arduino {
typedef ::TwoWire MbedI2C, HardwareI2C;
}
__attribute__((weak)) TwoWire Wire(PIN_WIRE_SDA, PIN_WIRE_SCL), Wire1(PIN_WIRE_SDA1, PIN_WIRE_SCL1);
#endif
