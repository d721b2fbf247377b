#include "lines.h"

#include <avr/interrupt.h>
#include <util/delay.h>

#include "capture.h"
#include "clock.h"

namespace {

constexpr uint8_t SCHEDULE_EDGES = 64;
// The timer compares 16 bits, which tell past from future within 131 ms.
constexpr int32_t ARMING_TICKS = 100 * TICKS_PER_MS;
constexpr int32_t LEAST_NOTICE_TICKS = TICKS_PER_MS / 2;
constexpr uint8_t BOOTLOADER_LED_PIN = 13;

struct Edge {
  uint32_t ticks;
  uint8_t line;  // as in a RECORD_LINE
};

// Three counters chase each other round the schedule: played <= armed <= scheduled.
volatile Edge schedule[SCHEDULE_EDGES];
volatile uint8_t played;
volatile uint8_t armed;
uint8_t scheduled;

struct Port {
  volatile uint8_t& input;
  volatile uint8_t& direction;
  uint8_t mask;
};

inline __attribute__((always_inline)) Port portOf(uint8_t pin) {
  if (pin < 8) return {PIND, DDRD, uint8_t(1 << pin)};
  if (pin < FIRST_ANALOG_PIN) return {PINB, DDRB, uint8_t(1 << (pin - 8))};
  return {PINC, DDRC, uint8_t(1 << (pin - FIRST_ANALOG_PIN))};
}

bool isUsable(uint8_t pin) { return pin >= 2 && pin < PIN_COUNT && pin != BOOTLOADER_LED_PIN; }

void pull(const Port& port, bool low) {
  const uint8_t keep = ~port.mask;
  const uint8_t set = low ? port.mask : 0;
  ATOMIC_BLOCK(ATOMIC_FORCEON) { port.direction = (port.direction & keep) | set; }
}

void play(uint8_t line) {
  pull(portOf(line & ~RECORD_FLAG), line & RECORD_FLAG);
  record(RECORD_LINE, line);
}

// Leaves the timer set for the next armed edge, if there is one.
void playDueEdges() {
  TIMSK1 = _BV(OCIE1B);  // so that its own interrupt cannot start it again
  for (; played != armed; played++) {
    const volatile Edge& edge = schedule[played % SCHEDULE_EDGES];
    const uint16_t due = edge.ticks;
    ATOMIC_BLOCK(ATOMIC_FORCEON) { OCR1A = due; }
    if (int16_t(due - shortTicks()) > 0) {
      TIMSK1 = _BV(OCIE1B) | _BV(OCIE1A);
      return;
    }
    play(edge.line);
  }
}

}  // namespace

void beginLines() {
  MCUCR = _BV(PUD);  // disables every pull-up in hardware
  DDRB = DDRC = DDRD = 0;
  PORTB = PORTC = PORTD = 0;
}

void holdLine(uint8_t pin, bool low) {
  if (isUsable(pin)) play(low ? pin | RECORD_FLAG : pin);
}

void testRise(uint8_t pin) {
  if (!isUsable(pin)) return;
  const Port port = portOf(pin);
  pull(port, true);
  _delay_us(300);  // empties a 100 nF debouncing capacitor through the 1 kOhm resistor
  pull(port, false);
  _delay_us(20);
  record(RECORD_RISE, port.input & port.mask ? pin | RECORD_FLAG : pin);
}

void scheduleWaveform(uint8_t pin, const uint32_t* edgeTicks, uint8_t count) {
  const uint8_t room = SCHEDULE_EDGES - uint8_t(scheduled - played);
  if (!isUsable(pin) || count == 0 || count % 2 != 0 || count > room) return;
  if (int32_t(edgeTicks[0] - ticks()) < LEAST_NOTICE_TICKS) return;
  for (uint8_t index = 0; index < count; index++) {
    volatile Edge& edge = schedule[scheduled++ % SCHEDULE_EDGES];
    edge.ticks = edgeTicks[index];
    edge.line = index % 2 == 0 ? pin | RECORD_FLAG : pin;
  }
  armEdges();
}

void armEdges() {
  if (armed == scheduled) return;
  const uint32_t now = ticks();
  for (; armed != scheduled; armed++) {
    if (int32_t(schedule[armed % SCHEDULE_EDGES].ticks - now) > ARMING_TICKS) break;
  }
  if (bit_is_clear(TIMSK1, OCIE1A)) playDueEdges();
}

void releaseLines() {
  TIMSK1 = _BV(OCIE1B);
  played = armed = scheduled;
  for (uint8_t pin = 0; pin < PIN_COUNT; pin++) {
    const Port port = portOf(pin);
    if (port.direction & port.mask) play(pin);
  }
}

ISR(TIMER1_COMPA_vect, ISR_NOBLOCK) { playDueEdges(); }
