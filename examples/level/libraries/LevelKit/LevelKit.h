// An SSD1306 of 128 by 64 pixels, and the accelerometer of the Nano 33 BLE's LSM9DS1.
#pragma once

#include <Wire.h>

class Oled {
 public:
  explicit Oled(uint8_t address = 0x3c) : address(address) {}

  void begin() {
    Wire.begin();
    Wire.setClock(400000);
    // The charge pump; bytes that run along each row; the right way up; on.
    const uint8_t setUp[] = {0x8d, 0x14, 0x20, 0x00, 0xa1, 0xc8, 0xaf};
    send(0x00, setUp, sizeof setUp);
  }

  void clear() { memset(pixels, 0, sizeof pixels); }

  void fill(int left, int top, int width, int height) {
    for (int y = max(top, 0); y < min(top + height, 64); y++) {
      for (int x = max(left, 0); x < min(left + width, 128); x++) pixels[y / 8 * 128 + x] |= 1 << y % 8;
    }
  }

  // It takes 25 ms.
  void show() {
    for (unsigned at = 0; at < sizeof pixels; at += 64) send(0x40, pixels + at, 64);
  }

 private:
  uint8_t address, pixels[1024] = {};

  void send(uint8_t control, const uint8_t *bytes, size_t count) {
    Wire.beginTransmission(address);
    Wire.write(control);
    Wire.write(bytes, count);
    Wire.endTransmission();
  }
};

class Accelerometer {
 public:
  // 119 samples a second, of up to 2 g.
  void begin() {
    Wire1.begin();
    Wire1.beginTransmission(0x6b);
    Wire1.write(0x20);
    Wire1.write(0x60);
    Wire1.endTransmission();
  }

  // In g.
  float x() { return read(0x28); }
  float y() { return read(0x2a); }

 private:
  float read(uint8_t lowByte) {
    Wire1.beginTransmission(0x6b);
    Wire1.write(lowByte);
    Wire1.endTransmission(false);
    Wire1.requestFrom(0x6b, 2);
    int low = Wire1.read();
    return int16_t(Wire1.read() << 8 | low) / 16384.0;
  }
};
