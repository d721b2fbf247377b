// What is particular to Espressif's core, and needs the rest of Arduino.h.
#pragma once

extern HardwareSerial Serial0;

inline uint32_t getCpuFrequencyMhz() { return F_CPU / 1000000; }
#define clockCyclesPerMicrosecond() ((long)getCpuFrequencyMhz())
#define clockCyclesToMicroseconds(cycles) ((cycles) / clockCyclesPerMicrosecond())
#define microsecondsToClockCycles(us) ((us) * clockCyclesPerMicrosecond())

// A port is 32 pins. The host keeps its levels in memory, and would not notice a write there.
#define digitalPinToPort(pin) ((pin) / 32)
#define digitalPinToBitMask(pin) (1UL << (pin) % 32)
#define portInputRegister(port) ((volatile uint32_t *)&__sim::shared.levels[(port) != 0])
#define portOutputRegister(port) (__sim::lack("a port's registers"), (volatile uint32_t *)0)
#define portModeRegister portOutputRegister
