#pragma once

#include <stdint.h>

#include "WString.h"

#define DEC 10
#define HEX 16
#define OCT 8
#define BIN 2

class Print;

class Printable {
 public:
  virtual size_t printTo(Print &output) const = 0;
};

// Each print() has its println(), overload for overload, so that the same calls are ambiguous
// here as on the board.
#define SIM_PRINT(parameters, ...) \
  size_t print parameters;         \
  size_t println parameters { return endLine(print(__VA_ARGS__)); }

class Print {
 public:
  virtual size_t write(uint8_t byte) = 0;
  virtual size_t write(const uint8_t *bytes, size_t count);
  size_t write(const char *text) { return text ? write(text, strlen(text)) : 0; }
  size_t write(const char *text, size_t count) { return write((const uint8_t *)text, count); }
  virtual int availableForWrite() { return 0; }
  virtual void flush() {}
  int getWriteError() { return writeError; }
  void clearWriteError() { writeError = 0; }

  SIM_PRINT((const __FlashStringHelper *text), text)
  SIM_PRINT((const String &text), text)
  SIM_PRINT((const char *text), text)
  SIM_PRINT((char c), c)
  SIM_PRINT((unsigned char value, int base = DEC), value, base)
  SIM_PRINT((int value, int base = DEC), value, base)
  SIM_PRINT((unsigned value, int base = DEC), value, base)
  SIM_PRINT((long value, int base = DEC), value, base)
  SIM_PRINT((unsigned long value, int base = DEC), value, base)
  SIM_PRINT((long long value, int base = DEC), value, base)
  SIM_PRINT((unsigned long long value, int base = DEC), value, base)
  SIM_PRINT((double value, int decimals = 2), value, decimals)
  SIM_PRINT((const Printable &value), value)
  size_t println() { return endLine(0); }

#ifdef ARDUINO_ARCH_ESP32
  size_t printf(const char *format, ...);
  template <class... Values>
  size_t printf(const __FlashStringHelper *format, Values... values) {
    return printf(reinterpret_cast<const char *>(format), values...);
  }
#endif

 protected:
  void setWriteError(int error = 1) { writeError = error; }

 private:
  int writeError = 0;

  size_t endLine(size_t printed) { return printed + write("\r\n"); }
};

#undef SIM_PRINT
