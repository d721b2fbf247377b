// The core keeps this in flash, and works on a copy: what is not committed is lost at a reset.
#pragma once

#include <Arduino.h>

#define SIM_ACCESSORS(Name, Type)                                      \
  Type read##Name(int address) {                                       \
    Type value = 0;                                                    \
    return get(address, value);                                        \
  }                                                                    \
  size_t write##Name(int address, Type value) {                        \
    return put(address, value), _holds(address, sizeof value) ? sizeof value : 0; \
  }

// Outside the size given to begin(), a read gives 0 and a write does nothing.
class EEPROMClass {
 public:
  bool begin(size_t size) {
    if (size == 0) return false;
    _bytes = static_cast<uint8_t *>(realloc(_bytes, size));
    __sim::loadEeprom(_bytes, _size = size);
    return true;
  }
  void end() { commit(), _size = 0; }
  bool commit() { return __sim::storeEeprom(_bytes, _size), _size > 0; }
  uint16_t length() { return _size; }
  uint8_t *getDataPtr() { return _bytes; }
  uint8_t read(int address) { return readByte(address); }
  void write(int address, uint8_t value) { put(address, value); }

  template <class T>
  T &get(int address, T &value) {
    if (_holds(address, sizeof value)) memcpy((void *)&value, _bytes + address, sizeof value);
    return value;
  }

  template <class T>
  const T &put(int address, const T &value) {
    if (_holds(address, sizeof value)) memcpy(_bytes + address, (const void *)&value, sizeof value);
    return value;
  }

  SIM_ACCESSORS(Byte, uint8_t)
  SIM_ACCESSORS(Char, int8_t)
  SIM_ACCESSORS(UChar, uint8_t)
  SIM_ACCESSORS(Short, int16_t)
  SIM_ACCESSORS(UShort, uint16_t)
  SIM_ACCESSORS(Int, int32_t)
  SIM_ACCESSORS(UInt, uint32_t)
  SIM_ACCESSORS(Long, int32_t)
  SIM_ACCESSORS(ULong, uint32_t)
  SIM_ACCESSORS(Float, float)
  SIM_ACCESSORS(Double, double)

 private:
  uint8_t *_bytes = nullptr;
  size_t _size = 0;

  bool _holds(int address, size_t count) { return address >= 0 && address + count <= _size; }
};

#undef SIM_ACCESSORS

__attribute__((weak)) EEPROMClass EEPROM;
