// The mbed core's calls that take the chip's own pin names.

static const uint8_t CHIP_PINS[] = {SIM_CHIP_PINS};

uint8_t __sim::pinOf(int chipPin) {
  for (uint8_t pin = 0; pin < sizeof CHIP_PINS; pin++) {
    if (CHIP_PINS[pin] == chipPin) return pin;
  }
  return NOT_A_PIN;
}

unsigned PINCOUNT_fn() { return SIM_PIN_COUNT; }
PinName digitalPinToPinName(pin_size_t pin) { return pin < sizeof CHIP_PINS ? PinName(CHIP_PINS[pin]) : NC; }

void pinMode(PinName pin, PinMode mode) { pinMode(__sim::pinOf(pin), mode); }
void digitalWrite(PinName pin, PinStatus level) { digitalWrite(__sim::pinOf(pin), level); }
PinStatus digitalRead(PinName pin) { return digitalRead(__sim::pinOf(pin)); }
int analogRead(PinName pin) { return __sim::pinOf(pin) < A0 ? -1 : analogRead(__sim::pinOf(pin)); }
void analogWrite(PinName pin, int value) { analogWrite(__sim::pinOf(pin), value); }
void attachInterrupt(PinName pin, voidFuncPtr handler, PinStatus mode) { attachInterrupt(__sim::pinOf(pin), handler, mode); }
void detachInterrupt(PinName pin) { detachInterrupt(__sim::pinOf(pin)); }
