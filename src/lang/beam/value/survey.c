/* Looking through one value for what is not ground. */
#include "lang/beam/input/lazy.h"
#include "lang/beam/value/bits_compare.h"
#include "lang/beam/value/compare.h"
#include "lang/beam/value/fun.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/pairs.h"

/* A value that shares its parts can have far more cells than memory does. */
enum { MAX_CELLS = 1 << 22 };

const pw_value *pw_pairs_parts(pw_value value, size_t *count) {
  pw_kind kind = pw_value_kind(value);
  *count = kind == PW_KIND_CONS ? 2 : 0;
  if (kind == PW_KIND_CONS) return pw_value_pointer(value);
  if (kind != PW_KIND_TUPLE && kind != PW_KIND_FUN) return NULL;
  *count = ((const pw_box *)pw_value_pointer(value))->size;
  return kind == PW_KIND_TUPLE ? pw_value_tuple(value)->elements : pw_value_fun(value)->captured;
}

static void push_parts(pw_pairs *pending, pw_value value) {
  size_t count = 0;
  if (pw_value_is_boxed(value, PW_KIND_MAP)) {
    pw_columns columns = pw_value_map_columns(pending->arena, value);
    pw_pairs_push(pending, columns.keys, columns.keys, columns.count);
    pw_pairs_push(pending, columns.values, columns.values, columns.count);
  } else if (!pw_value_is_lazy(value)) {
    const pw_value *parts = pw_pairs_parts(value, &count);
    pw_pairs_push(pending, parts, parts, count);
  }
}

static bool is_open(pw_value value) {
  return pw_value_is_lazy(value) || pw_value_is_term(value) ||
         (pw_value_is_boxed(value, PW_KIND_BITS) && !pw_bits_is_concrete(value));
}

static bool has_loose_keys(pw_value value) {
  return pw_value_is_boxed(value, PW_KIND_MAP) &&
         pw_value_map_ordered(value) < pw_value_map_size(value);
}

/* Counts the cells that pass the test, up to `enough`, which is also what too many cells give. */
static size_t count_cells(pw_value value, bool (*test)(pw_value), size_t enough) {
  pw_arena arena = {0};
  pw_pairs pending;
  pw_pairs_start(&pending, &arena);
  size_t found = 0, cells = 0;
  do {
    found = ++cells > MAX_CELLS ? enough : found + test(value);
    if (found == enough) break;
    push_parts(&pending, pw_beam_peek(value));
  } while (pw_pairs_pop(&pending, &value, &value));
  pw_arena_free(&arena);
  return found;
}

bool pw_compare_is_ground(pw_value value) {
  if (pw_value_tag(value) > PW_TAG_CONS) return !is_open(value);
  return !count_cells(value, is_open, 1);
}

bool pw_compare_is_tangled(pw_value value) {
  enum { MAX_LOOSE_MAPS = 200 };
  return count_cells(value, has_loose_keys, MAX_LOOSE_MAPS) == MAX_LOOSE_MAPS;
}
