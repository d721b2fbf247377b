// Handlers of pins and of timers, and the heap, which a handler must leave alone.

using __sim::Handler;

static Handler handlers[SIM_PIN_COUNT];
static bool watchesHeap;

// For the core's own use of the heap, where the board's core has none.
struct UnwatchedHeap {
  bool watched = watchesHeap;
  UnwatchedHeap() { watchesHeap = false; }
  ~UnwatchedHeap() { watchesHeap = watched; }
};

// `source` is a pin, or the address of a timer's handler.
SIM_EXPORT(runInterrupt) void simInterrupt(uintptr_t source) {
  // The interrupted function may be using the 128 bytes below the stack pointer.
  char redZone[128];
  __asm__ volatile("" : : "r"(redZone));
  Handler handler = source < SIM_PIN_COUNT ? handlers[source] : *reinterpret_cast<Handler *>(source);
  UnwatchedHeap outside;
  watchesHeap = true;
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
}

void __sim::startAlarm(Handler *handler, uint64_t us, bool repeats) { setAlarm(handler, us, repeats); }
void __sim::stopAlarm(Handler *handler) { clearAlarm(handler); }

static void useHeap() {
  if (watchesHeap) __sim::heapInHandler();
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
void __enableInterrupts(bool enabled) { __sim::enableInterrupts(enabled); }

// The linker sends every call of these four here.
void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);
void __real_free(void *);

void *__wrap_malloc(size_t size) { return useHeap(), __real_malloc(size); }
void *__wrap_calloc(size_t count, size_t size) { return useHeap(), __real_calloc(count, size); }
void *__wrap_realloc(void *block, size_t size) { return useHeap(), __real_realloc(block, size); }

void __wrap_free(void *block) {
  if (block) useHeap();
  __real_free(block);
}
}
