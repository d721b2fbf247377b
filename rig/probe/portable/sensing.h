// The sense pins' edges, and every pin's level. Masks have a bit for each of SENSE_PINS.
#pragma once

#include <stdint.h>

// The main loop has had a turn, so handlers are not holding up everything else.
void notePass();

void watchPins(uint8_t mask);

// Leaves a pin to the console, or none. Its first edge after each resumeEdges() pauses it.
void lendPin(uint8_t mask);

// A pin that changes too fast is muted, and counts as high while it is ever high within a window.
// So an LED that a sketch rewrites on every pass of loop() reads as lit. Once dark, it is stamped
// again.
void tendSensing(uint32_t nowUs);

// The pins that nothing stamps are read in turn.
void pollNextPins();
// One bit for each line, by its channel.
uint16_t lineLevels();
uint8_t senseLevels();
