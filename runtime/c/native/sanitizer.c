/* The driver's dealings with AddressSanitizer, in the build that confirms faults. */
#include "sanitizer.h"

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

_Noreturn void __pw_native_stop(const char *end, const char *message);

bool __pw_checks_reach;

bool __pw_is_sanitized(void) { return __asan_get_report_description; }

/* The sanitizer calls this before it prints, which is slow and of no use here. */
void __asan_on_error(void) {
  const char *error = __asan_get_report_description();
  __pw_native_stop(strstr(error, "use-after") ? "use-after-free" : "out-of-bounds", error);
}

void __pw_check_fail_if(uint64_t fails, const char *end) {
  if (fails) __pw_native_stop(end, "undefined behaviour");
}

/* The local may not be in scope yet, so the sanitizer's memset must not see this. */
void __pw_check_clear(size_t size, volatile char *local) {
  while (size) local[--size] = 0;
}

/* A red zone between a pointer and an element of it means that they are in different objects. */
void __pw_check_reach(char *base, char *element) {
  if (!__pw_checks_reach || element == base || __asan_address_is_poisoned(base)) return;
  char *low = element < base ? element : base, *high = element < base ? base : element;
  if (__asan_region_is_poisoned(low, (size_t)(high - low)))
    __pw_native_stop("out-of-bounds", "an index that leads into another object");
}

void *__pw_sanitized_new(size_t alignment, size_t size) {
  void *block = NULL;
  if (alignment <= 2 * sizeof block)
    block = calloc(size, 1);
  else if (posix_memalign(&block, alignment, size) == 0)
    memset(block, 0, size);
  /* The sanitizer gives an empty block one byte. */
  if (block && !size) __asan_poison_memory_region(block, 1);
  return block;
}

size_t __pw_sanitized_size(void *block) {
  if (!__sanitizer_get_ownership(block))
    __pw_native_stop("invalid-free", "not a live block of the heap");
  return __asan_address_is_poisoned(block) ? 0 : __sanitizer_get_allocated_size(block);
}
