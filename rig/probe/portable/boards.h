// What differs between the boards. The pins are those of rig/probe/models/, in the same order.
//
// No time here was measured on a board. `simon-rig doctor --self-test` does that.
#pragma once

#include <Arduino.h>

#if defined(ARDUINO_ARDUINO_NANO33BLE)

#define PROBE_MODEL "nano33ble"
#define CONSOLE_UART Serial1
constexpr uint8_t LINE_PINS[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
constexpr uint8_t SENSE_PINS[] = {14, 15, 16, 17, 20, 21};
constexpr bool NATIVE_USB = true;
constexpr uint16_t CONSOLE_BUFFER_BYTES = 255;
constexpr uint16_t OUTBOX_BYTES = 8192;
constexpr uint8_t BYTES_PER_JOB = 4;
constexpr uint8_t EDGES_PER_PASS = 40;
// Its handlers wait behind USB's.
constexpr uint16_t HANDLER_LAG_US = 50;
constexpr uint16_t STAMP_ERROR_US = 150;
constexpr uint16_t PLAYED_ERROR_US = 100;
constexpr uint16_t WAVEFORM_ERROR_US = 300;
// That of the RC oscillator, in case the crystal does not start.
constexpr uint16_t CLOCK_ERROR_PPM = 20000;

#elif defined(ARDUINO_ARCH_RP2040) && !defined(ARDUINO_ARCH_MBED)

#define PROBE_MODEL "pico"
#define CONSOLE_UART Serial1
constexpr uint8_t LINE_PINS[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
constexpr uint8_t SENSE_PINS[] = {16, 17, 18, 19, 20, 21};
constexpr uint8_t CONSOLE_RX_PIN = 1;
constexpr bool NATIVE_USB = true;
constexpr uint16_t CONSOLE_BUFFER_BYTES = 255;
constexpr uint16_t OUTBOX_BYTES = 8192;
constexpr uint8_t BYTES_PER_JOB = 16;
constexpr uint8_t EDGES_PER_PASS = 40;
constexpr uint16_t HANDLER_LAG_US = 4;
constexpr uint16_t STAMP_ERROR_US = 50;
constexpr uint16_t PLAYED_ERROR_US = 10;
constexpr uint16_t WAVEFORM_ERROR_US = 200;
constexpr uint16_t CLOCK_ERROR_PPM = 200;

#elif defined(ARDUINO_AVR_MEGA2560)

#define PROBE_MODEL "mega"
// Serial1 would take two of the four interrupt pins.
#define CONSOLE_UART Serial2
constexpr uint8_t LINE_PINS[] = {22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32};
constexpr uint8_t SENSE_PINS[] = {2, 3, 18, 19};
constexpr bool NATIVE_USB = false;
constexpr uint16_t CONSOLE_BUFFER_BYTES = SERIAL_RX_BUFFER_SIZE - 1;
constexpr uint16_t OUTBOX_BYTES = 2048;
constexpr uint8_t BYTES_PER_JOB = 16;
// These handlers outrank Timer0's, and micros() loses a millisecond if that one waits so long.
constexpr uint8_t EDGES_PER_PASS = 10;
constexpr uint16_t HANDLER_LAG_US = 8;
constexpr uint16_t STAMP_ERROR_US = 60;
constexpr uint16_t PLAYED_ERROR_US = 10;
constexpr uint16_t WAVEFORM_ERROR_US = 300;
constexpr uint16_t CLOCK_ERROR_PPM = 7000;

#else
#error "The probe is for a Nano 33 BLE, a Pico on the arduino-pico core, or a Mega 2560."
#endif

constexpr uint8_t LINE_COUNT = sizeof LINE_PINS;
constexpr uint8_t SENSE_COUNT = sizeof SENSE_PINS;
// The protocol's numbers for the first of each.
constexpr uint8_t FIRST_LINE_CHANNEL = 2;
constexpr uint8_t FIRST_SENSE_CHANNEL = 14;

// Reading a few bytes takes less than the first. The second allows for a write that waits for USB.
constexpr uint16_t SHORT_JOB_US = 150;
constexpr uint16_t LONG_JOB_US = 1500;
