// Analog inputs, PWM and tones.

static int readBits = SIM_ANALOG_BITS;
static int writeBits = 8;
// The voltage that reads as the highest value. 0: the supply's.
static double referenceVolts;

double __sim::readShare(uint8_t pin) { return readAnalog(pin, referenceVolts); }
void __sim::startPwm(uint8_t pin, double periodUs, double duty) { pwm(pin, periodUs, duty, false); }
void __sim::endPwm(uint8_t pin) { freePwm(pin); }

int analogRead(uint8_t pin) { return __sim::readShare(pin) * ((1 << readBits) - 1) + 0.5; }
void analogReadResolution(int bits) { readBits = constrain(bits, 1, 16); }

#ifdef ARDUINO_ARCH_ESP32
static uint32_t pwmHertz = 1000;

// Each sets the default for every pin, whichever it names.
void analogWriteResolution(uint8_t, uint8_t bits) { writeBits = constrain(bits, 1, 14); }
void analogWriteFrequency(uint8_t, uint32_t hertz) { pwmHertz = hertz ? hertz : pwmHertz; }

// A period has 2^bits steps, and the highest value is taken to mean all of them.
void analogWrite(uint8_t pin, int value) {
  int steps = 1 << writeBits;
  __sim::pwm(pin, 1e6 / pwmHertz, value >= steps - 1 ? 1 : double(value) / steps, true);
}
#else
void analogWriteResolution(int bits) { writeBits = constrain(bits, 1, 30); }

void analogReference(uint8_t mode) {
  referenceVolts = mode == AR_INTERNAL ? 0.6 : mode == AR_INTERNAL1V2 ? 1.2 : mode == AR_INTERNAL2V4 ? 2.4 : 0;
}

// A value below 0 gives the pin's channel back.
void analogWrite(uint8_t pin, int value) {
  __sim::pwm(pin, 2000, value / ((1 << writeBits) - 1.0), true);
  if (value < 0) __sim::freePwm(pin);
}
#endif

static void *volatile leakedByTone;

SIM_REPLACEABLE void tone(uint8_t pin, unsigned hertz, unsigned long ms) {
  __sim::tone(pin, hertz, ms);
  // The allocator adds a word of its own to each block.
  if (SIM_TONE_LEAK_BYTES > 0) leakedByTone = malloc(SIM_TONE_LEAK_BYTES - 4);
}

SIM_REPLACEABLE void noTone(uint8_t) { __sim::noTone(); }
