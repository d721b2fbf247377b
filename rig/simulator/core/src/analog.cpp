// Analog inputs, PWM and tones.

static int readBits = SIM_ANALOG_BITS;
static int writeBits = 8;
// By pin, the voltage that reads as the highest value. 0: the supply's.
static float referenceVolts[256];

double __sim::readShare(uint8_t pin) { return readAnalog(pin, referenceVolts[pin]); }
void __sim::startPwm(uint8_t pin, double periodUs, double duty) { pwm(pin, periodUs, duty, false); }
void __sim::endPwm(uint8_t pin) { freePwm(pin); }

int analogRead(uint8_t pin) { return __sim::readShare(pin) * ((1 << readBits) - 1) + 0.5; }
void analogReadResolution(int bits) { readBits = constrain(bits, 1, 16); }

#ifdef ARDUINO_ARCH_ESP32
#ifdef CONFIG_IDF_TARGET_ESP32C3
static const float RANGE_VOLTS[] = {0.75, 1.05, 1.3, 0};
#else
static const float RANGE_VOLTS[] = {0.95, 1.25, 1.75, 0};
#endif

void analogSetPinAttenuation(uint8_t pin, adc_attenuation_t attenuation) {
  referenceVolts[pin] = RANGE_VOLTS[attenuation & 3];
}

void analogSetAttenuation(adc_attenuation_t attenuation) {
  for (int pin = 0; pin < SIM_PIN_COUNT; pin++) analogSetPinAttenuation(pin, attenuation);
}

uint32_t analogReadMilliVolts(uint8_t pin) {
  return lround(__sim::readShare(pin) * (referenceVolts[pin] ?: SIM_SUPPLY_VOLTS) * 1000);
}
#else
void analogWriteResolution(int bits) { writeBits = constrain(bits, 1, 30); }

void analogReference(uint8_t mode) {
  for (float &volts : referenceVolts) {
    volts = mode == AR_INTERNAL ? 0.6 : mode == AR_INTERNAL1V2 ? 1.2 : mode == AR_INTERNAL2V4 ? 2.4 : 0;
  }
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
