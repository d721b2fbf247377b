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

// Takes the time of so many bits on the bus of that name.
void useBus(const char *name, uint32_t bits, uint32_t hertz);

}  // namespace __sim
