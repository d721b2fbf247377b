// The rig's probe for a Nano 33 BLE, a Pico or a Mega. docs/protocol.md says what it speaks.
//
// A pass of loop() does one short job, and none that could hold up a waveform's next edge.

#include "boards.h"
#include "console.h"
#include "firmata.h"
#include "lines.h"
#include "link.h"
#include "pins.h"
#include "records.h"
#include "sensing.h"
#include "session.h"

void setup() {
  beginPins();
  beginLink();
  // A port that the board serves itself would block with no host, and vanishes in a restart anyway.
  if (!NATIVE_USB) announce();
}

// Whatever has work waiting goes first, but the pins are polled now and then all the same.
static void doChore(uint32_t nowUs, bool isAtLeisure) {
  static uint8_t turn;
  tendSensing(nowUs);
  const bool maySend = isAtLeisure && ++turn % 4 != 0;
  if (!maySend || !(tendOutbox(nowUs) || sendReports(nowUs))) pollNextPins();
}

void loop() {
  static uint8_t turn;
  static bool hostIsSending;
  notePass();
  keepUpWithHost();
  const uint32_t nowUs = micros();
  watchHost(nowUs);
  const uint32_t spareUs = playDueEdge(nowUs);
  if (tendRiseTest(nowUs, spareUs) || spareUs < SHORT_JOB_US) return;
  const bool isAtLeisure = spareUs >= LONG_JOB_US;
  // The console gets every other turn. Of the rest, chores get one in two, or one in four.
  turn++;
  if (turn % 2 == 0) tendConsole(nowUs);
  else if (turn % (hostIsSending ? 8 : 4) == 1) doChore(nowUs, isAtLeisure);
  else hostIsSending = hearHost(nowUs, isAtLeisure);
}
