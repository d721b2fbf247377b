// A host's hold on the probe, from its START to its STOP or its silence.
#pragma once

#include <stdint.h>

// Takes a command whose checksum was right.
void obey(const uint8_t* command, uint8_t length);

// Does whatever is due: reports, waveforms, and giving up on a silent host.
void tendSession();
