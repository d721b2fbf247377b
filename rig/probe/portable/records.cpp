#include "records.h"

#include "boards.h"
#include "lines.h"
#include "link.h"
#include "sensing.h"

namespace {

// Room for a pulse from each handler that a pin gets before it is muted.
constexpr uint8_t CAUGHT_SIZE = 128;
// A Mega packs the smaller size in under a millisecond.
constexpr uint8_t REPORT_BYTES = NATIVE_USB ? 240 : 72;
constexpr uint8_t PILE = 48;
// No report is made during a bounce, and a console that never pauses fills 256 records in 20 ms.
constexpr uint16_t RING_SIZE = NATIVE_USB ? 2048 : 256;
constexpr uint16_t BACKLOG = RING_SIZE / 8 * 5;
// A record has 16 bits of the clock, which tell past from future within 131 ms.
constexpr int32_t OLDEST_US = 30000;
constexpr uint8_t NO_ADC = 0xFF;

struct Record {
  RecordKind kind;
  uint8_t value;
  uint32_t us;
};

// Handlers have a ring of their own, so that the main loop never turns interrupts off for one.
volatile uint8_t caughtLevels[CAUGHT_SIZE];
volatile uint32_t caughtUs[CAUGHT_SIZE];
volatile uint8_t caughtHead, caughtTail;
volatile bool overflowed;

Record ring[RING_SIZE];
uint16_t head, tail;
uint16_t recordsSent;
uint8_t confirmedCommand;
uint32_t reportedUs;
uint32_t ticks;

uint16_t waiting() { return head - tail; }
const Record& waitingAt(uint8_t place) { return ring[(tail + place) % RING_SIZE]; }

void append(RecordKind kind, uint8_t value, uint32_t us) {
  if (waiting() == RING_SIZE) overflowed = true;
  else ring[head++ % RING_SIZE] = {kind, value, us};
}

void collect() {
  for (; caughtTail != caughtHead; caughtTail = caughtTail + 1) {
    const uint8_t at = caughtTail % CAUGHT_SIZE;
    append(RECORD_LEVELS, caughtLevels[at], caughtUs[at]);
  }
}

// micros() gives only the low 30 bits of the ticks.
void advanceClock(uint32_t us) {
  if (int32_t(us - reportedUs) < 0) return;
  ticks += ((us >> 2) - ticks) & (UINT32_MAX >> 2);
  reportedUs = us;
}

// The two halves of a stretch stay together.
uint8_t recordsThatFit() {
  uint8_t count = 0;
  for (uint8_t bytes = 0; count < waiting();) {
    const RecordKind kind = waitingAt(count++).kind;
    bytes += kind == RECORD_FOLLOWING_BYTE ? 1 : 4;
    if (bytes >= REPORT_BYTES && kind != RECORD_EARLIEST) break;
  }
  return count;
}

void addHeader(Message& message) {
  message.addAll(ticks);
  message.add(confirmedCommand);
  message.addAll(recordsSent);
  message.addAll(lineLevels());
  message.add(senseLevels());
  message.add(NO_ADC);
  message.add(0);
  message.add(holdsLines());
}

}  // namespace

void recordLevels(uint8_t levels, uint32_t us) {
  if (uint8_t(caughtHead - caughtTail) == CAUGHT_SIZE) {
    overflowed = true;
    return;
  }
  caughtLevels[caughtHead % CAUGHT_SIZE] = levels;
  caughtUs[caughtHead % CAUGHT_SIZE] = us;
  caughtHead = caughtHead + 1;
}

void record(RecordKind kind, uint8_t value, uint32_t us) {
  collect();
  append(kind, value, us);
}

void recordBetween(RecordKind kind, uint8_t value, uint32_t earliestUs, uint32_t latestUs) {
  record(RECORD_EARLIEST, 0, earliestUs);
  append(kind, value, latestUs);
}

bool recordsAreBackedUp() { return waiting() > BACKLOG || outboxIsBackedUp(); }

bool recordsAreDue(uint32_t nowUs) {
  collect();
  if (waiting() >= PILE) return true;
  return waiting() > 0 && int32_t(nowUs - waitingAt(0).us) > OLDEST_US;
}

void forgetRecords(uint32_t nowUs) {
  collect();
  tail = head;
  reportedUs = nowUs;
}

bool report(uint32_t nowUs, uint8_t lastCommand) {
  collect();
  uint8_t count = recordsThatFit();
  const bool isPresent = count == waiting();
  advanceClock(isPresent ? nowUs : waitingAt(count).us);
  if (isPresent) confirmedCommand = lastCommand;
  if (overflowed) {
    overflowed = false;
    recordsSent++;  // to the host, the same as a report that went missing
  }
  Message message(PROBE_SYSEX);
  addHeader(message);
  for (; count > 0; count--, recordsSent++) {
    const Record& next = ring[tail++ % RING_SIZE];
    if (next.kind != RECORD_FOLLOWING_BYTE) message.add(next.kind);
    message.add(next.value);
    if (next.kind != RECORD_FOLLOWING_BYTE) message.addAll(uint16_t(next.us >> 2));
  }
  message.end();
  return isPresent;
}
