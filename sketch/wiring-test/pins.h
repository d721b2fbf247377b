// The pins of the built-in games, in colour order. For another profile, have this file written:
//   simon-rig wiring --profile FILE --out DIR

#ifdef ARDUINO_ARCH_ESP32
const int OUTPUT_PINS[] = {D5, D4, D2, D1, D0, END};
const int BUTTON_PINS[] = {D6, D7, D8, D9, D10, END};
#define CONSOLE Serial
#elif defined(ARDUINO_ARCH_AVR)
const int OUTPUT_PINS[] = {2, 3, 4, END};
const int BUTTON_PINS[] = {8, 9, 10, END};
#define CONSOLE Serial
#else
const int OUTPUT_PINS[] = {D2, D3, D4, END};
const int BUTTON_PINS[] = {D8, D9, D10, END};
#define CONSOLE Serial1
#endif
const unsigned long CONSOLE_BAUD = 115200;
