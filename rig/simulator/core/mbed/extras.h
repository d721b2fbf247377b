// What is particular to Arduino's mbed core, and needs the rest of Arduino.h.
#pragma once

#define SerialUSB Serial
#define SERIAL_BUFFER_SIZE 64
typedef HardwareSerial UART;

// The core declares these in a namespace, and then brings them out of it.
namespace arduino {
using ::__FlashStringHelper, ::String, ::StringSumHelper;
using ::HardwareSerial, ::Print, ::Printable, ::Stream, ::UART;
using ::LookaheadMode, ::SKIP_ALL, ::SKIP_NONE, ::SKIP_WHITESPACE;
using ::digitalWrite, ::pinMode;
using ::isAlpha, ::isAlphaNumeric, ::isAscii, ::isControl, ::isDigit, ::isGraph, ::isHexadecimalDigit;
using ::isLowerCase, ::isPrintable, ::isPunct, ::isSpace, ::isUpperCase, ::isWhitespace;
using ::toAscii, ::toLowerCase, ::toUpperCase;
}  // namespace arduino

// What libraries use of Nordic's SDK.
constexpr uint32_t SystemCoreClock = VARIANT_MCK;
inline uint32_t nrf_gpio_pin_read(uint32_t chipPin) { return digitalRead(PinName(chipPin)); }
