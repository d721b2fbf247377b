// The UART to the host, and the checksummed messages that travel in Firmata's user sysex.
#pragma once

#include <stdint.h>

constexpr uint8_t START_SYSEX = 0xF0;
constexpr uint8_t END_SYSEX = 0xF7;
constexpr uint8_t PROBE_SYSEX = 0x0B;

// UBRR0 at normal speed, at which the receiver forgives most. The first gives 58,824 baud, which is
// what a genuine Uno's USB chip makes of 57600, and 2.1 % above what other chips do.
enum class Baud : uint8_t { FIRMATA_57600 = 16, SESSION_500000 = 1 };

void beginLink();
void setBaud(Baud baud);

bool hostByteWaiting();
uint8_t takeHostByte();
void sendByte(uint8_t byte);

// Sends bytes seven bits at a time, with their CRC-32 after them.
class Message {
 public:
  Message();
  void add(uint8_t byte);
  void end();

  template <typename Value>
  void addAll(const Value& value) {
    const uint8_t* bytes = reinterpret_cast<const uint8_t*>(&value);
    for (uint8_t index = 0; index < sizeof value; index++) add(bytes[index]);
  }

 private:
  uint32_t crc = ~0UL;
  uint8_t leftOver = 0;
  uint8_t weight = 1;  // 2 to the power of the number of bits left over
};

// Undoes that in place. Returns the length without the CRC, or 0 if the message is damaged.
uint8_t unpack(uint8_t* bytes, uint8_t length);
