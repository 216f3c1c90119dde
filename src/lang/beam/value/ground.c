/* Looking through one value for what is not ground. */
#include "lang/beam/bits/compare.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/value/fun.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/pairs.h"

/* A value that shares its parts can have far more cells than memory does. */
enum { MAX_CELLS = 1 << 22 };

const pw_beam_value *pw_beam_parts_of(pw_beam_value value, size_t *count) {
  pw_beam_kind kind = pw_beam_kind_of(value);
  *count = kind == PW_BEAM_KIND_CONS ? 2 : 0;
  if (kind == PW_BEAM_KIND_CONS) return pw_beam_pointer_of(value);
  if (kind != PW_BEAM_KIND_TUPLE && kind != PW_BEAM_KIND_FUN) return NULL;
  *count = ((const pw_beam_box *)pw_beam_pointer_of(value))->size;
  return kind == PW_BEAM_KIND_TUPLE ? pw_beam_as_tuple(value)->elements
                                    : pw_beam_as_fun(value)->captured;
}

static void push_parts(pw_beam_pairs *pending, pw_beam_value value) {
  size_t count = 0;
  if (pw_beam_is_boxed(value, PW_BEAM_KIND_MAP)) {
    pw_beam_columns columns = pw_beam_map_columns(pending->arena, value);
    pw_beam_pairs_push(pending, columns.keys, columns.keys, columns.count);
    pw_beam_pairs_push(pending, columns.values, columns.values, columns.count);
  } else if (!pw_beam_is_lazy(value)) {
    const pw_beam_value *parts = pw_beam_parts_of(value, &count);
    pw_beam_pairs_push(pending, parts, parts, count);
  }
}

static bool is_open(pw_beam_value value) {
  return pw_beam_is_lazy(value) || pw_beam_is_term(value) ||
         (pw_beam_is_boxed(value, PW_BEAM_KIND_BITS) && !pw_beam_bits_is_concrete(value));
}

static bool has_loose_keys(pw_beam_value value) {
  return pw_beam_is_boxed(value, PW_BEAM_KIND_MAP) &&
         pw_beam_map_ground_count(value) < pw_beam_map_size(value);
}

/* Counts the cells that pass the test, up to `enough`, which is also what too many cells give. */
static size_t count_cells(pw_beam_value value, bool (*test)(pw_beam_value), size_t enough) {
  pw_arena arena = {0};
  pw_beam_pairs pending;
  pw_beam_pairs_start(&pending, &arena);
  size_t found = 0, cells = 0;
  do {
    found = ++cells > MAX_CELLS ? enough : found + test(value);
    if (found == enough) break;
    push_parts(&pending, pw_beam_peek(value));
  } while (pw_beam_pairs_pop(&pending, &value, &value));
  pw_arena_free(&arena);
  return found;
}

bool pw_beam_is_ground(pw_beam_value value) {
  if (pw_beam_tag_of(value) > PW_BEAM_TAG_CONS) return !is_open(value);
  return !count_cells(value, is_open, 1);
}

bool pw_beam_is_too_deep_for_key(pw_beam_value value) {
  enum { MAX_LOOSE_MAPS = 200 };
  return count_cells(value, has_loose_keys, MAX_LOOSE_MAPS) == MAX_LOOSE_MAPS;
}
