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

// All ones while the clock alone cannot say whether a read may stay inline: in a trial, and while masked.
extern uint32_t wary;

SIM_HOST(due) void due();

// What is left of each call once it has been charged and cannot stay inline. One such way out for each
// keeps a sketch's code small, and so quick to compile. Two calls that were merged would have no line.
void finishRead(bool isClock);
int finishPinRead(uint8_t pin);
__attribute__((nomerge)) void finishWrite(uint8_t pin, bool high);

SIM_INLINE bool chargeIsDue(uint32_t wary = 0) { return ((shared.offsetUs += CALL_US) | wary) >= shared.dueUs; }

SIM_INLINE void chargeCall() {
  if (__builtin_expect(chargeIsDue(), 0)) due();
}

SIM_INLINE void chargeRead(bool isClock = false) {
  if (__builtin_expect(chargeIsDue(wary), 0)) finishRead(isClock);
  shared.sensed = true;
}

// Mbed turns interrupts on as it leaves a critical section, whatever they were before. Its clock,
// among others, takes one.
void passCriticalSection();

SIM_INLINE uint32_t nowUs() { return shared.baseMs * 1000 + shared.offsetUs; }

}  // namespace __sim

extern "C" {

SIM_INLINE unsigned long millis() {
  __sim::chargeRead(true);
  return __sim::shared.baseMs + __sim::shared.offsetUs / 1000;
}

SIM_INLINE unsigned long micros() {
  __sim::chargeRead(true);
  return __sim::nowUs();
}

SIM_INLINE __Level digitalRead(uint8_t __pin) {
  int __known = __sim::shared.reads[__pin];
  if (__builtin_expect(__sim::chargeIsDue(__sim::wary) || !__known, 0)) return __Level(__sim::finishPinRead(__pin));
  __sim::shared.sensed = true;
  return __Level(__known - 1);
}

SIM_INLINE void digitalWrite(uint8_t __pin, int __level) {
  bool __high = __level;
  if (__sim::chargeIsDue() || __sim::shared.latches[__pin] != 1 + __high) __sim::finishWrite(__pin, __high);
}
}

#undef SIM_HOST
#undef SIM_INLINE
