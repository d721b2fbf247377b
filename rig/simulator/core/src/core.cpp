// The core is one translation unit, because each run of the compiler has a fixed cost.
#include <Arduino.h>

#include "host.h"

// Each of these may use what is static in those above it.
#include "heap.cpp"
#include "interrupts.cpp"
#include "analog.cpp"
#include "buses.cpp"
#ifdef ARDUINO_ARCH_ESP32
#include "ledc.cpp"
#endif
#include "numbers.cpp"
#include "ports.cpp"
#include "stream.cpp"
#include "string.cpp"
#include "wiring.cpp"
#include "main.cpp"

#ifdef ARDUINO_ARCH_MBED
#include "chip-pins.cpp"
#endif
