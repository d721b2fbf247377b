#include "clock.h"

#include <avr/interrupt.h>

constexpr uint16_t BEAT_TICKS = 8 * TICKS_PER_MS;

volatile bool beatDue;

void beginClock() {
  TCCR1A = 0;
  TCCR1B = _BV(CS11) | _BV(CS10);
  TIMSK1 = _BV(OCIE1B);
  OCR1B = BEAT_TICKS;
}

uint32_t ticks() {
  static uint32_t now;
  now += uint16_t(shortTicks() - uint16_t(now));
  return now;
}

ISR(TIMER1_COMPB_vect, ISR_NOBLOCK) {
  const uint16_t next = shortTicks() + BEAT_TICKS;
  ATOMIC_BLOCK(ATOMIC_FORCEON) { OCR1B = next; }
  beatDue = true;
}
