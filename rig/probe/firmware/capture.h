// The interrupt handlers of capture.S, as C++ sees them.
#pragma once

#include <stdint.h>

#include "records.h"

// One page for each field, so that a record's index is the low byte of its addresses.
struct RecordRing {
  uint8_t kind[256];
  uint8_t value[256];
  uint8_t ticksLow[256];
  uint8_t ticksHigh[256];
};

extern "C" {
extern volatile RecordRing records;
extern volatile uint8_t hostBytes[256];

// These are CPU registers, which the AVR also maps into its data space.
extern volatile uint8_t recordHead;
extern volatile uint8_t recordTail;
extern volatile uint8_t recordsOverflowed;
extern volatile uint8_t hostByteHead;
extern volatile uint8_t sensedLevels;  // port C as last recorded
extern volatile uint8_t stampedPins;   // the pins of port C whose edges interrupt
extern volatile uint8_t consolePin;    // a mask of port C, or 0
extern volatile uint8_t edgeBudget;    // the edge that takes this to 0 mutes its pin

void record(uint8_t kind, uint8_t value);

// Adds pins to `stampedPins`, and records at once any that differ from `sensedLevels`.
void stampPins(uint8_t pins);
}
