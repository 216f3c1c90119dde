/* Sizes besides n, which the user names as in `--size m=50`.
 *
 * Only n ever varies. So a named size is a constant, and its value is written into the call. */
#ifndef PW_EXPLORE_CALL_SIZES_H
#define PW_EXPLORE_CALL_SIZES_H

#include "base/diagnostic.h"
#include "base/strings.h"

typedef struct pw_named_size {
  const char *name;
  uint64_t value;
  bool is_used;
} pw_named_size;

/* Zeroed is empty. It owns the names, and the calls that are written with them. */
typedef struct pw_named_sizes {
  pw_arena arena;
  pw_named_size *items;
  size_t count, capacity;
} pw_named_sizes;

/* Adds sizes that are written as NAME=NUMBER. Of two with one name, the later holds. */
bool pw_named_sizes_read(pw_named_sizes *sizes, const pw_strings *texts, pw_error *error);
/* The size of this name, which then counts as used; or NULL. */
const pw_named_size *pw_named_sizes_use(pw_named_sizes *sizes, const char *name);
/* The call with values in place of the names. NULL if it also declares an input by one of them. */
const char *pw_named_sizes_apply(pw_named_sizes *sizes, const char *call, pw_error *error);
/* Fails if one was never used. */
bool pw_named_sizes_check(const pw_named_sizes *sizes, pw_error *error);
void pw_named_sizes_free(pw_named_sizes *sizes);

#endif
