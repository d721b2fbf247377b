#include "firmata.h"

#include "boards.h"
#include "link.h"
#include "session.h"

namespace {

constexpr uint8_t REPORT_VERSION = 0xF9;
constexpr uint8_t ANALOG_MAPPING_QUERY = 0x69;
constexpr uint8_t CAPABILITY_QUERY = 0x6B;
constexpr uint8_t REPORT_FIRMWARE = 0x79;
constexpr uint8_t NOTHING = 0x7F;
constexpr uint8_t FIRMWARE_MAJOR = 1;
constexpr uint8_t FIRMWARE_MINOR = 2;

// Holds a waveform of 24 edges, packed.
uint8_t sysex[120];
uint8_t length;
bool inSysex;
bool isWhole;

void sendProtocolVersion() {
  sendByte(REPORT_VERSION);
  sendByte(2);
  sendByte(5);
  allowAnswer();
}

void sendFirmware() {
  sendByte(START_SYSEX);
  sendByte(REPORT_FIRMWARE);
  sendByte(FIRMWARE_MAJOR);
  sendByte(FIRMWARE_MINOR);
  for (const char* letter = "simon-rig-probe-" PROBE_MODEL; *letter; letter++) {
    sendByte(*letter);
    sendByte(0);
  }
  sendByte(END_SYSEX);
}

void sendPinTable(uint8_t query) {
  sendByte(START_SYSEX);
  sendByte(query + 1);
  for (uint8_t channel = 0; channel < FIRST_SENSE_CHANNEL + SENSE_COUNT; channel++) sendByte(NOTHING);
  sendByte(END_SYSEX);
}

void answerSysex(uint32_t nowUs) {
  const uint8_t id = sysex[0];
  allowAnswer();
  if (id == PROBE_SYSEX) return obey(sysex + 1, unpack(sysex + 1, length - 1), nowUs);
  // A damaged command must not pass for a query.
  if (length != 1) return;
  if (id == REPORT_FIRMWARE) sendFirmware();
  if (id == CAPABILITY_QUERY || id == ANALOG_MAPPING_QUERY) sendPinTable(id);
}

void parse(uint8_t byte) {
  if (byte < 0x80) {
    if (length == sizeof sysex) inSysex = false;
    if (inSysex) sysex[length++] = byte;
    return;
  }
  if (byte == REPORT_VERSION) sendProtocolVersion();
  isWhole = byte == END_SYSEX && inSysex && length > 0;
  inSysex = byte == START_SYSEX;
  if (inSysex) length = 0;
}

}  // namespace

void announce() {
  sendProtocolVersion();
  sendFirmware();
}

bool hearHost(uint32_t nowUs, bool isAtLeisure) {
  if (isWhole) {
    if (!isAtLeisure) return false;
    answerSysex(nowUs);
    isWhole = false;
    return true;
  }
  for (uint8_t count = 0; count < BYTES_PER_JOB && !isWhole; count++) {
    const int byte = takeHostByte();
    if (byte < 0) return count > 0;
    parse(byte);
  }
  return true;
}
