// What has happened and is yet to be reported, and the reports that carry it.
#pragma once

#include <stdint.h>

enum RecordKind : uint8_t {
  RECORD_BYTE,
  RECORD_UNFRAMED_BYTE,
  RECORD_LEVELS,
  RECORD_POLLED_LEVELS,
  RECORD_MUTED,
  RECORD_LINE,
  RECORD_RISE,
  RECORD_DROPPED,
  RECORD_EARLIEST,
  RECORD_KINDS,
  // Sent as its value alone.
  RECORD_FOLLOWING_BYTE,
};

constexpr uint8_t RECORD_FLAG = 0x80;

// For handlers, or with interrupts off.
void recordLevels(uint8_t levels, uint32_t us);

// For the main loop.
void record(RecordKind kind, uint8_t value, uint32_t us);
void recordBetween(RecordKind kind, uint8_t value, uint32_t earliestUs, uint32_t latestUs);

// Whether console bytes should make way for edges.
bool recordsAreBackedUp();
// Whether the records should not wait for the host to ask.
bool recordsAreDue(uint32_t nowUs);
void forgetRecords(uint32_t nowUs);

// Puts the oldest records in the outbox. Only a report that leaves none behind is of the present,
// and so only that one confirms the command. Returns whether this one did.
bool report(uint32_t nowUs, uint8_t lastCommand);
