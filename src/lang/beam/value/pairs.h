/* A stack for walking two values in step without recursion. */
#ifndef PW_LANG_BEAM_VALUE_PAIRS_H
#define PW_LANG_BEAM_VALUE_PAIRS_H

#include "lang/beam/value/fun.h"

#include <string.h>

enum { PW_BEAM_PAIRS_INLINE = 32 };

typedef struct pw_beam_pairs_run {
  const pw_beam_value *left, *right;
  size_t count;
} pw_beam_pairs_run;

typedef struct pw_beam_pairs {
  pw_arena *arena; /* takes what does not fit in `first` */
  pw_beam_pairs_run *runs;
  size_t count, capacity;
  pw_beam_pairs_run first[PW_BEAM_PAIRS_INLINE];
} pw_beam_pairs;

static inline void pw_beam_pairs_start(pw_beam_pairs *pairs, pw_arena *arena) {
  pairs->arena = arena;
  pairs->runs = pairs->first;
  pairs->count = 0;
  pairs->capacity = PW_BEAM_PAIRS_INLINE;
}

/* The arrays are borrowed, and their pairs come next, first to last. */
static inline void pw_beam_pairs_push(pw_beam_pairs *pairs, const pw_beam_value *left,
                                      const pw_beam_value *right, size_t count) {
  if (!count) return;
  if (pairs->count == pairs->capacity) {
    pw_beam_pairs_run *runs = pw_arena_new(pairs->arena, pairs->capacity *= 4, sizeof *runs);
    pairs->runs = memcpy(runs, pairs->runs, pairs->count * sizeof *runs);
  }
  pairs->runs[pairs->count++] = (pw_beam_pairs_run){left, right, count};
}

static inline bool pw_beam_pairs_pop(pw_beam_pairs *pairs, pw_beam_value *left,
                                     pw_beam_value *right) {
  if (!pairs->count) return false;
  pw_beam_pairs_run *run = &pairs->runs[pairs->count - 1];
  *left = *run->left++;
  *right = *run->right++;
  if (--run->count == 0) pairs->count--;
  return true;
}

/* The values directly inside a list cell, tuple or fun; none for any other that is not lazy. */
static inline const pw_beam_value *pw_beam_parts_of(pw_beam_value value, size_t *count) {
  pw_beam_kind kind = pw_beam_kind_of(value);
  *count = kind == PW_BEAM_KIND_CONS ? 2 : 0;
  if (kind == PW_BEAM_KIND_CONS) return pw_beam_pointer_of(value);
  if (kind != PW_BEAM_KIND_TUPLE && kind != PW_BEAM_KIND_FUN) return NULL;
  *count = ((const pw_beam_box *)pw_beam_pointer_of(value))->size;
  return kind == PW_BEAM_KIND_TUPLE ? pw_beam_as_tuple(value)->elements
                                    : pw_beam_as_fun(value)->captured;
}

#endif
