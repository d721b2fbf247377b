// Makes every wire of the bench say which one it is, for `simon-rig doctor` to read.
//
// In each frame, colour k's LED pin is HIGH and its button pin is LOW for a time that grows with
// k. The console gets one line. By eye, the LEDs light together and go out in colour order.
//
// A button pin is only ever pulled up or driven LOW, so pressing a button does no harm.

#include "pins.h"

const unsigned long FRAME_MS = 700;
const unsigned long FIRST_PULSE_MS = 70;
const unsigned long PULSE_STEP_MS = 50;
// Printing takes time, so it waits until every pulse is over.
const unsigned long LINE_AT_MS = 400;

const int COLOUR_COUNT = sizeof(LED_PINS) / sizeof(LED_PINS[0]);

unsigned long frameStart = 0;

void waitUntil(unsigned long msIntoFrame) {
  while (millis() - frameStart < msIntoFrame) delay(1);
}

void beginPulse(int colour) {
  digitalWrite(LED_PINS[colour], HIGH);
  // Written on both sides of pinMode: an mbed core drives the level written before it, and an
  // ESP32 core may ignore a write to an input.
  digitalWrite(BUTTON_PINS[colour], LOW);
  pinMode(BUTTON_PINS[colour], OUTPUT);
  digitalWrite(BUTTON_PINS[colour], LOW);
}

void endPulse(int colour) {
  digitalWrite(LED_PINS[colour], LOW);
  pinMode(BUTTON_PINS[colour], INPUT_PULLUP);
}

void setup() {
  CONSOLE.begin(CONSOLE_BAUD);
  for (int colour = 0; colour < COLOUR_COUNT; colour++) {
    pinMode(LED_PINS[colour], OUTPUT);
    endPulse(colour);
  }
  frameStart = millis();
}

void loop() {
  for (int colour = 0; colour < COLOUR_COUNT; colour++) beginPulse(colour);
  for (int colour = 0; colour < COLOUR_COUNT; colour++) {
    waitUntil(FIRST_PULSE_MS + colour * PULSE_STEP_MS);
    endPulse(colour);
  }
  waitUntil(LINE_AT_MS);
  CONSOLE.println("WIRING TEST 1");
  waitUntil(FRAME_MS);
  frameStart += FRAME_MS;
}
