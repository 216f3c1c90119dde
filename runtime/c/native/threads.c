/* The primitive with which the libc's scheduler switches threads. Each is a context of this one. */
#include "threads.h"

#include "../../../src/lang/c/abi/limits.h"
#include "driver.h"

#include <sys/mman.h>
#include <ucontext.h>

#define WEAK __attribute__((weak))

WEAK void __sanitizer_start_switch_fiber(void **fake_stack, const void *start, size_t size);
WEAK void __sanitizer_finish_switch_fiber(void *fake_stack, const void **start, size_t *size);
WEAK void __asan_unpoison_memory_region(const volatile void *start, size_t size);

/* Large enough that a frame seldom leaps over it. */
enum { GUARD_SIZE = 1 << 20 };

typedef struct fiber {
  ucontext_t context;
  const void *stack; /* for the first thread, NULL unless AddressSanitizer has told it */
  size_t stack_size;
} fiber;

/* These are mapped, so that a search for leaks does not scan them. A stack serves again for the
 * next thread of its number. */
static KEPT fiber *fibers;
static int running, previous;
static void (*start_of_thread)(void);

static void *map(size_t size) {
  void *start =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) __pw_out_of_memory();
  return start;
}

static void arrive(void *fake_stack) {
  if (!__sanitizer_finish_switch_fiber) return;
  bool asks = !previous && !fibers->stack;
  __sanitizer_finish_switch_fiber(fake_stack, asks ? &fibers->stack : NULL,
                                  asks ? &fibers->stack_size : NULL);
}

static void begin(void) {
  arrive(NULL);
  start_of_thread();
}

static void prepare(fiber *made) {
  if (!made->stack) {
    char *guard = map(GUARD_SIZE + PW_C_USUAL_STACK);
    if (mprotect(guard, GUARD_SIZE, PROT_NONE) != 0) __pw_out_of_memory();
    made->stack = guard + GUARD_SIZE;
    made->stack_size = PW_C_USUAL_STACK;
  } else if (__asan_unpoison_memory_region) {
    __asan_unpoison_memory_region(made->stack, made->stack_size);
  }
  getcontext(&made->context);
  made->context.uc_stack = (stack_t){.ss_sp = (void *)made->stack, .ss_size = made->stack_size};
  made->context.uc_link = NULL;
  makecontext(&made->context, begin, 0);
  /* The sanitizer would forget the stack's red zones at each switch to it. */
  made->context.uc_stack = (stack_t){0};
}

void __pw_native___pw_switch_thread(int from, int to, void (*start)(void)) {
  if (!fibers) fibers = map(PW_C_MAX_THREADS * sizeof *fibers);
  if (start) prepare(&fibers[to]);
  start_of_thread = start;
  previous = from;
  running = to;
  uint64_t place_number = __pw_place;
  void *fake_stack = NULL;
  if (__sanitizer_start_switch_fiber)
    __sanitizer_start_switch_fiber(from < 0 ? NULL : &fake_stack, fibers[to].stack,
                                   fibers[to].stack_size);
  if (from < 0) setcontext(&fibers[to].context);
  swapcontext(&fibers[from].context, &fibers[to].context);
  arrive(fake_stack);
  __pw_place = place_number;
}

_Noreturn void __pw_native___pw_deadlock(const char *message) { __pw_native_stop("hang", message); }

bool __pw_is_past_thread_stack(uintptr_t address) {
  return running && (uintptr_t)fibers[running].stack - address <= GUARD_SIZE;
}
