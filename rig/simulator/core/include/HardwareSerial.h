#pragma once

#include "Stream.h"

// The simulated wire carries 8N1 alone; begin() names any other format as unsupported.
enum {
  SERIAL_8N1, SERIAL_7N1, SERIAL_6N1, SERIAL_5N1, SERIAL_8N2, SERIAL_7N2, SERIAL_6N2, SERIAL_5N2,
  SERIAL_8E1, SERIAL_7E1, SERIAL_6E1, SERIAL_5E1, SERIAL_8E2, SERIAL_7E2, SERIAL_6E2, SERIAL_5E2,
  SERIAL_8O1, SERIAL_7O1, SERIAL_6O1, SERIAL_5O1, SERIAL_8O2, SERIAL_7O2, SERIAL_6O2, SERIAL_5O2,
};

namespace __sim {
// runtime/uarts.ts has the same numbers.
enum Port { OTHER_PINS = -1, USB, UART_0, UART_1 };
}

class HardwareSerial : public Stream {
 public:
  // Constant, so that a port works in the constructor of a sketch's global.
  constexpr HardwareSerial(__sim::Port port) : port(port) {}

#ifdef ARDUINO_ARCH_ESP32
  constexpr HardwareSerial(int uart) : port(__sim::UART_0 + uart) {}
  void begin(unsigned long baud = 115200, int format = SERIAL_8N1, int8_t rxPin = -1, int8_t txPin = -1,
             bool inverts = false);
  bool setPins(int8_t rxPin, int8_t txPin);
  void updateBaudRate(unsigned long baud) { open(baud, SERIAL_8N1); }
  uint32_t baudRate() { return rate; }
  void setDebugOutput(bool) {}
  void setTxTimeoutMs(uint32_t) {}
  size_t setTxBufferSize(size_t size) { return size; }
  size_t setRxBufferSize(size_t size) { return size; }
  size_t write(int byte) { return write(uint8_t(byte)); }
  size_t write(unsigned byte) { return write(uint8_t(byte)); }
  size_t write(long byte) { return write(uint8_t(byte)); }
  size_t write(unsigned long byte) { return write(uint8_t(byte)); }
#else
  void begin(unsigned long baud, int format = SERIAL_8N1) { open(baud, format); }
  // A port on other pins builds, and is `unsupported` once it is used.
  constexpr HardwareSerial(int, int, int = -1, int = -1) : port(__sim::OTHER_PINS) {}
  // These are the USB host's settings.
  uint32_t baud() { return dtr() ? rate : 0; }
  bool dtr() { return port == __sim::USB && bool(*this); }
  bool rts() { return dtr(); }
#endif
  void end();
  operator bool();

  int available() override;
  int read() override;
  int peek() override;
  int availableForWrite() override;
  void flush() override;
  size_t write(uint8_t byte) override;
  size_t write(const uint8_t *bytes, size_t count) override;
  using Print::write;

 private:
  int port;
  uint32_t rate = 0;

  void open(unsigned long baud, int format);
};

extern HardwareSerial Serial, Serial1;
