// What is particular to Arduino's mbed core.
#pragma once

// Enumerations, so `PinStatus s = 1` and `s = !s` do not build.
typedef enum { LOW, HIGH, CHANGE, FALLING, RISING } PinStatus;
typedef enum { LSBFIRST, MSBFIRST } BitOrder;
typedef enum { PIN_INPUT, PIN_OUTPUT } PinDirection;
enum { OUTPUT_OPENDRAIN = 4 };

// Arduino's modes and mbed's pulls share one type, and their numbers overlap.
typedef enum {
  INPUT, OUTPUT, INPUT_PULLUP, INPUT_PULLDOWN,
  PullNone = 0, PullDown = 1, PullUp = 3, PullDefault = PullUp,
} PinMode;

typedef PinStatus __Level;
typedef uint8_t pin_size_t;
typedef uint16_t word;

#include "chip_pins.h"
#include "nordic.h"
#include "taken.h"

#define ARDUINO_API_VERSION 10502
#define NOT_A_PIN 255
#define NOT_A_PORT 255
#define NOT_AN_INTERRUPT 255
#define PINS_COUNT (PINCOUNT_fn())
#define digitalPinToPort(pin) (digitalPinToPinName(pin) / 32)
#define abs(value) ((value) > 0 ? (value) : -(value))
#define __disable_irq() noInterrupts()
#define __enable_irq() interrupts()
#define __NOP() _NOP()

enum _AnalogReferenceMode { AR_VDD, AR_INTERNAL, AR_INTERNAL1V2, AR_INTERNAL2V4 };
enum _AnalogAcquisitionTime { AT_3_US, AT_5_US, AT_10_US, AT_15_US, AT_20_US, AT_40_US };

#ifdef __cplusplus
extern "C" {
unsigned PINCOUNT_fn();
void attachInterruptParam(uint8_t pin, void (*handler)(void *), PinStatus mode, void *argument);
void analogWriteResolution(int bits);
void analogReference(uint8_t mode);
}
inline void analogAcquisitionTime(uint8_t) {}

// The chip numbers its pins in its own way: p10 is not D10.
PinName digitalPinToPinName(pin_size_t pin);
void pinMode(PinName pin, PinMode mode);
void digitalWrite(PinName pin, PinStatus level);
PinStatus digitalRead(PinName pin);
int analogRead(PinName pin);
void analogWrite(PinName pin, int value);
void attachInterrupt(PinName pin, void (*handler)(), PinStatus mode);
void detachInterrupt(PinName pin);

template <class T>
void attachInterrupt(pin_size_t pin, void (*handler)(T *), PinStatus mode, T *argument) {
  attachInterruptParam(pin, reinterpret_cast<void (*)(void *)>(handler), mode, argument);
}

// A function, so it takes a variable as well as a literal.
class __FlashStringHelper;
template <class Text>
const __FlashStringHelper *F(Text &&text) {
  return (const __FlashStringHelper *)text;
}

// Two types, so that min(millis(), 2) builds. With one type the result is a reference.
template <class A, class B>
auto min(const A &a, const B &b) -> decltype(b < a ? b : a) {
  return b < a ? b : a;
}
template <class A, class B>
auto max(const A &a, const B &b) -> decltype(a < b ? b : a) {
  return a < b ? b : a;
}
#else
#define min(a, b) ((b) < (a) ? (b) : (a))
#define max(a, b) ((a) < (b) ? (b) : (a))
#endif
