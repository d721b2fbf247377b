#include "session.h"

#include "boards.h"
#include "console.h"
#include "lines.h"
#include "link.h"
#include "records.h"
#include "sensing.h"

namespace {

constexpr uint32_t RELEASE_AFTER_US = 1000000;
// A host that is only busy gets longer than its lines do. The next host needs Firmata's baud rate.
constexpr uint32_t END_AFTER_US = 6000000;

enum class Operation : uint8_t { Start, Stop, Ping, Watch, Listen, Play, Hold, Release, TestRise };

bool isActive;
bool hasReleased;
bool owesAnswer;
uint8_t lastCommand;
uint32_t heardUs;

void letGo() {
  releaseLines();
  listenTo(0, 0);
  watchPins(0);
}

void sendBounds() {
  Message message(BOUNDS_SYSEX);
  message.addAll(STAMP_ERROR_US);
  message.addAll(PLAYED_ERROR_US);
  message.addAll(WAVEFORM_ERROR_US);
  message.addAll(CLOCK_ERROR_PPM);
  message.end();
}

void startSession(uint32_t nowUs) {
  letGo();
  forgetRecords(nowUs);
  emptyOutbox();
  setLinkBaud(SESSION_BAUD);
  isActive = true;
}

void stopSession() {
  letGo();
  while (!report(micros(), lastCommand)) continue;
  setLinkBaud(FIRMATA_BAUD);
  isActive = false;
}

void perform(Operation operation, const uint8_t* arguments, uint8_t length, uint32_t nowUs) {
  if (operation == Operation::Stop) stopSession();
  if (operation == Operation::Release) releaseLines();
  if (length == 0) return;
  const uint8_t first = arguments[0];
  const uint8_t* rest = arguments + 1;
  if (operation == Operation::Watch) watchPins(first);
  if (operation == Operation::TestRise) testRise(first);
  if (operation == Operation::Hold && length == 2) holdLine(first, rest[0]);
  if (operation == Operation::Play) scheduleWaveform(first, rest, (length - 1) / 4, nowUs);
  if (operation == Operation::Listen && length == 4) {
    listenTo(first, rest[0] | uint32_t(rest[1]) << 8 | uint32_t(rest[2]) << 16);
  }
}

}  // namespace

void obey(const uint8_t* command, uint8_t length, uint32_t nowUs) {
  if (length < 2) return;
  const uint8_t number = command[0];
  const Operation operation = Operation(command[1]);
  heardUs = nowUs;
  hasReleased = false;
  // A command that is sent again is answered again, since it may be the report that was lost.
  owesAnswer = true;
  if (operation == Operation::Start) {
    startSession(nowUs);
    return sendBounds();
  }
  // Commands run once each and in order. The host sends again whatever a report does not confirm.
  if (!isActive || number != uint8_t(lastCommand + 1)) return;
  lastCommand = number;
  perform(operation, command + 2, length - 2, nowUs);
}

void watchHost(uint32_t nowUs) {
  if (!isActive) return;
  if (nowUs - heardUs >= END_AFTER_US) return stopSession();
  if (nowUs - heardUs < RELEASE_AFTER_US || hasReleased) return;
  releaseLines();
  hasReleased = true;
}

bool sendReports(uint32_t nowUs) {
  if (!isActive || !(recordsAreDue(nowUs) || owesAnswer)) return false;
  if (report(nowUs, lastCommand)) owesAnswer = false;
  return true;
}
