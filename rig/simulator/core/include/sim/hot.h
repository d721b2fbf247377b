// The calls that a sketch makes millions of times. They are inlined, and leave WebAssembly only
// when something happens: the host keeps the answers ready in `__sim::shared`.
#pragma once

#include "call_time.h"

#define SIM_HOST(name) __attribute__((import_module("board"), import_name(#name)))
// With no lines of its own, inlined code has the line of the sketch's call.
#define SIM_INLINE inline __attribute__((always_inline, nodebug))

namespace __sim {

// runtime/shared.ts has the same layout.
struct Shared {
  // The clock reads baseMs * 1000 + offsetUs. The host is due when offsetUs reaches dueUs.
  uint32_t baseMs, offsetUs, dueUs;
  // When the present pass of loop() began, as micros().
  uint32_t passStartUs;
  // Set by each call that could end a wait, and cleared by the host.
  uint32_t sensed;
  // Whether any port has bytes to read, or on their way.
  uint32_t hasInput;
  // For a trial of edits: the one that is made, and the step of the clock in which it rests.
  uint32_t edit, restUs;
  // By pin, 1 + the level that a read gives, and 1 + the level that a write would leave as it is.
  // 0: ask the host.
  uint8_t reads[256], latches[256];
  // The levels of the first 64 pins, a bit for each.
  uint32_t levels[2];
};
extern Shared shared;

SIM_HOST(due) void due();
SIM_HOST(readPin) int readPin(int pin);
// Two calls that were merged into one would have no line.
__attribute__((nomerge)) SIM_HOST(writePin) void writePin(int pin, bool high);

SIM_INLINE void chargeCall() {
  shared.offsetUs += CALL_US;
  if (__builtin_expect(shared.offsetUs >= shared.dueUs, 0)) due();
}

void restIfSpinning();

SIM_INLINE void chargeRead() {
  if (__builtin_expect(shared.restUs, 0)) restIfSpinning();
  chargeCall();
  shared.sensed = true;
}

// Set by noInterrupts(), outside any critical section of Mbed's.
extern bool isMasked;
void unmask();

// Mbed turns interrupts on as it leaves a critical section, whatever they were before. Its clock,
// among others, takes one.
SIM_INLINE void passCriticalSection() {
#ifdef ARDUINO_ARCH_MBED
  if (__builtin_expect(isMasked, 0)) unmask();
#endif
}

SIM_INLINE uint32_t nowUs() { return shared.baseMs * 1000 + shared.offsetUs; }

}  // namespace __sim

extern "C" {

SIM_INLINE unsigned long millis() {
  __sim::passCriticalSection();
  __sim::chargeRead();
  return __sim::shared.baseMs + __sim::shared.offsetUs / 1000;
}

SIM_INLINE unsigned long micros() {
  __sim::passCriticalSection();
  __sim::chargeRead();
  return __sim::nowUs();
}

SIM_INLINE __Level digitalRead(uint8_t __pin) {
  __sim::chargeRead();
  int __known = __sim::shared.reads[__pin];
  return __Level(__builtin_expect(__known, 1) ? __known - 1 : __sim::readPin(__pin));
}

SIM_INLINE void digitalWrite(uint8_t __pin, int __level) {
  __sim::chargeCall();
  bool __high = __level;
  if (__sim::shared.latches[__pin] != 1 + __high) __sim::writePin(__pin, __high);
}
}

#undef SIM_HOST
#undef SIM_INLINE
