// The open-drain outputs. Nothing ever sets a PORT bit, so a pin is either low or floating.
#pragma once

#include <stdint.h>

constexpr uint8_t PIN_COUNT = 20;
constexpr uint8_t FIRST_ANALOG_PIN = 14;

void beginLines();

// Each of these ignores a pin that the probe must leave alone.
void holdLine(uint8_t pin, bool low);
void testRise(uint8_t pin);

// Takes low, released, low, released... whole, or not at all if it is late or there is no room.
void scheduleWaveform(uint8_t pin, const uint32_t* edgeTicks, uint8_t count);

// Hands the edges that are nearly due to the timer.
void armEdges();

// Forgets every waveform too.
void releaseLines();
