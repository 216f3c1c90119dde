#include "lang/beam/value/ground.h"

#include "lang/beam/value/bits.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/number.h"

void pw_beam_push_parts(pw_beam_pairs *pending, pw_beam_value value) {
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

bool pw_beam_is_ground(pw_beam_value value) {
  if (pw_beam_tag_of(value) > PW_BEAM_TAG_CONS) return !is_open(value);
  pw_arena arena = {0};
  pw_beam_pairs pending;
  pw_beam_pairs_start(&pending, &arena);
  size_t cells = 0;
  bool is_ground;
  do {
    is_ground = ++cells <= PW_BEAM_MAX_WALKED_CELLS && !is_open(value);
    if (is_ground) pw_beam_push_parts(&pending, value);
  } while (is_ground && pw_beam_pairs_pop(&pending, &value, &value));
  pw_arena_free(&arena);
  return is_ground;
}

/* Compares the outermost layer, and leaves the parts pending. */
static bool same_layer(pw_beam_value a, pw_beam_value b, pw_beam_pairs *pending) {
  if (a == b) return true;
  pw_beam_kind kind = pw_beam_kind_of(a);
  if (kind != pw_beam_kind_of(b)) return false;
  if (kind == PW_BEAM_KIND_INTEGER || kind == PW_BEAM_KIND_FLOAT)
    return pw_beam_number_order(a, b) == 0;
  if (kind == PW_BEAM_KIND_BITS) return pw_beam_bits_order(a, b) == 0;
  if (kind == PW_BEAM_KIND_MAP) {
    if (pw_beam_map_size(a) != pw_beam_map_size(b)) return false;
    pw_beam_columns left = pw_beam_map_columns(pending->arena, a),
                    right = pw_beam_map_columns(pending->arena, b);
    pw_beam_pairs_push(pending, left.keys, right.keys, left.count);
    pw_beam_pairs_push(pending, left.values, right.values, left.count);
    return true;
  }
  if (kind != PW_BEAM_KIND_CONS && kind != PW_BEAM_KIND_TUPLE) return false;
  size_t count, other_count;
  const pw_beam_value *left = pw_beam_parts_of(a, &count),
                      *right = pw_beam_parts_of(b, &other_count);
  if (count == other_count) pw_beam_pairs_push(pending, left, right, count);
  return count == other_count;
}

bool pw_beam_same_ground(pw_beam_value a, pw_beam_value b) {
  if (pw_beam_is_immediate(a)) return a == b;
  pw_arena arena = {0};
  pw_beam_pairs pending;
  pw_beam_pairs_start(&pending, &arena);
  bool same = same_layer(a, b, &pending);
  while (same && pw_beam_pairs_pop(&pending, &a, &b)) same = same_layer(a, b, &pending);
  pw_arena_free(&arena);
  return same;
}
