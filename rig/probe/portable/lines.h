// The open-drain lines, by the protocol's channels. A channel that is no line is ignored.
#pragma once

#include <stdint.h>

void holdLine(uint8_t channel, bool low);

// Takes `count` little-endian times in ticks: low, released, low, released... It takes them whole,
// or not at all if they are late or there is no room.
void scheduleWaveform(uint8_t channel, const uint8_t* ticks, uint8_t count, uint32_t nowUs);

// Returns how long there is until the next edge, or 0 if it has just played one.
uint32_t playDueEdge(uint32_t nowUs);

void testRise(uint8_t channel);
// Returns whether a test is under way. No other job may then run: a late reading would let a slow
// rise pass for a quick one.
bool tendRiseTest(uint32_t nowUs, uint32_t spareUs);

// Forgets every waveform too.
void releaseLines();
bool holdsLines();
