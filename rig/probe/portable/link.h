// The link to the host. A board with USB of its own waits without limit in a write that the host
// does not take, and might hold a line low meanwhile. So bytes wait here, and leave only in answer
// to the host, fewer at a time than its system will take for a program that has frozen.
#pragma once

#include <stdint.h>

constexpr uint8_t START_SYSEX = 0xF0;
constexpr uint8_t END_SYSEX = 0xF7;
constexpr uint8_t PROBE_SYSEX = 0x0B;
constexpr uint8_t BOUNDS_SYSEX = 0x0C;
constexpr uint32_t FIRMATA_BAUD = 57600;
constexpr uint32_t SESSION_BAUD = 500000;

void beginLink();
// Where the rate counts, what waits is sent at the old one first.
void setLinkBaud(uint32_t baud);

// A Mega's core holds only 1.3 ms of the host's bytes, so a long job calls this as it goes.
void keepUpWithHost();
// Negative if none waits.
int takeHostByte();

// A byte for which there is no room is dropped, and its message then fails its checksum.
void sendByte(uint8_t byte);
// The host has just been heard.
void allowAnswer();
// Returns whether it wrote.
bool tendOutbox(uint32_t nowUs);
bool outboxIsBackedUp();
void emptyOutbox();

// Sends bytes seven bits at a time, with their CRC-32 after them.
class Message {
 public:
  explicit Message(uint8_t id);
  void add(uint8_t byte);
  void end();

  template <typename Value>
  void addAll(Value value) {
    for (uint8_t count = 0; count < sizeof value; count++, value >>= 8) add(value);
  }

 private:
  uint32_t crc = UINT32_MAX;
  uint16_t bits = 0;
  uint8_t bitCount = 0;
};

// Undoes that in place. Returns the length without the CRC, or 0 if the message is damaged.
uint8_t unpack(uint8_t* bytes, uint8_t length);
