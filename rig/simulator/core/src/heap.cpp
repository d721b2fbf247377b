// The heap, which has the board's size, and which a handler must leave alone.

static size_t boardHeapBytes;
static bool watchesHeap;

// For the core's own use of the heap, where the board's core has none.
struct UnwatchedHeap {
  bool watched = watchesHeap;
  UnwatchedHeap() { watchesHeap = false; }
  ~UnwatchedHeap() { watchesHeap = watched; }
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
  if (watchesHeap) __sim::heapInHandler();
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
