/* The runtime behind the checks that clang's AddressSanitizer compiles in. One byte of shadow
 * memory says how many of 8 bytes may be touched: 0 for all, and a negative number for none.
 *
 * The sanitizer's own runtime ends the process at the first fault, and its allocator takes most of
 * the time of a short run. This one ends only the run, and lets it go on after a bad read, so that
 * one shallow fault does not hide the code behind it. */
#include "fuzz.h"

#include <string.h>
#include <sys/mman.h>

#define CALLER __builtin_return_address(0)

enum { GRAIN = 8, OUT_OF_SCOPE = 0xf8, GLOBAL_RED_ZONE = 0xf9, ALLOCA_RED_ZONE = 32 };

static KEPT bool is_mapped;

/* The stack is the highest memory that a program has. */
void __asan_init(void) {
  if (is_mapped) return;
  is_mapped = true;
  size_t size = ((size_t)2 << (63 - __builtin_clzl((uintptr_t)&size))) / GRAIN;
  uint8_t *start = __pw_shadow_of(NULL);
  start -= (uintptr_t)start % (1 << 16);
  if (mmap(start, size + (1 << 16), PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != start)
    __pw_give_up("cannot reserve the shadow memory; lift the hard limit of ulimit -v or -d");
}

void __asan_version_mismatch_check_v8(void) {}

void __pw_poison(const void *start, size_t size, uint8_t why) {
  memset(__pw_shadow_of(start), why, (size + GRAIN - 1) / GRAIN);
}

void __pw_unpoison(const void *start, size_t size) {
  uint8_t *shadow = __pw_shadow_of(start);
  memset(shadow, 0, size / GRAIN);
  if (size % GRAIN) shadow[size / GRAIN] = size % GRAIN;
}

/* ---- Checks ---- */

static void report(const void *address, bool is_survived, const void *code) {
  uint8_t why = *__pw_shadow_of(address);
  const char *end = why == FREED || why == OUT_OF_SCOPE ? "use-after-free" : "out-of-bounds";
  if (!is_survived) __pw_end_run(end, code);
  __pw_survive(end, code);
}

static inline bool is_valid(const void *start, size_t size) {
  const char *last = (const char *)start + size - 1;
  if (!size || last < (const char *)start) return !size;
  const uint8_t *at = __pw_shadow_of(start), *end = __pw_shadow_of(last);
  for (uint64_t word; end - at >= GRAIN; at += GRAIN) {
    memcpy(&word, at, sizeof word);
    if (word) return false;
  }
  for (; at < end; at++)
    if (*at) return false;
  return !*end || (int8_t)((uintptr_t)last % GRAIN) < (int8_t)*end;
}

void __pw_require_readable(const void *start, size_t size, const void *code) {
  if (!is_valid(start, size)) report(start, size <= PAGE, code);
}

void __pw_require_writable(const void *start, size_t size, const void *code) {
  if (!is_valid(start, size)) report(start, false, code);
}

/* Clang always links a few routines of its own, which refer to the first of these. */
#define SIZED(access, size, require, is_survived)                                                  \
  void __asan_report_##access##size(const void *address) { report(address, false, CALLER); }       \
  void __asan_report_##access##size##_noabort(const void *address) {                               \
    report(address, is_survived, CALLER);                                                          \
  }                                                                                                \
  void __asan_##access##size##_noabort(const void *address) { require(address, size, CALLER); }
#define CHECKS(access, require, is_survived)                                                       \
  SIZED(access, 1, require, is_survived)                                                           \
  SIZED(access, 2, require, is_survived)                                                           \
  SIZED(access, 4, require, is_survived)                                                           \
  SIZED(access, 8, require, is_survived)                                                           \
  SIZED(access, 16, require, is_survived)                                                          \
  void __asan_report_##access##_n_noabort(const void *address) {                                   \
    report(address, is_survived, CALLER);                                                          \
  }                                                                                                \
  void __asan_##access##N_noabort(const void *start, size_t size) { require(start, size, CALLER); }

CHECKS(load, __pw_require_readable, true)
CHECKS(store, __pw_require_writable, false)

