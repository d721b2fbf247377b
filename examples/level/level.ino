// A spirit level: a bubble on an OLED follows the board's tilt, and an LED says when it is flat.
#include <LevelKit.h>

const int LED_PIN = 2;
const float FLAT_G = 0.05;

Oled oled;
Accelerometer sensor;

void setup() {
  pinMode(LED_PIN, OUTPUT);
  oled.begin();
  sensor.begin();
}

void loop() {
  float ax = sensor.x();
  float ay = sensor.y();
  digitalWrite(LED_PIN, fabs(ax) < FLAT_G && fabs(ay) < FLAT_G);
  int x = round(64 + 60 * constrain(ax, -1, 1));
  int y = round(32 + 28 * constrain(ay, -1, 1));
  oled.clear();
  oled.fill(x - 2, y - 2, 5, 5);
  oled.show();
}
