#include "lines.h"

#include "boards.h"
#include "pins.h"
#include "records.h"

namespace {

constexpr uint8_t SCHEDULE_EDGES = 64;
constexpr int32_t LEAST_NOTICE_US = LONG_JOB_US;
// Empties a 100 nF debouncing capacitor through the 1 kOhm resistor.
constexpr uint16_t DRAIN_US = 300;
// A pull-up needs 5 us, and with that capacitor over a millisecond.
constexpr uint16_t RISE_US = 200;

struct Edge {
  uint32_t us;
  uint8_t line;
  bool low;
};

Edge schedule[SCHEDULE_EDGES];
uint8_t played, scheduled;
uint16_t lowLines;
uint16_t untestedLines;

bool isLine(uint8_t channel) { return uint8_t(channel - FIRST_LINE_CHANNEL) < LINE_COUNT; }

uint8_t valueOf(uint8_t line, bool flag) {
  return (FIRST_LINE_CHANNEL + line) | (flag ? RECORD_FLAG : 0);
}

// An interrupt may come between the pull and either reading of the clock, so both are reported.
void play(uint8_t line, bool low, uint32_t beforeUs) {
  pullLine(line, low);
  recordBetween(RECORD_LINE, valueOf(line, low), beforeUs, micros());
  bitWrite(lowLines, line, low);
}

}  // namespace

void holdLine(uint8_t channel, bool low) {
  if (isLine(channel)) play(channel - FIRST_LINE_CHANNEL, low, micros());
}

void scheduleWaveform(uint8_t channel, const uint8_t* ticks, uint8_t count, uint32_t nowUs) {
  const uint8_t room = SCHEDULE_EDGES - uint8_t(scheduled - played);
  if (!isLine(channel) || count == 0 || count % 2 != 0 || count > room) return;
  for (uint8_t at = 0; at < count; at++) {
    uint32_t tick;
    memcpy(&tick, ticks + at * sizeof tick, sizeof tick);
    const Edge edge = {tick << 2, uint8_t(channel - FIRST_LINE_CHANNEL), at % 2 == 0};
    if (at == 0 && int32_t(edge.us - nowUs) < LEAST_NOTICE_US) return;
    schedule[scheduled++ % SCHEDULE_EDGES] = edge;
  }
}

uint32_t playDueEdge(uint32_t nowUs) {
  if (played == scheduled) return UINT32_MAX;
  const Edge& edge = schedule[played % SCHEDULE_EDGES];
  const int32_t leftUs = edge.us - nowUs;
  if (leftUs > 0) return leftUs;
  play(edge.line, edge.low, nowUs);
  played++;
  return 0;
}

void testRise(uint8_t channel) {
  if (isLine(channel)) bitSet(untestedLines, channel - FIRST_LINE_CHANNEL);
}

bool tendRiseTest(uint32_t nowUs, uint32_t spareUs) {
  static enum { Idle, Draining, Rising } stage;
  static uint8_t line;
  static uint32_t sinceUs;
  if (stage == Idle) {
    if (untestedLines == 0 || spareUs < LONG_JOB_US) return false;
    line = __builtin_ctz(untestedLines);
    bitClear(untestedLines, line);
    pullLine(line, true);
    stage = Draining;
    sinceUs = micros();
  } else if (stage == Draining && nowUs - sinceUs >= DRAIN_US) {
    pullLine(line, bitRead(lowLines, line));
    stage = Rising;
    sinceUs = micros();
  } else if (stage == Rising && nowUs - sinceUs >= RISE_US) {
    record(RECORD_RISE, valueOf(line, isLineHigh(line)), nowUs);
    stage = Idle;
  }
  return true;
}

void releaseLines() {
  played = scheduled;
  for (uint8_t line = 0; line < LINE_COUNT; line++) {
    if (bitRead(lowLines, line)) play(line, false, micros());
  }
}

bool holdsLines() { return lowLines != 0; }