void __pw_native___pw_require_readable(const void *start, size_t size) {
  __pw_require_readable(start, size, CALLER);
}

void __pw_native___pw_require_writable(void *start, size_t size) {
  __pw_require_writable(start, size, CALLER);
}

/* The driver notices no value that was never written. */
void __pw_set_written(void *start, size_t size, bool is_written) {
  (void)start, (void)size, (void)is_written;
}

/* ---- Copies ---- */

enum { COPIED_PER_EDGE = 32 };

void *__asan_memmove(void *to, const void *from, size_t size) {
  __pw_require_readable(from, size, CALLER);
  __pw_require_writable(to, size, CALLER);
  __pw_work += size / COPIED_PER_EDGE;
  return memmove(to, from, size);
}

void *__asan_memcpy(void *to, const void *from, size_t size) {
  __pw_require_readable(from, size, CALLER);
  __pw_require_writable(to, size, CALLER);
  size_t apart = to < from ? (uintptr_t)from - (uintptr_t)to : (uintptr_t)to - (uintptr_t)from;
  if (apart && apart < size) __pw_end_run("out-of-bounds", CALLER);
  __pw_work += size / COPIED_PER_EDGE;
  return memmove(to, from, size);
}

void *__asan_memset(void *to, int byte, size_t size) {
  __pw_require_writable(to, size, CALLER);
  __pw_work += size / COPIED_PER_EDGE;
  return memset(to, byte, size);
}

#define PRIMITIVE(name) __typeof__(name) __pw_native_##name __attribute__((alias("__asan_" #name)))
PRIMITIVE(memmove);
PRIMITIVE(memcpy);
PRIMITIVE(memset);

/* ---- Variables ---- */

typedef struct global {
  char *start;
  size_t size, padded_size, unused[5];
} global;

void __asan_register_globals(const global *globals, size_t count) {
  for (const global *at = globals; at < globals + count; at++) {
    size_t whole = at->size / GRAIN * GRAIN;
    __pw_poison(at->start + whole, at->padded_size - whole, GLOBAL_RED_ZONE);
    __pw_unpoison(at->start + whole, at->size - whole);
  }
}

void __asan_register_elf_globals(void *flag, const global *start, const global *end) {
  (void)flag;
  __asan_register_globals(start, (size_t)(end - start));
}

void __asan_unregister_globals(void) {}
void __asan_unregister_elf_globals(void) {}

/* ---- Locals ---- */

#define SET_SHADOW(byte)                                                                           \
  void __asan_set_shadow_##byte(void *shadow, size_t size) { memset(shadow, 0x##byte, size); }

// clang-format off
SET_SHADOW(00) SET_SHADOW(01) SET_SHADOW(02) SET_SHADOW(03) SET_SHADOW(04) SET_SHADOW(05)
SET_SHADOW(06) SET_SHADOW(07) SET_SHADOW(f1) SET_SHADOW(f2) SET_SHADOW(f3) SET_SHADOW(f5)
SET_SHADOW(f8)

void __asan_poison_stack_memory(void *start, size_t size) {
  // clang-format on
  __pw_poison(start, size, OUT_OF_SCOPE);
}

void __asan_unpoison_stack_memory(void *start, size_t size) { __pw_unpoison(start, size); }

void __asan_unpoison_memory_region(void *start, size_t size) { __pw_unpoison(start, size); }

void __asan_alloca_poison(char *start, size_t size) {
  size_t padded = (size + ALLOCA_RED_ZONE - 1) / ALLOCA_RED_ZONE * ALLOCA_RED_ZONE;
  __pw_poison(start - ALLOCA_RED_ZONE, padded + 2 * ALLOCA_RED_ZONE, RED_ZONE);
  __pw_unpoison(start, size);
}

void __asan_allocas_unpoison(char *top, char *bottom) {
  if (top && top <= bottom) __pw_unpoison(top, (size_t)(bottom - top) / GRAIN * GRAIN);
}

void __asan_handle_no_return(void) { __pw_unpoison_stack(__builtin_frame_address(0)); }
