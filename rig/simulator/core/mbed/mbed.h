// The parts of Mbed OS that sketches reach for.
#pragma once

#include <Arduino.h>

#ifdef __cplusplus
#include <chrono>

#define MBED_MAJOR_VERSION 6

extern "C" void core_util_critical_section_enter(), core_util_critical_section_exit();

// As in Arduino.h: a call that is inlined counts as the sketch's line.
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#include "drivers/callback.h"
#include "drivers/pins.h"
#include "drivers/timers.h"

namespace rtos {
namespace ThisThread {
inline void sleep_for(uint32_t ms) { delay(ms); }
inline void sleep_for(std::chrono::duration<uint32_t, std::milli> time) { delay(time.count()); }
inline void yield() { ::yield(); }
}  // namespace ThisThread

namespace Kernel {
inline uint64_t get_ms_count() { return __sim::readUptimeUs() / 1000; }
}  // namespace Kernel
}  // namespace rtos

inline void thread_sleep_for(uint32_t ms) { delay(ms); }
inline void wait_us(int us) { delayMicroseconds(us); }
#pragma clang attribute pop

// Taken, and not simulated.
extern "C" void error(const char *format, ...), debug(const char *format, ...);
void sleep();
#endif
