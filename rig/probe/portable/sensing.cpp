#include "sensing.h"

#include "boards.h"
#include "console.h"
#include "pins.h"
#include "records.h"

namespace {

// For 8 ms: more than an LED needs to echo a bouncing button.
constexpr uint8_t EDGES_PER_BEAT = 40;
constexpr uint16_t BEAT_US = 8000;
// The edges that other pins get after one is muted.
constexpr uint8_t MUTING_GRACE = 8;
constexpr uint16_t WINDOW_US = 400;

// Handlers write these too, so each pin has a byte of its own.
volatile bool isStamped[SENSE_COUNT];
volatile bool isHigh[SENSE_COUNT];
volatile bool hasStirred[SENSE_COUNT];
// The pins whose change another's handler saw, and whose own handler is still to come.
volatile uint8_t ahead;
volatile uint8_t edgeBudget = EDGES_PER_BEAT;
volatile uint8_t edgesInPass;
volatile uint8_t lent;

uint8_t watched;
uint8_t muted;
uint16_t polledLines;
uint8_t polledSenses;
uint32_t beatUs, windowUs, lastWindowUs;

uint8_t maskOf(const volatile bool (&flags)[SENSE_COUNT]) {
  uint8_t mask = 0;
  for (uint8_t sense = SENSE_COUNT; sense-- > 0;) mask = mask << 1 | flags[sense];
  return mask;
}

// Every pin is read, so that an edge never waits for more than one handler. `cause` is the pin whose
// handler this is, or SENSE_COUNT.
void stampChanges(uint8_t cause) {
  static uint32_t lastBeganUs, lastEndedUs;
  // The pins whose pulse ended during its handler, which may therefore be called once more.
  static uint8_t pulsed;
  const uint32_t beganUs = micros();
  const uint8_t before = maskOf(isHigh);
  for (uint8_t sense = 0; sense < SENSE_COUNT; sense++) {
    if (isStamped[sense]) isHigh[sense] = isSenseHigh(sense);
  }
  const uint32_t endedUs = micros();
  const uint32_t restedUs = beganUs - lastEndedUs;
  // Hard on the heels of another handler, this one's edge came at some time during that.
  const bool hasWaited = restedUs <= HANDLER_LAG_US;
  const uint32_t us = beganUs - HANDLER_LAG_US - (hasWaited ? (beganUs - lastBeganUs) / 2 : 0);
  lastBeganUs = beganUs;
  lastEndedUs = endedUs;

  const uint8_t changed = before ^ maskOf(isHigh);
  const uint8_t own = 1 << cause;
  // A handler finds no change after a pulse that was over before it ran.
  if (restedUs > STAMP_ERROR_US) pulsed = 0;
  const bool wasPulse = cause < SENSE_COUNT && !((changed | ahead | pulsed) & own);
  pulsed = wasPulse ? pulsed | own : pulsed & ~own;
  if (wasPulse || (changed & own)) recordLevels(before ^ own, us);
  // That pulse ended, and the other pins changed, between the edge and their reading.
  if (wasPulse || (changed & ~own)) recordLevels(before ^ changed, us + (endedUs - us) * 3 / 8);
  ahead = (cause == SENSE_COUNT ? watched : ahead | changed) & ~own;
}

void setMuted(uint8_t mask, uint32_t nowUs) {
  if (mask != muted) record(RECORD_MUTED, muted = mask, nowUs);
}

// A muted pin's interrupt fires once in a window, which shows a pulse that polling would miss.
void endWindow(uint8_t sense, uint32_t nowUs) {
  holdHandlers();
  const bool wasHigh = hasStirred[sense] || isSenseHigh(sense);
  hasStirred[sense] = false;
  if (wasHigh != isHigh[sense]) {
    isHigh[sense] = wasHigh;
    recordBetween(RECORD_POLLED_LEVELS, maskOf(isHigh), lastWindowUs, nowUs);
  }
  if (!wasHigh) setMuted(muted & ~(1 << sense), nowUs);
  isStamped[sense] = !wasHigh;
  if (wasHigh) resumeEdges(sense);
  freeHandlers();
}

}  // namespace

void onEdge(uint8_t sense) {
  if (!isStamped[sense]) {
    if (bitRead(lent, sense)) onConsoleEdge();
    hasStirred[sense] = true;
    return pauseEdges(sense);
  }
  stampChanges(sense);
  edgeBudget = edgeBudget - 1;
  edgesInPass = edgesInPass + 1;
  if (edgeBudget > 0 && edgesInPass < EDGES_PER_PASS) return;
  // A pin that changes this fast would leave no time for anything else.
  pauseEdges(sense);
  isStamped[sense] = false;
  hasStirred[sense] = true;
  edgeBudget = MUTING_GRACE;
}

void notePass() { edgesInPass = 0; }

void watchPins(uint8_t mask) {
  watched = mask & ((1 << SENSE_COUNT) - 1) & ~lent;
  setMuted(0, micros());
  holdHandlers();
  for (uint8_t sense = 0; sense < SENSE_COUNT; sense++) {
    const bool isWatched = bitRead(watched, sense);
    isStamped[sense] = isWatched;
    isHigh[sense] = isHigh[sense] && isWatched;
    if (isWatched) resumeEdges(sense);
    else if (!bitRead(lent, sense)) pauseEdges(sense);
  }
  stampChanges(SENSE_COUNT);
  freeHandlers();
}

void lendPin(uint8_t mask) {
  lent = mask;
  watchPins(watched);
}

void tendSensing(uint32_t nowUs) {
  if (nowUs - beatUs >= BEAT_US) {
    beatUs = nowUs;
    edgeBudget = EDGES_PER_BEAT;
  }
  setMuted(watched & ~maskOf(isStamped), nowUs);
  if (nowUs - windowUs < WINDOW_US) return;
  for (uint8_t sense = 0; sense < SENSE_COUNT; sense++) {
    if (bitRead(muted, sense)) endWindow(sense, nowUs);
  }
  lastWindowUs = windowUs;
  windowUs = nowUs;
}

void pollNextPins() {
  static uint8_t next;
  for (uint8_t count = 0; count < 3; count++) {
    if (++next == LINE_COUNT + SENSE_COUNT) next = 0;
    if (next < LINE_COUNT) bitWrite(polledLines, FIRST_LINE_CHANNEL + next, isLineHigh(next));
    else bitWrite(polledSenses, next - LINE_COUNT, isSenseHigh(next - LINE_COUNT));
  }
}

uint16_t lineLevels() { return polledLines; }

uint8_t senseLevels() { return (polledSenses & ~watched) | maskOf(isHigh); }
