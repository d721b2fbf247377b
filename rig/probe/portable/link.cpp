#include "link.h"

#include "boards.h"

namespace {

constexpr uint16_t ANSWER_BYTES = 1024;
// One short of a full packet, which the host would hold while it waits for more.
constexpr uint8_t PACKET_BYTES = 63;
// By the next USB frame the host has taken the last packet, so a write does not wait.
constexpr uint16_t FRAME_US = 1000;
// What the register holds after any message that is followed by its own CRC.
constexpr uint32_t CRC_RESIDUE = 0xDEBB20E3;

uint32_t crcTable[256];
uint8_t outbox[OUTBOX_BYTES];
uint16_t head, tail;
uint8_t inbox[256];
uint8_t inboxHead, inboxTail;
uint16_t allowance;
uint32_t wroteUs;

uint16_t waiting() { return head - tail; }
uint16_t lesser(uint16_t one, uint16_t other) { return one < other ? one : other; }
uint32_t withByte(uint32_t crc, uint8_t byte) { return (crc >> 8) ^ crcTable[uint8_t(crc) ^ byte]; }

void writeSome(uint16_t most) {
  const uint16_t at = tail % OUTBOX_BYTES;
  const uint16_t count = lesser(lesser(most, waiting()), OUTBOX_BYTES - at);
  if (count > 0) Serial.write(outbox + at, count);
  tail += count;
  allowance -= lesser(count, allowance);
}

}  // namespace

void beginLink() {
  for (uint16_t byte = 0; byte < 256; byte++) {
    uint32_t entry = byte;
    for (uint8_t step = 0; step < 8; step++) entry = (entry >> 1) ^ (entry & 1 ? 0xEDB88320 : 0);
    crcTable[byte] = entry;
  }
  Serial.begin(FIRMATA_BAUD);
}

void setLinkBaud(uint32_t baud) {
  if (NATIVE_USB) return;
  while (waiting() > 0) writeSome(PACKET_BYTES);
  Serial.flush();
  Serial.begin(baud);
}

void keepUpWithHost() {
  if (NATIVE_USB) return;
  for (int byte; (byte = Serial.read()) >= 0;) inbox[inboxHead++] = byte;
}

int takeHostByte() {
  if (NATIVE_USB) return Serial.read();
  return inboxTail == inboxHead ? -1 : inbox[inboxTail++];
}

void sendByte(uint8_t byte) {
  if (waiting() < OUTBOX_BYTES) outbox[head++ % OUTBOX_BYTES] = byte;
}

void allowAnswer() { allowance = ANSWER_BYTES; }

bool tendOutbox(uint32_t nowUs) {
  if (waiting() == 0) return false;
  if (NATIVE_USB) {
    if (allowance == 0 || nowUs - wroteUs < FRAME_US) return false;
    wroteUs = nowUs;
    writeSome(lesser(allowance, PACKET_BYTES));
  } else {
    if (Serial.availableForWrite() < 2 * BYTES_PER_JOB) return false;
    writeSome(2 * BYTES_PER_JOB);
  }
  return true;
}

bool outboxIsBackedUp() { return waiting() > OUTBOX_BYTES / 2; }

void emptyOutbox() { tail = head; }

Message::Message(uint8_t id) {
  sendByte(START_SYSEX);
  sendByte(id);
}

void Message::add(uint8_t byte) {
  if (bitCount == 0) keepUpWithHost();
  crc = withByte(crc, byte);
  bits |= uint16_t(byte) << bitCount;
  for (bitCount += 8; bitCount >= 7; bitCount -= 7, bits >>= 7) sendByte(bits & 0x7F);
}

void Message::end() {
  addAll(uint32_t(~crc));
  if (bitCount > 0) sendByte(bits);
  sendByte(END_SYSEX);
}

uint8_t unpack(uint8_t* bytes, uint8_t length) {
  uint32_t crc = UINT32_MAX;
  uint16_t bits = 0;
  uint8_t bitCount = 0;
  uint8_t count = 0;
  for (uint8_t at = 0; at < length; at++) {
    if (at % 16 == 0) keepUpWithHost();
    bits |= uint16_t(bytes[at]) << bitCount;
    if ((bitCount += 7) < 8) continue;
    crc = withByte(crc, bytes[count++] = bits);
    bits >>= 8;
    bitCount -= 8;
  }
  return crc == CRC_RESIDUE && count > sizeof crc ? count - sizeof crc : 0;
}
