#include "link.h"

#include <avr/io.h>
#include <avr/pgmspace.h>
#include <util/delay.h>

#include "capture.h"

namespace {

struct CrcTable {
  uint32_t entries[256];

  constexpr CrcTable() : entries() {
    for (uint16_t index = 0; index < 256; index++) {
      uint32_t entry = index;
      for (uint8_t bit = 0; bit < 8; bit++) entry = (entry >> 1) ^ (entry & 1 ? 0xEDB88320 : 0);
      entries[index] = entry;
    }
  }
};

constexpr CrcTable CRC_TABLE PROGMEM;
// What the register holds after any message that is followed by its own CRC.
constexpr uint32_t CRC_RESIDUE = 0xDEBB20E3;

inline __attribute__((always_inline)) uint32_t withByte(uint32_t crc, uint8_t byte) {
  return (crc >> 8) ^ pgm_read_dword(&CRC_TABLE.entries[uint8_t(crc) ^ byte]);
}

uint8_t hostByteTail;

}  // namespace

void beginLink() {
  UCSR0A = 0;  // the bootloader leaves double speed on
  UBRR0 = uint8_t(Baud::FIRMATA_57600);
  UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
  UCSR0B = _BV(RXCIE0) | _BV(RXEN0) | _BV(TXEN0);
}

void setBaud(Baud baud) {
  _delay_us(400);  // two bytes may still be on their way out
  UBRR0 = uint8_t(baud);
}

bool hostByteWaiting() { return hostByteTail != hostByteHead; }

uint8_t takeHostByte() { return hostBytes[hostByteTail++]; }

void sendByte(uint8_t byte) {
  loop_until_bit_is_set(UCSR0A, UDRE0);
  UDR0 = byte;
}

Message::Message() {
  sendByte(START_SYSEX);
  sendByte(PROBE_SYSEX);
}

void Message::add(uint8_t byte) {
  crc = withByte(crc, byte);
  const uint16_t bits = uint16_t(byte) * weight | leftOver;
  sendByte(bits & 0x7F);
  leftOver = bits >> 7;
  weight <<= 1;
  if (weight == 0x80) {
    sendByte(leftOver);
    leftOver = 0;
    weight = 1;
  }
}

void Message::end() {
  addAll(~crc);
  if (weight > 1) sendByte(leftOver);
  sendByte(END_SYSEX);
}

uint8_t unpack(uint8_t* bytes, uint8_t length) {
  uint32_t crc = ~0UL;
  uint8_t count = 0;
  uint8_t leftOver = 0;
  uint8_t weight = 1;
  for (uint8_t index = 0; index < length; index++) {
    const uint16_t bits = uint16_t(bytes[index]) * weight | leftOver;
    if (weight == 1) {
      leftOver = bits;
      weight = 0x80;
      continue;
    }
    crc = withByte(crc, bytes[count++] = bits);
    leftOver = bits >> 8;
    weight >>= 1;
  }
  return crc == CRC_RESIDUE && count > sizeof crc ? count - sizeof crc : 0;
}
