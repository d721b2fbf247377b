#include "report.h"

#include "capture.h"
#include "clock.h"
#include "link.h"
#include "sensing.h"

namespace {

constexpr uint8_t PILE = 48;
// Past this the console outruns the link, and its bytes make way for the edges.
constexpr uint8_t BACKLOG = 128;
// Bytes back to back at 115200 baud are 21.7 ticks apart.
constexpr uint8_t BACK_TO_BACK_TICKS = 23;

struct Header {
  uint32_t ticks;
  uint8_t lastCommand;
  uint16_t recordsBefore;  // tells the host whether a report that it missed held any
  uint8_t portD, portB, portC;
  AnalogReading analog;
  bool holdsLines;
};

uint16_t recordsSent;

void addRecord(Message& message, uint8_t kind, uint8_t value, uint16_t stamp) {
  message.add(kind);
  message.add(value);
  message.addAll(stamp);
}

void addRecords(Message& message, uint8_t end) {
  const bool dropText = uint8_t(end - recordTail) > BACKLOG;
  uint8_t dropped = 0;
  bool inLine = false;
  uint16_t lastStamp = 0;
  for (uint8_t index = recordTail; index != end; recordTail = ++index) {
    pollMutedPins();
    const uint8_t kind = records.kind[index];
    const uint8_t value = records.value[index];
    const uint16_t stamp = records.ticksHigh[index] << 8 | records.ticksLow[index];
    if (dropText && kind <= RECORD_UNFRAMED_BYTE) {
      dropped++;
      continue;
    }
    // A byte that goes on with a line, and cannot be taken for a kind, needs no kind or stamp.
    const bool follows = inLine && uint16_t(stamp - lastStamp) <= BACK_TO_BACK_TICKS;
    if (kind == RECORD_BYTE && follows && value >= RECORD_KINDS) message.add(value);
    else addRecord(message, kind, value, stamp);
    inLine = kind == RECORD_BYTE && value != '\n';
    lastStamp = stamp;
    recordsSent++;
  }
  if (dropped > 0) {
    addRecord(message, RECORD_DROPPED, dropped, lastStamp);
    recordsSent++;
  }
}

}  // namespace

bool recordsPilingUp() { return uint8_t(recordHead - recordTail) >= PILE; }

void sendReport(uint8_t lastCommand) {
  // The clock is read first, so every record stamped before it is in this report.
  const uint32_t now = ticks();
  const uint8_t end = recordHead;
  if (recordsOverflowed) {
    recordsOverflowed = false;
    recordsSent++;  // to the host, the same as a report that went missing
  }
  const Header header = {
      now, lastCommand, recordsSent, PIND, PINB, PINC, takeAnalogReading(), DDRB || DDRC || DDRD,
  };
  Message message;
  message.addAll(header);
  addRecords(message, end);
  message.end();
}
