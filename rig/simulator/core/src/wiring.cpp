// Time and digital pins.

// Has these compiled for a C file, and for a file that declares one of them itself.
__attribute__((used)) static void *const HOT_CALLS[] = {
    (void *)millis, (void *)micros, (void *)(__Level (*)(uint8_t))digitalRead,
    (void *)(void (*)(uint8_t, int))digitalWrite};

extern "C" {

#ifdef ARDUINO_ARCH_MBED
// It shares a file with millis() there, so a sketch's own init() does not link.
void init() {}
#endif

void delay(unsigned long ms) { __sim::sleep(ms); }
void delayMicroseconds(unsigned int us) { __sim::busyWait(us); }
SIM_REPLACEABLE void yield() { __sim::chargeCall(); }
int64_t esp_timer_get_time() { return __sim::readUptimeUs(); }

// With no clock set, a board counts its calendar time from boot.
SIM_REPLACEABLE clock_t clock() { return esp_timer_get_time() * (CLOCKS_PER_SEC / 1000000); }

SIM_REPLACEABLE int clock_gettime(clockid_t, timespec *now) {
  int64_t us = esp_timer_get_time();
  *now = {us / 1000000, long(us % 1000000 * 1000)};
  return 0;
}

SIM_REPLACEABLE time_t time(time_t *copy) {
  time_t seconds = millis() / 1000;
  return copy ? *copy = seconds : seconds;
}

void pinMode(uint8_t pin, int mode) {
#ifdef ARDUINO_ARCH_ESP32
  ledcDetach(pin);
#endif
  __sim::setMode(pin, mode);
}

SIM_REPLACEABLE unsigned long pulseIn(uint8_t pin, uint8_t level, unsigned long timeoutUs) {
  digitalRead(pin);
  return __sim::timePulse(pin, level, timeoutUs);
}

SIM_REPLACEABLE unsigned long pulseInLong(uint8_t pin, uint8_t level, unsigned long timeoutUs) {
  return pulseIn(pin, level, timeoutUs);
}

SIM_REPLACEABLE uint8_t shiftIn(uint8_t dataPin, uint8_t clockPin, int order) {
  uint8_t value = 0;
  for (int n = 0; n < 8; n++) {
    digitalWrite(clockPin, HIGH);
    bitWrite(value, order == LSBFIRST ? n : 7 - n, digitalRead(dataPin));
    digitalWrite(clockPin, LOW);
  }
  return value;
}

SIM_REPLACEABLE void shiftOut(uint8_t dataPin, uint8_t clockPin, int order, uint8_t value) {
  for (int n = 0; n < 8; n++) {
    digitalWrite(dataPin, bitRead(value, order == LSBFIRST ? n : 7 - n));
    digitalWrite(clockPin, HIGH);
    digitalWrite(clockPin, LOW);
  }
}
}

int64_t __sim::readUptimeUs() { return chargeRead(true), uptimeUs(); }
void __sim::configurePin(uint8_t pin, int mode) { configure(pin, mode); }
