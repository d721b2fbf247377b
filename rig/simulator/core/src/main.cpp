// How the host runs a sketch, and how a sketch's faults reach the host.

// The linker puts this section below the sketch's variables, out of the way of an index that runs
// past an array.
__attribute__((section(".rodata.shared"))) __sim::Shared __sim::shared;
__attribute__((section(".rodata.shared"))) uint32_t __sim::wary;

extern "C" void __wasm_call_ctors();

SIM_EXPORT(shared) void *simShared() { return &__sim::shared; }

SIM_EXPORT(construct) void simConstruct(uint32_t randomSalt, size_t heapBytes) {
  boardHeapBytes = heapBytes;
  if (__sim::shared.restUs) __sim::wary = ~0u;
  saltRandom(randomSalt);
  __wasm_call_ctors();
}

SIM_EXPORT(runSetup) void simSetup() { setup(); }

// To a multiple, so that an edit which adds a call moves nothing after it. The host's alarm cuts it short.
static void rest() { __sim::shared.offsetUs += __sim::shared.restUs - __sim::nowUs() % __sim::shared.restUs; }

static uint32_t readsInPass;

// How often these are called depends on the host, so they must burn no fuel.
SIM_UNMETERED(FinishRead) void __sim::finishRead(bool isClock) {
  if (wary) {
    shared.offsetUs -= CALL_US;
    if (isClock) passCriticalSection();
    if (shared.restUs && ++readsInPass > 64 && readsInPass % 8 == 0) rest();
    shared.offsetUs += CALL_US;
  }
  if (shared.offsetUs >= shared.dueUs) due();
}

SIM_UNMETERED(FinishPinRead) int __sim::finishPinRead(uint8_t pin) {
  finishRead(false);
  shared.sensed = true;
  return shared.reads[pin] ? shared.reads[pin] - 1 : readPin(pin);
}

SIM_UNMETERED(FinishWrite) void __sim::finishWrite(uint8_t pin, bool high) {
  if (shared.offsetUs >= shared.dueUs) due();
  if (shared.latches[pin] != 1 + high) writePin(pin, high);
}

// Returns now and then, because V8 swaps in its optimised code only when a function is entered.
SIM_EXPORT(runLoop) void simLoop(int passes) {
  for (int pass = 0; pass < passes; pass++) {
    __sim::shared.passStartUs = __sim::nowUs();
    loop();
    runSerialEvents();
    if (__sim::nowUs() - __sim::shared.passStartUs > SIM_LONG_PASS_US) __sim::longPass();
    readsInPass = 0;
    if (__sim::shared.restUs) rest();
    __sim::chargeRead();
  }
}

// compiler/meter.ts inserts the calls to these.
SIM_UNMETERED(Work) int simWork(int fuel) { return __sim::work(fuel); }
SIM_UNMETERED(TooDeep) void simTooDeep() { __sim::tooDeep(); }

// WebAssembly traps on these divisions. The boards' processors give a result and run on.
SIM_UNMETERED(DivU) unsigned simDivU(unsigned a, unsigned b) {
  return b == 0 ? SIM_QUOTIENT_BY_ZERO : a / b;
}
SIM_UNMETERED(DivS) int simDivS(int a, int b) {
  return b == 0 ? SIM_QUOTIENT_BY_ZERO : b == -1 ? -a : a / b;
}
SIM_UNMETERED(RemU) unsigned simRemU(unsigned a, unsigned b) { return b == 0 ? a : a % b; }
SIM_UNMETERED(RemS) int simRemS(int a, int b) { return b == 0 ? a : b == -1 ? 0 : a % b; }

// What clang's -fsanitize=array-bounds passes.
struct BoundsSite {
  const char *file;
  uint32_t line, column;
  const struct {
    uint16_t kind, info;
    char name[1];
  } *arrayType;
};

extern "C" void __ubsan_handle_out_of_bounds(BoundsSite *site, int index) {
  if (site->column == 0) return;
  __sim::overrun(site->arrayType->name, index, site->line, site->column);
  site->column = 0;  // once for each place
}

extern "C" void __ubsan_handle_missing_return(void *) { __sim::noReturn(); }

void __sim::lack(const char *what) { unsupported(what); }
void __sim::unsetVariable(const char *name) { unsetName(name); }

// print(), strcat() and String all measure their text with this. Memory that was never set is 0xff.
extern "C" SIM_REPLACEABLE size_t strlen(const char *text) {
  size_t length = static_cast<const char *>(memchr(text, 0, INT_MAX)) - text;
  if (memchr(text, 0xff, length)) __sim::oddText(text, length);
  return length;
}

// The heap is given its whole size at the start, so malloc() asks for more only when it is full.
extern "C" void *sbrk(intptr_t bytes) {
  if (bytes > 0) __sim::outOfMemory();
  return reinterpret_cast<void *>(__builtin_wasm_memory_size(0) * 65536);
}

// The library's versions of these would write to a terminal first.
extern "C" void abort() { __sim::aborted(); }
extern "C" void __assert_fail(const char *, const char *, int, const char *) { abort(); }
extern "C" void __cxa_pure_virtual() { abort(); }
_LIBCPP_BEGIN_NAMESPACE_STD
void __libcpp_verbose_abort(const char *, ...) noexcept { ::abort(); }
_LIBCPP_END_NAMESPACE_STD

// The library's version calls close(), a name that a sketch may have given to a variable.
extern "C" int __stdio_close(FILE *) { return 0; }

// This compiler cannot unwind the stack, so a throw ends the run before it has begun.
extern "C" void *__cxa_allocate_exception(size_t) { return __sim::thrown(), nullptr; }
extern "C" void __cxa_throw(void *, void *, void *(*)(void *)) {}

// A board never runs the destructors of its globals.
extern "C" int __cxa_atexit(void (*)(void *), void *, void *) { return 0; }
