#include "console.h"

#include "boards.h"
#include "pins.h"
#include "records.h"
#include "sensing.h"

namespace {

constexpr uint32_t SLOWEST_BAUD = 1200, FASTEST_BAUD = 250000;
// From a byte's stop bit until the core can give it out.
constexpr uint16_t HANDOVER_US = 40;

// An edge is a start bit only if the line was at rest for a whole byte before it.
enum class Trap : uint8_t { Paused, Settling, Set };

bool isListening;
uint8_t sensePin;
uint16_t byteUs, stopBitUs;

Trap trap;
uint32_t trapSinceUs;
volatile bool hasFired;
volatile uint32_t firedUs;

uint32_t emptyUs;  // when the UART was last found empty
uint32_t lastByteUs;
uint16_t bytesSinceEmpty;
bool isInLine, isDropping;

void recordByte(uint8_t byte, uint32_t readUs) {
  const bool isStamped = trap == Trap::Set && hasFired;
  trap = Trap::Paused;
  // With that many in a row, the core's buffer may have been full.
  const bool mayHaveLost = ++bytesSinceEmpty >= CONSOLE_BUFFER_BYTES;
  if (mayHaveLost || recordsAreBackedUp()) {
    isDropping = true;
    return;
  }
  if (isDropping) record(RECORD_DROPPED, 1, readUs);
  // A byte inside a line needs no stamp if, for all that polling shows, it came back to back.
  const bool follows = isInLine && !isDropping && int32_t(emptyUs - lastByteUs) < 2 * byteUs;
  // The UART does not tell of a framing error, but a line that is still low does.
  const RecordKind kind = byte == 0 && !isSenseHigh(sensePin) ? RECORD_UNFRAMED_BYTE : RECORD_BYTE;
  if (isStamped) record(kind, byte, lastByteUs = firedUs + stopBitUs);
  else if (follows && byte >= RECORD_KINDS) record(RECORD_FOLLOWING_BYTE, byte, lastByteUs += byteUs);
  else {
    recordBetween(kind, byte, emptyUs - HANDOVER_US, readUs);
    lastByteUs = readUs - (readUs - emptyUs) / 2;
  }
  isInLine = byte != '\n';
  isDropping = false;
}

void tendTrap(uint32_t nowUs) {
  const int32_t longestByteUs = byteUs + HANDOVER_US + STAMP_ERROR_US;
  if (trap == Trap::Paused) {
    hasFired = false;
    resumeEdges(sensePin);
    trap = Trap::Settling;
    trapSinceUs = micros();
  } else if (trap == Trap::Settling) {
    if (int32_t(nowUs - trapSinceUs) < byteUs + HANDOVER_US) return;
    const bool isAtRest = isSenseHigh(sensePin);
    if (hasFired) trap = Trap::Paused;
    else if (isAtRest) trap = Trap::Set;
  } else if (hasFired && int32_t(nowUs - firedUs) > longestByteUs) {
    // No byte came. Some UARTs make none of a line that stays low.
    if (!isSenseHigh(sensePin)) record(RECORD_UNFRAMED_BYTE, 0, firedUs + stopBitUs);
    trap = Trap::Paused;
  }
}

}  // namespace

void onConsoleEdge() {
  if (hasFired) return;
  firedUs = micros() - HANDLER_LAG_US;
  hasFired = true;
}

void listenTo(uint8_t mask, uint32_t baud) {
  const uint8_t pins = mask & ((1 << SENSE_COUNT) - 1);
  isListening = pins != 0 && baud >= SLOWEST_BAUD && baud <= FASTEST_BAUD;
  if (!isListening) return lendPin(0);
  sensePin = __builtin_ctz(pins);
  lendPin(1 << sensePin);
  byteUs = 10000000 / baud;
  stopBitUs = 9500000 / baud;
  CONSOLE_UART.begin(baud);
  for (uint16_t count = 0; count <= CONSOLE_BUFFER_BYTES && CONSOLE_UART.read() >= 0;) count++;
  emptyUs = micros();
  trap = Trap::Paused;
  isInLine = isDropping = false;
}

void tendConsole(uint32_t nowUs) {
  if (!isListening) return;
  uint8_t bytes[BYTES_PER_JOB];
  uint8_t count = 0;
  for (int byte; count < BYTES_PER_JOB && (byte = CONSOLE_UART.read()) >= 0;) bytes[count++] = byte;
  const uint32_t readUs = count > 0 ? micros() : nowUs;
  for (uint8_t at = 0; at < count; at++) recordByte(bytes[at], readUs);
  if (count == BYTES_PER_JOB) return;
  emptyUs = nowUs;
  bytesSinceEmpty = 0;
  if (count > 0) return;
  if (isDropping && !recordsAreBackedUp()) {
    record(RECORD_DROPPED, 1, nowUs);
    isDropping = isInLine = false;
  }
  tendTrap(nowUs);
}
