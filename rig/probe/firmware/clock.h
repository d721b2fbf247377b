// Timer1 runs free at 4 us a tick.
#pragma once

#include <avr/io.h>
#include <util/atomic.h>

constexpr uint32_t TICKS_PER_MS = 250;

// Timer1's 16-bit registers share one latch for their high byte, which the handlers use too.
inline uint16_t shortTicks() {
  uint16_t now;
  ATOMIC_BLOCK(ATOMIC_FORCEON) { now = TCNT1; }
  return now;
}

void beginClock();

// For the main loop alone, which calls it far more often than the timer wraps.
uint32_t ticks();

// Set every 8 ms by an interrupt, which also wakes the main loop.
extern volatile bool beatDue;
