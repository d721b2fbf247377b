// The only code that touches a pin. It has no way to drive one high or to turn on a pull resistor.
// Lines and sense pins go by their places in LINE_PINS and SENSE_PINS.
#pragma once

#include <stdint.h>

void beginPins();

void pullLine(uint8_t line, bool low);
bool isLineHigh(uint8_t line);

// These three may be called in a handler. Every sense pin starts out paused.
bool isSenseHigh(uint8_t sense);
void pauseEdges(uint8_t sense);
void resumeEdges(uint8_t sense);

// No handler runs between these two.
void holdHandlers();
void freeHandlers();

// Called in an interrupt for each edge of a pin that is not paused, and sometimes for an old one.
void onEdge(uint8_t sense);
