// A host's hold on the probe, from its START to its STOP or its silence.
#pragma once

#include <stdint.h>

// Takes a command whose checksum was right.
void obey(const uint8_t* command, uint8_t length, uint32_t nowUs);

// Lets go of every line once the host is silent.
void watchHost(uint32_t nowUs);

// Returns whether it had one to send.
bool sendReports(uint32_t nowUs);
