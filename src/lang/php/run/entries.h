/* How arrays are stored. Values sit in chunks, so a new version copies one chunk and the table of
 * chunks. Keys sit in a shape that only grows, which all versions with the same first keys share.
 */
#ifndef PW_LANG_PHP_RUN_ENTRIES_H
#define PW_LANG_PHP_RUN_ENTRIES_H

#include "lang/php/run/node.h"

enum { PW_PHP_CHUNK = 32, PW_PHP_MAX_ENTRIES = 8192 };

typedef struct pw_php_entries {
  struct pw_php_shape *shape; /* NULL if each key is its position */
  uint32_t count;             /* of positions; one that holds NULL is a gap */
  uint32_t size, unsure;      /* entries, and those of them that may be absent */
  uint32_t cursor;
  uint32_t rest_at;     /* the position at which the rest begins */
  uint32_t overwritten; /* a store under an unknown key may have replaced the entries before this */
  bool is_next_unsure;  /* the next integer key may be lower than `next_key` */
  bool is_loose;        /* and so, after an append, may the integer keys that it has */
  bool is_unordered;    /* it is large, and an entry was put in a gap rather than at the end */
  bool has_late_rest;   /* more of the rest comes after the entries that follow `rest_at` */
  int64_t next_key;
  uint64_t sum;                    /* of the entries' hashes */
  pw_php_value base;               /* the unknown that it was before it was written to, or NULL */
  pw_php_value stored, stored_key; /* a closed summary of what was stored under unknown keys */
  pw_php_value rest, rest_key;     /* both of those together */
  const pw_php_value *chunks[];
} pw_php_entries;

static inline pw_php_value pw_php_entry_at(const pw_php_entries *entries, uint32_t position) {
  return position < entries->count
             ? entries->chunks[position / PW_PHP_CHUNK][position % PW_PHP_CHUNK]
             : NULL;
}

/* entries.c. Keys here are constant integers and strings. */
pw_php_value pw_php_key_at(pw_php *php, const pw_php_entries *entries, uint32_t position);
/* The key's position, or UINT32_MAX if the array has nothing there. */
uint32_t pw_php_position_of(pw_php *php, const pw_php_entries *entries, pw_php_value key);
/* A copy to change, with room for `count` positions, and then to finish. */
pw_page_node *pw_php_copy_array(pw_php *php, pw_php_value array, uint32_t count);
pw_php_value pw_php_finish_array(pw_page_node *array);
/* Changes one position of such a copy. */
void pw_php_put_at(pw_php *php, pw_page_node *array, uint32_t position, pw_php_value value);
/* The array with a new last entry. */
pw_php_value pw_php_push_entry(pw_php *php, pw_php_value array, pw_php_value key,
                               pw_php_value value);
/* An array like `model` with other values, NULL for gaps. With `keys`, which are distinct, it has
 * those instead of the model's. It is still to be finished. */
pw_page_node *pw_php_build_array(pw_php *php, pw_php_value model, const pw_php_value *keys,
                                 const pw_php_value *values, uint32_t count);

/* array.c */
/* The integer or string that a constant scalar is as a key. */
pw_php_value pw_php_normal_key(pw_php *php, pw_php_value key);
/* A key that is a wide choice becomes one string that stands for them all. */
pw_php_value pw_php_manageable_key(pw_php *php, pw_php_value key, bool is_nested);
/* As pw_php_array_get, with aliases left in. */
pw_php_value pw_php_array_peek(pw_php *php, pw_php_value array, pw_php_value key);
/* What the array has under a constant key that is not among its entries. */
pw_php_value pw_php_array_miss(pw_php *php, const pw_php_entries *entries, pw_php_value key);
pw_php_value pw_php_array_over(pw_php *php, pw_php_value unknown);
/* Works out `rest` and `rest_key` in a copy. */
void pw_php_update_rest(pw_php *php, pw_page_node *array);

/* array_merge.c. NULL if their keys are in conflicting orders, unless it is forced. */
pw_php_value pw_php_merge_arrays(pw_php *php, pw_php_condition condition, pw_php_value a,
                                 pw_php_value b, bool is_forced);
/* Whether two arrays deep inside a costly merge should become one unknown. */
bool pw_php_is_tangled(const pw_php *php, pw_php_value a, pw_php_value b);
pw_php_value pw_php_blur_array(pw_php *php, pw_php_value array);
pw_php_value pw_php_cover_array(pw_php *php, pw_php_value old, pw_php_value added, unsigned room);

#endif
