#include "records.h"

#include "boards.h"
#include "lines.h"
#include "link.h"
#include "sensing.h"

namespace {

// Room for a pulse from each handler that a pin gets before it is muted.
constexpr uint8_t CAUGHT_SIZE = 128;
// A report of this size takes a Mega under a millisecond to pack.
constexpr uint8_t REPORT_BYTES = 72;
constexpr uint8_t PILE = 48;
constexpr uint8_t BACKLOG = 160;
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

Record ring[256];
uint8_t head, tail;
uint16_t recordsSent;
uint8_t confirmedCommand;
uint32_t reportedUs;
uint32_t ticks;

uint8_t waiting() { return head - tail; }

void append(RecordKind kind, uint8_t value, uint32_t us) {
  if (waiting() == UINT8_MAX) overflowed = true;
  else ring[head++] = {kind, value, us};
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
    const RecordKind kind = ring[uint8_t(tail + count++)].kind;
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
  return waiting() > 0 && int32_t(nowUs - ring[tail].us) > OLDEST_US;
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
  advanceClock(isPresent ? nowUs : ring[uint8_t(tail + count)].us);
  if (isPresent) confirmedCommand = lastCommand;
  if (overflowed) {
    overflowed = false;
    recordsSent++;  // to the host, the same as a report that went missing
  }
  Message message(PROBE_SYSEX);
  addHeader(message);
  for (; count > 0; count--, recordsSent++) {
    const Record& next = ring[tail++];
    if (next.kind != RECORD_FOLLOWING_BYTE) message.add(next.kind);
    message.add(next.value);
    if (next.kind != RECORD_FOLLOWING_BYTE) message.addAll(uint16_t(next.us >> 2));
  }
  message.end();
  return isPresent;
}
