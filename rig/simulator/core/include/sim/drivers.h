// What the core offers to the libraries that come with it, such as Wire.h and mbed.h.
#pragma once

namespace __sim {

struct Handler {
  voidFuncPtr plain;
  voidFuncPtrParam withArgument;
  void *argument;
};

int64_t readUptimeUs();
void startAlarm(Handler *handler, uint64_t us, bool repeats);
void stopAlarm(Handler *handler);

// These leave the heap alone, unlike pinMode(), attachInterrupt() and analogWrite().
void configurePin(uint8_t pin, int mode);
void watchPin(uint8_t pin, voidFuncPtrParam onChange, void *argument);
void startPwm(uint8_t pin, double periodUs, double duty);
void endPwm(uint8_t pin);
double readShare(uint8_t pin);

// The sketch's number for one of the chip's pins, or 255.
uint8_t pinOf(int chipPin);

// Ends the run as `unsupported`.
void lack(const char *what);

// runtime/bus-calls.ts has the same layouts.
struct I2cLine {
  int32_t sda, scl;
  uint32_t hertz;
};
struct SpiLine {
  int32_t mosi, sck;
  uint32_t hertz, isLsbFirst, mode;
};

// Each takes its time on the wires. I2C gives 0, or 2 for an address and 3 for a byte that was refused.
int transferI2c(const I2cLine &line, uint8_t address, bool isRead, uint8_t *bytes, size_t count, bool stops);
void transferSpi(const SpiLine &line, uint8_t byte);
// Tells the bench that nothing will ever call this board as an I2C device.
void awaitI2cMaster();
// For a transfer on a bus that was not begun.
void refuseI2c();

void loadEeprom(uint8_t *bytes, size_t count, size_t from = 0);
void storeEeprom(const uint8_t *bytes, size_t count, size_t from = 0);

}  // namespace __sim
