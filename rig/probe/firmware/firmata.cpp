#include "firmata.h"

#include <avr/pgmspace.h>

#include "lines.h"
#include "link.h"
#include "session.h"

namespace {

constexpr uint8_t REPORT_VERSION = 0xF9;
constexpr uint8_t ANALOG_MAPPING_QUERY = 0x69;
constexpr uint8_t CAPABILITY_QUERY = 0x6B;
constexpr uint8_t REPORT_FIRMWARE = 0x79;
constexpr uint8_t NONE = 0x7F;

const char NAME[] PROGMEM = FIRMWARE_NAME;

// Holds a waveform of 24 edges, packed.
uint8_t sysex[120];
uint8_t length;
bool inSysex;

void sendProtocolVersion() {
  sendByte(REPORT_VERSION);
  sendByte(2);
  sendByte(5);
}

void sendFirmware() {
  sendByte(START_SYSEX);
  sendByte(REPORT_FIRMWARE);
  sendByte(FIRMWARE_MAJOR);
  sendByte(FIRMWARE_MINOR);
  for (uint8_t index = 0; index < sizeof NAME - 1; index++) {
    sendByte(pgm_read_byte(&NAME[index]));
    sendByte(0);
  }
  sendByte(END_SYSEX);
}

void sendPinTable(uint8_t query) {
  sendByte(START_SYSEX);
  sendByte(query + 1);
  for (uint8_t pin = 0; pin < PIN_COUNT; pin++) {
    const bool hasChannel = query == ANALOG_MAPPING_QUERY && pin >= FIRST_ANALOG_PIN;
    sendByte(hasChannel ? pin - FIRST_ANALOG_PIN : NONE);
  }
  sendByte(END_SYSEX);
}

void answerSysex() {
  const uint8_t id = sysex[0];
  if (id == PROBE_SYSEX) return obey(sysex + 1, unpack(sysex + 1, length - 1));
  // A damaged command must not pass for a query.
  if (length != 1) return;
  if (id == REPORT_FIRMWARE) sendFirmware();
  if (id == CAPABILITY_QUERY || id == ANALOG_MAPPING_QUERY) sendPinTable(id);
}

}  // namespace

void announce() {
  sendProtocolVersion();
  sendFirmware();
}

void parseFirmata(uint8_t byte) {
  if (byte < 0x80) {
    if (length == sizeof sysex) inSysex = false;
    if (inSysex) sysex[length++] = byte;
    return;
  }
  if (byte == END_SYSEX && inSysex && length > 0) answerSysex();
  if (byte == REPORT_VERSION) sendProtocolVersion();
  inSysex = byte == START_SYSEX;
  length = 0;
}
