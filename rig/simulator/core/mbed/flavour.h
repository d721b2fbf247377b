// What is particular to Arduino's mbed core.
#pragma once

// Enumerations, so `PinStatus s = 1` and `s = !s` do not build.
typedef enum { LOW, HIGH, CHANGE, FALLING, RISING } PinStatus;
typedef enum { INPUT, OUTPUT, INPUT_PULLUP, INPUT_PULLDOWN, OUTPUT_OPENDRAIN } PinMode;
typedef enum { LSBFIRST, MSBFIRST } BitOrder;
typedef PinStatus SimLevel;
typedef uint8_t pin_size_t;
typedef uint16_t word;

// mbed's own pin names, which a sketch cannot give to a global. None is wired here.
typedef enum { NC = -1, LED1 = 100, LED2, LED3, LED4, p0, p1, p2, p3, p4, p5, p6, p7, p8, p9 } PinName;
static const uint8_t SS = 10, MOSI = 11, MISO = 12, SCK = 13;

#define abs(value) ((value) > 0 ? (value) : -(value))
#define __disable_irq() noInterrupts()
#define __enable_irq() interrupts()
#define __NOP() __asm__ volatile("nop")

#ifdef __cplusplus
extern "C" void attachInterruptParam(uint8_t pin, void (*handler)(void *), PinStatus mode, void *argument);
extern "C" void analogWriteResolution(int bits);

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
