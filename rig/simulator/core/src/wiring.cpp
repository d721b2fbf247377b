// Time, pins and interrupts.

static struct Handler {
  voidFuncPtr plain;
  voidFuncPtrParam withArgument;
  void *argument;
} handlers[SIM_PIN_COUNT];

static void attach(uint8_t pin, int mode, Handler handler) {
  if (pin < SIM_PIN_COUNT) handlers[pin] = handler;
  __sim::attach(pin, mode);
}

SIM_EXPORT(runInterrupt) void simInterrupt(int pin) {
  // The interrupted function may be using the 128 bytes below the stack pointer.
  char redZone[128];
  __asm__ volatile("" : : "r"(redZone));
  if (handlers[pin].plain) handlers[pin].plain();
  if (handlers[pin].withArgument) handlers[pin].withArgument(handlers[pin].argument);
}

// Has these compiled for a C file, and for a file that declares one of them itself.
__attribute__((used)) static void *const HOT_CALLS[] = {(void *)millis, (void *)micros,
                                                        (void *)digitalRead, (void *)digitalWrite};

extern "C" {

void delay(unsigned long ms) { __sim::sleep(ms); }
void delayMicroseconds(unsigned int us) { __sim::busyWait(us); }
SIM_REPLACEABLE void yield() { __sim::chargeCall(); }
int64_t esp_timer_get_time() { return __sim::chargeRead(), __sim::uptimeUs(); }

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

void pinMode(uint8_t pin, int mode) { __sim::setMode(pin, mode); }

SIM_REPLACEABLE unsigned long pulseIn(uint8_t pin, uint8_t level, unsigned long timeoutUs) {
  uint32_t calledUs = __sim::nowUs(), edgeUs = 0;
  // Wait out a pulse that is under way, then the gap, then the pulse to measure.
  for (int stage = 0; stage < 3; stage++) {
    edgeUs = __sim::nowUs();
    while ((digitalRead(pin) == !!level) == (stage != 1)) {
      if (__sim::nowUs() - calledUs > timeoutUs) return 0;
    }
  }
  return __sim::nowUs() - edgeUs;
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

void attachInterrupt(uint8_t pin, voidFuncPtr handler, SimLevel mode) {
  attach(pin, mode, {handler});
}

void attachInterruptParam(uint8_t pin, voidFuncPtrParam handler, SimLevel mode, void *argument) {
  attach(pin, mode, {nullptr, handler, argument});
}

void attachInterruptArg(uint8_t pin, voidFuncPtrParam handler, void *argument, int mode) {
  attach(pin, mode, {nullptr, handler, argument});
}

void detachInterrupt(uint8_t pin) { __sim::detach(pin); }
void simEnableInterrupts(bool enabled) { __sim::enableInterrupts(enabled); }
}
