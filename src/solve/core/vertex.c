#include "solve/core/vertex.h"

#include <assert.h>

static uint64_t sign_bit(pw_sort sort) { return (pw_sort_mask(sort) >> 1) + 1; }

int64_t pw_key_of_nan(pw_sort sort) {
  return sort == PW_SORT_FLOAT ? 0x7f800001 : 0x7ff0000000000001;
}

int64_t pw_key_from_float(pw_sort sort, pw_value value) {
  int64_t size = (int64_t)(value.bits & (sign_bit(sort) - 1));
  if (size >= pw_key_of_nan(sort)) return pw_key_of_nan(sort);
  return value.bits & sign_bit(sort) ? -size : size;
}

pw_value pw_key_to_float(pw_sort sort, int64_t key) {
  if (key == pw_key_of_nan(sort)) return pw_value_from_real(sort, __builtin_nan(""));
  return (pw_value){key < 0 ? (uint64_t)-key | sign_bit(sort) : (uint64_t)key, PW_NO_TERM};
}

pw_interval pw_vertex_extent(const pw_vertex *vertex) {
  if (pw_sort_is_float(vertex->sort))
    return (pw_interval){1 - pw_key_of_nan(vertex->sort), pw_key_of_nan(vertex->sort)};
  if (vertex->sort >= 64) return (pw_interval){INT64_MIN, INT64_MAX};
  int64_t mask = (int64_t)pw_sort_mask(vertex->sort);
  return vertex->is_unsigned ? (pw_interval){0, mask} : (pw_interval){-(mask >> 1) - 1, mask >> 1};
}

void pw_vertex_flip(pw_vertex *vertex) {
  assert(pw_sort_is_bits(vertex->sort) && vertex->sort <= 64);
  uint64_t pattern = pw_vertex_pattern(vertex, vertex->key);
  vertex->is_unsigned = !vertex->is_unsigned;
  vertex->key = pw_vertex_key(vertex, pattern);
}

pw_value pw_vertex_decode(const pw_vertex *vertex, int64_t key) {
  if (pw_sort_is_float(vertex->sort)) return pw_key_to_float(vertex->sort, key);
  return (pw_value){pw_vertex_pattern(vertex, key), PW_NO_TERM};
}

int64_t pw_vertex_encode(const pw_terms *terms, const pw_vertex *vertex, pw_value value,
                         bool *exact) {
  if (pw_sort_is_float(vertex->sort)) {
    *exact = value.bits == sign_bit(vertex->sort);
    return pw_key_from_float(vertex->sort, value);
  }
  int64_t key = pw_vertex_key(vertex, value.bits);
  *exact = value.high != PW_NO_TERM;
  if (vertex->sort != PW_SORT_INTEGER) return key;
  *exact = *exact || key > PW_INTEGER_KEYS || key < -PW_INTEGER_KEYS;
  if (!*exact) return key;
  while (value.high) value = pw_value_of(terms, value.high);
  return (int64_t)value.bits < 0 ? -PW_INTEGER_KEYS - 1 : PW_INTEGER_KEYS + 1;
}
