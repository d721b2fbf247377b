// Analog inputs, PWM and tones.

static int readBits = SIM_ANALOG_BITS;
static int writeBits = 8;

int analogRead(uint8_t pin) { return __sim::readAnalog(pin) * ((1 << readBits) - 1) + 0.5; }
void analogReadResolution(int bits) { readBits = constrain(bits, 1, 16); }

#ifdef ARDUINO_ARCH_ESP32
static uint32_t pwmHertz = 1000;

// Each sets the default for every pin, whichever it names.
void analogWriteResolution(uint8_t, uint8_t bits) { writeBits = constrain(bits, 1, 14); }
void analogWriteFrequency(uint8_t, uint32_t hertz) { pwmHertz = hertz ? hertz : pwmHertz; }

// A period has 2^bits steps, and the highest value is taken to mean all of them.
void analogWrite(uint8_t pin, int value) {
  int steps = 1 << writeBits;
  __sim::pwm(pin, 1e6 / pwmHertz, value >= steps - 1 ? 1 : double(value) / steps);
}
#else
void analogWriteResolution(int bits) { writeBits = constrain(bits, 1, 30); }
void analogWrite(uint8_t pin, int value) { __sim::pwm(pin, 2000, value / ((1 << writeBits) - 1.0)); }
#endif

SIM_REPLACEABLE void tone(uint8_t pin, unsigned hertz, unsigned long ms) { __sim::tone(pin, hertz, ms); }
SIM_REPLACEABLE void noTone(uint8_t) { __sim::noTone(); }
