// Enough of Firmata for any client to connect. Its pin commands carry no checksum and could drive a
// line high, so they are ignored, and the capability report offers no modes.
#pragma once

#include <stdint.h>

void announce();
void parseFirmata(uint8_t byte);
