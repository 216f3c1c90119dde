/* The driver's dealings with the sanitizers, in the builds that confirm faults. */
#include "sanitizer.h"

#include "driver.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define WEAK __attribute__((weak))

WEAK const char *__asan_get_report_description(void);
WEAK void __asan_poison_memory_region(const volatile void *start, size_t size);
WEAK void *__asan_region_is_poisoned(void *start, size_t size);
WEAK int __asan_address_is_poisoned(const volatile void *address);
WEAK int __sanitizer_get_ownership(const volatile void *block);
WEAK size_t __sanitizer_get_allocated_size(const volatile void *block);
WEAK void __msan_poison(const volatile void *start, size_t size);
WEAK void __msan_unpoison(const volatile void *start, size_t size);
WEAK void __msan_scoped_disable_interceptor_checks(void);

enum { CACHE_LINE = 64, PAGE = 4096 };

bool __pw_checks_reach;

bool __pw_is_sanitized(void) { return __asan_get_report_description; }

/* The sanitizer calls this before it prints, which is slow and of no use here. */
void __asan_on_error(void) {
  const char *error = __asan_get_report_description();
  __pw_native_stop(strstr(error, "use-after") ? "use-after-free" : "out-of-bounds", error);
}

/* MemorySanitizer has no earlier hook. */
void __sanitizer_report_error_summary(const char *summary) {
  if (strstr(summary, "use-of-uninitialized-value")) __pw_native_stop("uninitialised", summary);
}

void __pw_trust_driver(void) {
  if (__msan_poison) __msan_scoped_disable_interceptor_checks();
}

void __pw_set_written(void *start, size_t size, bool is_written) {
  if (__msan_poison) (is_written ? __msan_unpoison : __msan_poison)(start, size);
}

void __pw_check_fail_if(uint64_t fails, const char *end) {
  if (fails) __pw_native_stop(end, "undefined behaviour");
}

/* The local may not be in scope yet, so the sanitizer's memset must not see this. */
void __pw_check_clear(size_t size, volatile char *local) {
  while (size) local[--size] = 0;
}

static void require_range(char *start, size_t size, const char *message) {
  if (!size || !__pw_is_sanitized()) return;
  if (size > PTRDIFF_MAX) __pw_native_stop("out-of-bounds", message);
  (void)*(volatile char *)start;
  if (__asan_region_is_poisoned(start, size)) __pw_native_stop("out-of-bounds", message);
}

void __pw_native___pw_require_readable(char *start, size_t size) {
  require_range(start, size, "a read of invalid memory");
}

void __pw_native___pw_require_writable(volatile char *start, size_t size) {
  require_range((char *)start, size, "a write to invalid memory");
  if (size && __pw_is_sanitized()) *start = *start;
}

/* The sanitizer looks only at where an access starts, and takes it to be aligned. And a red zone
 * between a pointer and an element of it means that they are in different objects. */
void __pw_check_reach(char *base, char *element, size_t size) {
  if (!__pw_checks_reach) return;
  require_range(element, size, "an access that straddles the end of its object");
  if (element == base || __asan_address_is_poisoned(base)) return;
  char *low = element < base ? element : base, *high = element < base ? base : element;
  if (__asan_region_is_poisoned(low, (size_t)(high - low)))
    __pw_native_stop("out-of-bounds", "an index that leads into another object");
}

/* Rounding a pointer up to more than the block's size leaves the block in any case, and few
 * programs round to more than a page. */
size_t __pw_round_address(size_t alignment, size_t size, size_t *lead) {
  size_t round = CACHE_LINE;
  while ((round < alignment && round <= SIZE_MAX / 2) || (round < size && round < PAGE)) round *= 2;
  *lead = alignment <= PW_C_MALLOC_ALIGNMENT ? PW_C_MALLOC_ALIGNMENT : 0;
  return round;
}

void *__pw_sanitized_new(size_t alignment, size_t size) {
  size_t lead, round = __pw_round_address(alignment, size, &lead);
  void *start;
  if (posix_memalign(&start, round, lead + size) != 0) return NULL;
  memset(start, 0, lead + size);
  /* The sanitizer gives an empty block one byte. */
  __asan_poison_memory_region(start, lead + size ? lead : 1);
  return (char *)start + lead;
}

static char *start_of(char *block) {
  size_t lead = (uintptr_t)block % CACHE_LINE;
  if ((lead && lead != PW_C_MALLOC_ALIGNMENT) || !__sanitizer_get_ownership(block - lead) ||
      (!lead && __asan_address_is_poisoned(block) && __sanitizer_get_allocated_size(block) > 1))
    __pw_native_stop("invalid-free", "not a live block of the heap");
  return block - lead;
}

size_t __pw_sanitized_size(void *block) {
  char *start = start_of(block);
  if (__asan_address_is_poisoned(block)) return 0;
  return __sanitizer_get_allocated_size(start) - (size_t)((char *)block - start);
}

void __pw_sanitized_free(void *block) { free(start_of(block)); }
