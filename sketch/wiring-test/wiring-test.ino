// Makes every wire of the bench say which one it is, for `simon-rig doctor` to read.
//
// In each frame, each output's pin is HIGH, and each button's pin is LOW, for a time of its own. The
// console gets one line. By eye, the first five LEDs light together and go out in order.
//
// A button pin is only ever pulled up or driven LOW, so pressing a button does no harm.

const int END = -1;

#include "pins.h"

const unsigned long FRAME_MS = 700;
const unsigned long FIRST_PULSE_MS = 70;
const unsigned long PULSE_STEP_MS = 50;
// The pulses of this many pins end whole steps apart, and those of as many again end in between.
const int WHOLE_STEPS = 5;
// Printing takes time, so it waits until every pulse is over.
const unsigned long LINE_AT_MS = 400;

const int OUTPUT_COUNT = sizeof(OUTPUT_PINS) / sizeof(int) - 1;
const int BUTTON_COUNT = sizeof(BUTTON_PINS) / sizeof(int) - 1;

unsigned long frameStart = 0;

void waitUntil(unsigned long msIntoFrame) {
  while (millis() - frameStart < msIntoFrame) delay(1);
}

void beginPulses(int place) {
  if (place < OUTPUT_COUNT) digitalWrite(OUTPUT_PINS[place], HIGH);
  if (place >= BUTTON_COUNT) return;
  // Written on both sides of pinMode: an mbed core drives the level written before it, and an
  // ESP32 core may ignore a write to an input.
  digitalWrite(BUTTON_PINS[place], LOW);
  pinMode(BUTTON_PINS[place], OUTPUT);
  digitalWrite(BUTTON_PINS[place], LOW);
}

void endPulses(int place) {
  if (place < OUTPUT_COUNT) digitalWrite(OUTPUT_PINS[place], LOW);
  if (place < BUTTON_COUNT) pinMode(BUTTON_PINS[place], INPUT_PULLUP);
}

void setup() {
#ifdef CONSOLE
  CONSOLE.begin(CONSOLE_BAUD);
#endif
  for (int place = 0; place < OUTPUT_COUNT; place++) pinMode(OUTPUT_PINS[place], OUTPUT);
  for (int place = 0; place < 2 * WHOLE_STEPS; place++) endPulses(place);
  frameStart = millis();
}

void loop() {
  for (int place = 0; place < 2 * WHOLE_STEPS; place++) beginPulses(place);
  for (int step = 0; step < WHOLE_STEPS; step++) {
    waitUntil(FIRST_PULSE_MS + step * PULSE_STEP_MS);
    endPulses(step);
    waitUntil(FIRST_PULSE_MS + step * PULSE_STEP_MS + PULSE_STEP_MS / 2);
    endPulses(WHOLE_STEPS + step);
  }
#ifdef CONSOLE
  waitUntil(LINE_AT_MS);
  CONSOLE.println("WIRING TEST 1");
#endif
  waitUntil(FRAME_MS);
  frameStart += FRAME_MS;
}
