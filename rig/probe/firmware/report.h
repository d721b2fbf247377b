// The one message that the probe sends in a session: its state, and every record since the last.
#pragma once

#include <stdint.h>

// True when so many records wait that they should not wait for the next beat.
bool recordsPilingUp();

void sendReport(uint8_t lastCommand);
