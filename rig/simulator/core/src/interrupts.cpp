// Handlers of pins and of timers.

using __sim::Handler;

static Handler handlers[SIM_PIN_COUNT];
static unsigned criticalDepth;
// Set by noInterrupts(), outside any critical section of Mbed's.
static bool isMasked;

// `source` is a pin, or the address of a timer's handler.
SIM_EXPORT(runInterrupt) void simInterrupt(uintptr_t source) {
  // The interrupted function may be using the 128 bytes below the stack pointer.
  char redZone[128];
  __asm__ volatile("" : : "r"(redZone));
  Handler handler = source < SIM_PIN_COUNT ? handlers[source] : *reinterpret_cast<Handler *>(source);
  Setting entered(inHandler, true), watched(watchesHeap, true);
  if (handler.plain) handler.plain();
  if (handler.withArgument) handler.withArgument(handler.argument);
}

static void attach(uint8_t pin, int mode, Handler handler) {
  if (pin < SIM_PIN_COUNT) handlers[pin] = handler;
  __sim::attach(pin, mode);
}

void __sim::watchPin(uint8_t pin, voidFuncPtrParam onChange, void *argument) {
  if (pin < SIM_PIN_COUNT) handlers[pin] = {nullptr, onChange, argument};
  __sim::watch(pin, onChange);
  if (onChange) passCriticalSection();
}

void __sim::passCriticalSection() {
#ifdef ARDUINO_ARCH_MBED
  if (!isMasked) return;
  unmasked();
  __enableInterrupts(true);
#endif
}

void __sim::startAlarm(Handler *handler, uint64_t us, bool repeats) {
  passCriticalSection();
  setAlarm(handler, us, repeats);
}

void __sim::stopAlarm(Handler *handler) {
  passCriticalSection();
  clearAlarm(handler);
}

extern "C" {

void attachInterrupt(uint8_t pin, voidFuncPtr handler, __Level mode) { attach(pin, mode, {handler}); }

void attachInterruptParam(uint8_t pin, voidFuncPtrParam handler, __Level mode, void *argument) {
  attach(pin, mode, {nullptr, handler, argument});
}

void attachInterruptArg(uint8_t pin, voidFuncPtrParam handler, void *argument, int mode) {
  attach(pin, mode, {nullptr, handler, argument});
}

void detachInterrupt(uint8_t pin) { __sim::detach(pin); }

void __enableInterrupts(bool enabled) {
  areInterruptsOff = !enabled;
  isMasked = !enabled && criticalDepth == 0;
  __sim::wary = isMasked || __sim::shared.restUs ? ~0u : 0;
  __sim::enableInterrupts(enabled);
}

#ifdef ARDUINO_ARCH_MBED
void core_util_critical_section_enter() {
  if (criticalDepth++ == 0) __enableInterrupts(false);
}

void core_util_critical_section_exit() {
  if (criticalDepth > 0 && --criticalDepth == 0) __enableInterrupts(true);
}
#endif
}
