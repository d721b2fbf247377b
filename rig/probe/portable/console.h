// The board's console, on a hardware UART. No core says when a byte came, so the same wire also goes
// to a sense pin, whose interrupt stamps the first byte after each pause.
#pragma once

#include <stdint.h>

// `mask` names that sense pin, or none to stop.
void listenTo(uint8_t mask, uint32_t baud);
void tendConsole(uint32_t nowUs);

// Called in an interrupt.
void onConsoleEdge();
