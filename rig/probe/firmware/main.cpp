// The probe's firmware, for an ATmega328P at 16 MHz: an Arduino Uno or Nano.

#include <avr/interrupt.h>
#include <avr/sleep.h>

#include "clock.h"
#include "firmata.h"
#include "lines.h"
#include "link.h"
#include "sensing.h"
#include "session.h"

// Work that arrives just before this waits for the next interrupt, which is 8 ms away at most.
// Closing that gap would keep interrupts off, and the console's samples matter more.
static void sleepIfIdle() {
  if (!anyPinMuted() && !hostByteWaiting() && !beatDue) sleep_cpu();
}

int main() {
  beginLines();
  beginClock();
  beginSensing();
  beginLink();
  sleep_enable();
  sei();
  announce();
  for (;;) {
    if (hostByteWaiting()) parseFirmata(takeHostByte());
    tendSession();
    sleepIfIdle();
  }
}
