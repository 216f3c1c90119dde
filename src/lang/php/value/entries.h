/* How arrays are stored: persistent, with copy-on-write chunks of values, and keys in a shared
 * shape (a hidden class).
 *
 * A new version copies one chunk and the table of chunks. A shape only grows, and all versions with
 * the same first keys share it. Keys here are constant integers and strings. */
#ifndef PW_LANG_PHP_VALUE_ENTRIES_H
#define PW_LANG_PHP_VALUE_ENTRIES_H

#include "lang/php/machine/types.h"

#include <assert.h>

enum { PW_PHP_CHUNK = 32, PW_PHP_MAX_ENTRIES = 8192 };
/* The cursor of an array whose position for current() and next() is unknown. */
#define PW_PHP_LOST_CURSOR UINT32_MAX

typedef struct pw_php_entries {
  struct pw_php_shape *shape; /* NULL if each key is its position */
  uint32_t count;             /* of positions; one that holds NULL is a gap */
  uint32_t size, unsure;      /* entries, and those of them that may be absent */
  uint32_t with_objects;      /* entries that hold an object or an alias */
  uint32_t cursor;
  uint32_t rest_at;     /* the position at which the rest begins */
  uint32_t overwritten; /* a store under an unknown key may have replaced the entries before this */
  bool is_next_unsure;  /* the next integer key may be lower than `next_key` */
  bool has_unsure_keys; /* and so, after an append, may those that it has */
  bool is_unordered;    /* it is large, and an entry was put in a gap rather than at the end */
  bool has_late_rest;   /* more of the rest comes after the entries that follow `rest_at` */
  bool has_next_key;    /* if not, `next_key` is 0, but a negative key would lower it */
  int64_t next_key;
  uint64_t sum;                    /* of the entries' hashes */
  pw_php_value base;               /* the unknown that it was before it was written to, or NULL */
  pw_php_value stored, stored_key; /* all that was stored under unknown keys, widened; or NULL */
  pw_php_value rest, rest_key;     /* any entry of `base` or of `stored` */
  pw_php_value by_pattern;         /* a closed array, or NULL; see domain/registry.h */
  const pw_php_value *chunks[];
} pw_php_entries;

extern const pw_php_value pw_php_empty_array;

static inline const pw_php_entries *pw_php_entries_of(pw_php_value array) {
  assert(array->kind == PW_PAGE_ARRAY);
  return array->pointer;
}

/* NULL for a gap, and past the end. */
static inline pw_php_value pw_php_entry_at(const pw_php_entries *entries, uint32_t position) {
  return position < entries->count
             ? entries->chunks[position / PW_PHP_CHUNK][position % PW_PHP_CHUNK]
             : NULL;
}

pw_php_value pw_php_key_at(pw_php *php, const pw_php_entries *entries, uint32_t position);
/* The key's position, or UINT32_MAX if the array has nothing there. */
uint32_t pw_php_position_of(pw_php *php, const pw_php_entries *entries, pw_php_value key);
/* A copy to change, with room for `count` positions, and then to finish. */
pw_page_node *pw_php_copy_array(pw_php *php, pw_php_value array, uint32_t count);
/* Changes one position of such a copy. */
void pw_php_put_at(pw_php *php, pw_page_node *array, uint32_t position, pw_php_value value);
/* Works out such a copy's hash and flags. */
pw_php_value pw_php_finish_array(pw_page_node *array);
/* An array like `model` with other values, NULL for gaps. With `keys`, which are distinct, it has
 * those instead of the model's. It is still to be finished. */
pw_page_node *pw_php_build_array(pw_php *php, pw_php_value model, const pw_php_value *keys,
                                 const pw_php_value *values, uint32_t count);
/* The array with a new last entry. */
pw_php_value pw_php_push_entry(pw_php *php, pw_php_value array, pw_php_value key,
                               pw_php_value value);
/* Any value of the rest, and any key of it; NULL if there is no rest. */
pw_php_value pw_php_array_rest(pw_php_value array);
pw_php_value pw_php_array_rest_key(pw_php_value array);
/* Its entries, those that may be absent included, but not its rest. */
size_t pw_php_array_size(pw_php_value array);
/* The position of current() and next(). */
uint32_t pw_php_array_cursor(pw_php_value array);
/* Whether the keys and their order are known: no rest, and every entry surely present. */
bool pw_php_array_is_exact(pw_php_value array);
/* An exact array without the entry at this position, which is its last, as array_pop leaves it. */
pw_php_value pw_php_without_last(pw_php *php, pw_php_value array, uint32_t position);
pw_php_value pw_php_array_with_cursor(pw_php *php, pw_php_value array, uint32_t cursor);

#endif
