// A character LCD of two rows, behind the usual PCF8574 on I2C.
#pragma once

#include <Wire.h>

class TextLcd {
 public:
  explicit TextLcd(uint8_t address) : address(address) {}

  void begin() {
    Wire.begin();
    delay(50);
    // Three of these bring it to eight bits from any state, and the fourth to four.
    const uint8_t nibbles[] = {3, 3, 3, 2};
    for (uint8_t nibble : nibbles) {
      strobe(nibble << 4);
      delay(6);
    }
    const uint8_t instructions[] = {0x28, 0x0c, 0x06, 0x01};
    for (uint8_t instruction : instructions) send(instruction, 0);
    delay(3);
  }

  // Writes the whole row, so that nothing old is left in it.
  void show(int row, const String &text) {
    send(0x80 + 0x40 * row, 0);
    for (unsigned at = 0; at < 16; at++) send(at < text.length() ? text[at] : ' ', RS);
  }

 private:
  enum { RS = 1, ENABLE = 4, BACKLIGHT = 8 };
  uint8_t address;

  void send(uint8_t value, uint8_t mode) {
    strobe((value & 0xf0) | mode);
    strobe(value << 4 | mode);
  }

  void strobe(uint8_t pins) {
    Wire.beginTransmission(address);
    const int enables[] = {0, 1, 0};
    for (int enable : enables) Wire.write(uint8_t(pins | BACKLIGHT | enable * ENABLE));
    Wire.endTransmission();
  }
};
