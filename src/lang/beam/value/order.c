#include "lang/beam/value/order.h"

#include "lang/beam/value/bits.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/number.h"
#include "lang/beam/value/pairs.h"

#include <assert.h>
#include <math.h>
#include <string.h>

int pw_beam_order_atoms(const pw_beam_atoms *atoms, pw_beam_value a, pw_beam_value b) {
  size_t size = 0, other = 0;
  const char *left = pw_beam_atoms_text(atoms, a, &size),
             *right = pw_beam_atoms_text(atoms, b, &other);
  int order = memcmp(left, right, PW_MIN(size, other));
  return order ? order : pw_beam_order_unsigned(size, other);
}

int pw_beam_order_code(const pw_beam_atoms *atoms, pw_beam_value a, pw_beam_value b) {
  pw_beam_value left[PW_BEAM_FUN_KEYS], right[PW_BEAM_FUN_KEYS];
  pw_beam_fun_keys(a, left);
  pw_beam_fun_keys(b, right);
  int order = 0;
  for (unsigned i = 0; i < PW_BEAM_FUN_KEYS && !order; i++)
    order = pw_beam_order_immediates(atoms, left[i], right[i]);
  return order;
}

static int order_numbers(pw_beam_value a, pw_beam_value b) {
  int order = pw_beam_number_order(a, b);
  if (order || !pw_beam_number_is_float(a)) return order;
  return pw_beam_order_unsigned(!signbit(pw_beam_number_double(a)),
                                !signbit(pw_beam_number_double(b)));
}

/* Maps are ordered by their sizes, then by all of their keys, and then by their values. */
static int order_maps(pw_beam_value a, pw_beam_value b, pw_beam_pairs *pending) {
  if (pw_beam_map_size(a) != pw_beam_map_size(b))
    return pw_beam_order_unsigned(pw_beam_map_size(a), pw_beam_map_size(b));
  pw_beam_columns left = pw_beam_map_columns(pending->arena, a),
                  right = pw_beam_map_columns(pending->arena, b);
  pw_beam_pairs_push(pending, left.values, right.values, left.count);
  pw_beam_pairs_push(pending, left.keys, right.keys, left.count);
  return 0;
}

static int order_parts(pw_beam_value a, pw_beam_value b, pw_beam_pairs *pending) {
  size_t count, other_count;
  const pw_beam_value *left = pw_beam_parts_of(a, &count),
                      *right = pw_beam_parts_of(b, &other_count);
  if (count == other_count) pw_beam_pairs_push(pending, left, right, count);
  return pw_beam_order_unsigned(count, other_count);
}

/* Orders the outermost layer. If that ties, the parts are left pending. */
static int order_layer(const pw_beam_atoms *atoms, pw_beam_value a, pw_beam_value b,
                       pw_beam_pairs *pending) {
  if (a == b) return 0;
  assert(!pw_beam_is_term(a) && !pw_beam_is_term(b));
  pw_beam_kind kind = pw_beam_kind_of(a);
  if (kind != pw_beam_kind_of(b)) return pw_beam_order_unsigned(kind, pw_beam_kind_of(b));
  switch (kind) {
  case PW_BEAM_KIND_INTEGER:
  case PW_BEAM_KIND_FLOAT: return order_numbers(a, b);
  case PW_BEAM_KIND_FUN: {
    int order = pw_beam_order_code(atoms, a, b);
    return order ? order : order_parts(a, b, pending);
  }
  case PW_BEAM_KIND_TUPLE:
  case PW_BEAM_KIND_CONS: return order_parts(a, b, pending);
  case PW_BEAM_KIND_MAP: return order_maps(a, b, pending);
  case PW_BEAM_KIND_BITS: return pw_beam_bits_order(a, b);
  default: return pw_beam_order_immediates(atoms, a, b);
  }
}

int pw_beam_order_ground(const pw_beam_atoms *atoms, pw_beam_value a, pw_beam_value b) {
  pw_arena arena = {0};
  pw_beam_pairs pending;
  pw_beam_pairs_start(&pending, &arena);
  int order = order_layer(atoms, a, b, &pending);
  while (!order && pw_beam_pairs_pop(&pending, &a, &b)) order = order_layer(atoms, a, b, &pending);
  pw_arena_free(&arena);
  return order;
}
