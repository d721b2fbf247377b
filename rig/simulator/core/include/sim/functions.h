// The functions that every core has.
#pragma once

typedef bool boolean;
typedef uint8_t byte;
typedef void (*voidFuncPtr)(void);
typedef void (*voidFuncPtrParam)(void *);

#ifdef __cplusplus
extern "C" {
#endif

unsigned long millis(void);
unsigned long micros(void);
// Calls that the optimiser had merged would lose their line numbers.
__attribute__((nomerge)) void delay(unsigned long ms);
void delayMicroseconds(unsigned int us);
void yield(void);

void pinMode(uint8_t pin, int mode);
__Level digitalRead(uint8_t pin);
void digitalWrite(uint8_t pin, int level);
int analogRead(uint8_t pin);
void analogWrite(uint8_t pin, int value);
void analogReadResolution(int bits);
unsigned long pulseIn(uint8_t pin, uint8_t level, unsigned long timeoutUs);
unsigned long pulseInLong(uint8_t pin, uint8_t level, unsigned long timeoutUs);
uint8_t shiftIn(uint8_t dataPin, uint8_t clockPin, int order);
void shiftOut(uint8_t dataPin, uint8_t clockPin, int order, uint8_t value);

void attachInterrupt(uint8_t pin, voidFuncPtr handler, __Level mode);
void detachInterrupt(uint8_t pin);
void __enableInterrupts(bool enabled);

char *itoa(int value, char *text, int base);
char *ltoa(long value, char *text, int base);
char *utoa(unsigned value, char *text, int base);
char *ultoa(unsigned long value, char *text, int base);
char *strlwr(char *text);
char *strupr(char *text);

#ifdef __cplusplus
}

void setup();
void loop();

long random(long below);
long random(long lowest, long below);
void randomSeed(unsigned long seed);
long map(long value, long fromLow, long fromHigh, long toLow, long toHigh);
void tone(uint8_t pin, unsigned int hertz, unsigned long ms = 0);
void noTone(uint8_t pin);

extern "C" unsigned long pulseIn(uint8_t, uint8_t, unsigned long = 1000000);
extern "C" unsigned long pulseInLong(uint8_t, uint8_t, unsigned long = 1000000);
inline uint16_t makeWord(uint16_t value) { return value; }
inline uint16_t makeWord(uint8_t high, uint8_t low) { return high << 8 | low; }
#endif

#define word(...) makeWord(__VA_ARGS__)
#define interrupts() __enableInterrupts(true)
#define noInterrupts() __enableInterrupts(false)
#define digitalPinToInterrupt(pin) (pin)
#define _NOP() __asm__ volatile("nop")
