// Enough of Firmata for any client to connect. Its pin commands carry no checksum and could drive a
// line high, so they are ignored, and the capability report offers no modes.
#pragma once

#include <stdint.h>

void announce();

// Reads a few bytes, or answers a whole message if there is the leisure. Returns whether more may
// be waiting.
bool hearHost(uint32_t nowUs, bool isAtLeisure);
