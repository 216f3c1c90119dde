/* One driver serves builds with and without a sanitizer. */
#ifndef PW_RUNTIME_NATIVE_SANITIZER_H
#define PW_RUNTIME_NATIVE_SANITIZER_H

#include <stdbool.h>
#include <stddef.h>

/* Whether indexes are checked for jumping over a red zone, which takes time. */
extern bool __pw_checks_reach;

/* Where a block of a replay starts, as in the interpreter: `lead` past a multiple of the result. */
size_t __pw_round_address(size_t alignment, size_t size, size_t *lead);

/* These do nothing without MemorySanitizer, which does not see the driver's own stores. */
void __pw_trust_driver(void);
void __pw_set_written(void *start, size_t size, bool is_written);

/* Whether this build has AddressSanitizer, which the rest needs. */
bool __pw_is_sanitized(void);
/* A zeroed block between red zones, no more aligned than it has to be; or NULL. */
void *__pw_sanitized_new(size_t alignment, size_t size);
/* Ends the run as an invalid free unless this is a live block. */
size_t __pw_sanitized_size(void *block);
void __pw_sanitized_free(void *block);

#endif
