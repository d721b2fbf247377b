// The heap, which has the board's size, and whose lock needs interrupts.

static size_t boardHeapBytes;
static bool inHandler, areInterruptsOff, watchesHeap = true;

// Gives a flag a value until the end of the block.
struct Setting {
  bool &flag, before;
  Setting(bool &flag, bool value) : flag(flag), before(flag) { flag = value; }
  ~Setting() { flag = before; }
};

// For the core's own use of the heap, where the board's core has none.
struct UnwatchedHeap : Setting {
  UnwatchedHeap() : Setting(watchesHeap, false) {}
};

extern "C" {

extern char __heap_base[], __heap_end[];
void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);
void __real_free(void *);

// The linker gives whole pages, so what the board does not have of them is put out of reach. That
// waits for the first use, because a sketch that has none then links without the allocator.
static void useHeap() {
  static void *beyondRam;
  if (!beyondRam) beyondRam = __real_malloc(__heap_end - __heap_base - boardHeapBytes);
  if (watchesHeap && (inHandler || areInterruptsOff)) __sim::heapBarred();
}

// The linker sends every call of these four here.
void *__wrap_malloc(size_t size) { return useHeap(), __real_malloc(size); }
void *__wrap_calloc(size_t count, size_t size) { return useHeap(), __real_calloc(count, size); }
void *__wrap_realloc(void *block, size_t size) { return useHeap(), __real_realloc(block, size); }

void __wrap_free(void *block) {
  if (block) useHeap();
  __real_free(block);
}
}
