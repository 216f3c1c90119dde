/* What the built-ins keep for one worker from one entry point to the next. It holds no PHP value.
 */
#ifndef PW_LANG_PHP_BUILTIN_SUPPORT_CACHE_H
#define PW_LANG_PHP_BUILTIN_SUPPORT_CACHE_H

#include "base/os/coprocess.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/run/native.h"

typedef struct pw_php_library_cache {
  pw_arena arena;
  pw_php_index functions; /* a row for each name */
  pw_php_index constants, patterns;
  pw_php_index answers; /* of the helper process, by request */
  pw_coprocess *helper;
  unsigned helper_failures;
  pw_text scratch; /* for a built-in that calls nothing while it uses it */
} pw_php_library_cache;

/* Made empty on first use. */
static inline pw_php_library_cache *pw_php_cache_of(pw_php *php) {
  void **state = pw_php_library_state(php);
  if (!*state) *state = pw_memory_new(1, sizeof(pw_php_library_cache));
  return *state;
}

#endif
