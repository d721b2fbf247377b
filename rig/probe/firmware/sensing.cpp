#include "sensing.h"

#include "capture.h"
#include "clock.h"

namespace {

constexpr uint8_t CHANNELS = 6;
constexpr uint8_t ALL_PINS = (1 << CHANNELS) - 1;
// For 8 ms: more than an LED needs to echo a bouncing button.
constexpr uint8_t EDGES_PER_BEAT = 40;
constexpr uint16_t WINDOW_TICKS = TICKS_PER_MS / 2;

uint8_t watched;
uint8_t muted;
uint8_t seenHigh;
uint16_t windowStart;

void setMuted(uint8_t pins) {
  if (pins != muted) record(RECORD_MUTED, muted = pins);
}

void startWindow() {
  windowStart = shortTicks();
  seenHigh = 0;
}

void endWindow() {
  const uint8_t changed = (seenHigh ^ sensedLevels) & muted;
  if (changed) {
    ATOMIC_BLOCK(ATOMIC_FORCEON) { sensedLevels ^= changed; }
    record(RECORD_POLLED_LEVELS, seenHigh & muted);
  }
  const uint8_t dark = muted & ~seenHigh;
  if (dark) {
    stampPins(dark);
    setMuted(muted & ~dark);
  }
  startWindow();
}

}  // namespace

void beginSensing() {
  renewEdgeBudget();
  TCCR2A = _BV(WGM21);
  TIMSK2 = _BV(OCIE2A);
  PCICR = _BV(PCIE1);
  ADMUX = _BV(REFS0) | _BV(ADLAR);
  ADCSRA = _BV(ADEN) | _BV(ADSC) | _BV(ADPS2) | _BV(ADPS1) | _BV(ADPS0);
}

void watchPins(uint8_t pins) {
  watched = pins & ALL_PINS & ~consolePin;
  const uint8_t kept = watched | consolePin;
  ATOMIC_BLOCK(ATOMIC_FORCEON) {
    stampedPins = 0;
    sensedLevels &= kept;
  }
  setMuted(0);
  stampPins(watched);
}

void listenTo(uint8_t pin, const BitTiming& timing) {
  consolePin = 0;
  while (TCCR2B != 0) continue;  // a byte that has begun ends at the old rate
  OCR2A = timing.top;
  GPIOR1 = timing.firstCount;
  GPIOR2 = timing.prescaler & (_BV(CS21) | _BV(CS20));
  // Any faster, and the samples would leave the main loop no time.
  const uint8_t leastTop = GPIOR2 == _BV(CS20) ? 100 : 25;
  const bool sound = GPIOR2 != 0 && timing.top >= leastTop && timing.firstCount < timing.top;
  const uint8_t mask = sound ? pin & -pin & ALL_PINS : 0;
  watchPins(watched & ~mask);
  ATOMIC_BLOCK(ATOMIC_FORCEON) {
    consolePin = mask;
    sensedLevels |= PINC & mask;
  }
  stampPins(0);
}

void renewEdgeBudget() { edgeBudget = EDGES_PER_BEAT; }

bool anyPinMuted() { return muted || stampedPins != watched; }

void pollMutedPins() {
  const uint8_t unstamped = watched & ~stampedPins;
  if (!unstamped) return;
  if (unstamped != muted) {
    setMuted(unstamped);
    startWindow();
  }
  seenHigh |= PINC;
  if (uint16_t(shortTicks() - windowStart) >= WINDOW_TICKS) endWindow();
}

AnalogReading takeAnalogReading() {
  static uint8_t channel;
  const AnalogReading reading = {channel, ADCH};
  channel = channel + 1 < CHANNELS ? channel + 1 : 0;
  ADMUX = _BV(REFS0) | _BV(ADLAR) | channel;
  ADCSRA |= _BV(ADSC);
  return reading;
}
