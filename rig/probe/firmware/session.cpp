#include "session.h"

#include "capture.h"
#include "clock.h"
#include "lines.h"
#include "link.h"
#include "report.h"
#include "sensing.h"

namespace {

constexpr uint8_t BEATS_PER_SECOND = 125;
constexpr uint16_t RELEASE_AFTER_BEATS = BEATS_PER_SECOND;
// A host that is only busy gets longer than its lines do. The next host needs Firmata's baud rate.
constexpr uint16_t END_AFTER_BEATS = 6 * BEATS_PER_SECOND;

enum Operation : uint8_t { START, STOP, PING, WATCH, LISTEN, PLAY, HOLD, RELEASE, TEST_RISE };

bool active;
uint8_t lastCommand;
uint16_t silentBeats;

void letGo() {
  releaseLines();
  listenTo(0, {});
  watchPins(0);
}

void start() {
  letGo();
  recordTail = recordHead;
  setBaud(Baud::SESSION_500000);
  active = true;
  beatDue = true;
}

void stop() {
  letGo();
  sendReport(lastCommand);
  setBaud(Baud::FIRMATA_57600);
  active = false;
}

void perform(uint8_t operation, const uint8_t* arguments, uint8_t length) {
  if (operation == RELEASE) releaseLines();
  if (length == 0) return;
  const uint8_t pin = arguments[0];
  const uint8_t* rest = arguments + 1;
  if (operation == WATCH) watchPins(pin);
  if (operation == TEST_RISE) testRise(pin);
  if (operation == HOLD && length == 2) holdLine(pin, rest[0]);
  if (operation == LISTEN && length == 4) listenTo(pin, {rest[0], rest[1], rest[2]});
  if (operation == PLAY) {
    scheduleWaveform(pin, reinterpret_cast<const uint32_t*>(rest), (length - 1) / sizeof(uint32_t));
  }
}

}  // namespace

void obey(const uint8_t* command, uint8_t length) {
  if (length < 2) return;
  const uint8_t number = command[0];
  const uint8_t operation = command[1];
  silentBeats = 0;
  if (operation == START) return start();
  // Commands run once each and in order. The host sends again whatever a report does not confirm.
  if (!active || number != uint8_t(lastCommand + 1)) return;
  lastCommand = number;
  if (operation == STOP) return stop();
  perform(operation, command + 2, length - 2);
  sendReport(lastCommand);
}

void tendSession() {
  const bool beat = beatDue;
  if (beat) beatDue = false;
  if (!active) return;
  pollMutedPins();
  if (beat) {
    renewEdgeBudget();
    armEdges();
    if (++silentBeats == RELEASE_AFTER_BEATS) releaseLines();
    if (silentBeats == END_AFTER_BEATS) return stop();
  }
  if (beat || recordsPilingUp()) sendReport(lastCommand);
}
