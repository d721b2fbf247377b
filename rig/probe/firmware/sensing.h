// Port C: the LEDs, the console and the ADC.
#pragma once

#include <stdint.h>

// How Timer2 paces the console's bits. The host works it out from the baud rate.
struct BitTiming {
  uint8_t prescaler;
  uint8_t top;
  uint8_t firstCount;
};

struct AnalogReading {
  uint8_t channel;
  uint8_t value;  // 256ths of Vcc
};

void beginSensing();

// Both take masks of port C.
void watchPins(uint8_t pins);
void listenTo(uint8_t pin, const BitTiming& timing);

void renewEdgeBudget();

// A muted pin is polled, and counts as high while it is ever high within half a millisecond. So an
// LED that a sketch rewrites on every pass of loop() reads as lit. Once dark, it is stamped again.
bool anyPinMuted();
void pollMutedPins();

// The conversion that the last call started, on each channel in turn.
AnalogReading takeAnalogReading();
