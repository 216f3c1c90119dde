#include "solve/vertex.h"

static uint64_t sign_bit(pw_sort sort) { return (pw_sort_mask(sort) >> 1) + 1; }

int64_t pw_float_nan(pw_sort sort) {
  return sort == PW_SORT_FLOAT ? 0x7f800001 : 0x7ff0000000000001;
}

int64_t pw_float_key(pw_sort sort, pw_value value) {
  int64_t size = (int64_t)(value.bits & (sign_bit(sort) - 1));
  if (size >= pw_float_nan(sort)) return pw_float_nan(sort);
  return value.bits & sign_bit(sort) ? -size : size;
}

pw_value pw_float_value(pw_sort sort, int64_t key) {
  if (key == pw_float_nan(sort)) return pw_value_from_real(sort, __builtin_nan(""));
  return (pw_value){key < 0 ? (uint64_t)-key | sign_bit(sort) : (uint64_t)key, PW_NO_TERM};
}

pw_range pw_vertex_extent(const pw_vertex *vertex) {
  if (pw_sort_is_float(vertex->sort))
    return (pw_range){1 - pw_float_nan(vertex->sort), pw_float_nan(vertex->sort)};
  if (vertex->sort >= 64) return (pw_range){INT64_MIN, INT64_MAX};
  int64_t mask = (int64_t)pw_sort_mask(vertex->sort);
  return vertex->is_unsigned ? (pw_range){0, mask} : (pw_range){-(mask >> 1) - 1, mask >> 1};
}

void pw_vertex_flip(pw_vertex *vertex) {
  uint64_t pattern = pw_vertex_pattern(vertex, vertex->key);
  vertex->is_unsigned = !vertex->is_unsigned;
  vertex->key = pw_vertex_key(vertex, pattern);
}

pw_vertex_id pw_vertex_add(pw_solver *solver, pw_term term) {
  pw_vertex vertex = {.term = term, .sort = pw_term_sort(solver->terms, term)};
  vertex.is_unsigned = vertex.sort <= 1;
  pw_range extent = pw_vertex_extent(&vertex);
  vertex.low = extent.low;
  vertex.high = extent.high;
  pw_vertex_id id = (pw_vertex_id)solver->vertices.count;
  if (solver->spare_vertices.count)
    id = PW_POP(solver->spare_vertices);
  else
    PW_PUSH(solver->vertices, vertex);
  solver->vertices.items[id] = vertex;
  PW_COVER(solver->slots, term);
  solver->slots.items[term] = id;
  return id;
}

pw_value pw_vertex_decode(const pw_vertex *vertex, int64_t key) {
  if (pw_sort_is_float(vertex->sort)) return pw_float_value(vertex->sort, key);
  return (pw_value){pw_vertex_pattern(vertex, key), PW_NO_TERM};
}

int64_t pw_vertex_encode(const pw_solver *solver, const pw_vertex *vertex, pw_value value,
                         bool *exact) {
  if (pw_sort_is_float(vertex->sort)) {
    *exact = value.bits == sign_bit(vertex->sort);
    return pw_float_key(vertex->sort, value);
  }
  int64_t key = pw_vertex_key(vertex, value.bits);
  *exact = value.high != PW_NO_TERM;
  if (vertex->sort != PW_SORT_INTEGER) return key;
  *exact = *exact || key > PW_INTEGER_KEYS || key < -PW_INTEGER_KEYS;
  if (!*exact) return key;
  while (value.high) value = pw_value_of(solver->terms, value.high);
  return (int64_t)value.bits < 0 ? -PW_INTEGER_KEYS - 1 : PW_INTEGER_KEYS + 1;
}

int64_t pw_vertex_current(const pw_solver *solver, const pw_vertex *vertex) {
  if (!vertex->is_derived) return vertex->key;
  const pw_sum *sum = &solver->sums.items[vertex->sum];
  return (int64_t)(pw_vertex_at(solver, sum->total)->key - sum->offset -
                   pw_vertex_at(solver, sum->base)->key);
}

pw_value pw_vertex_value(const pw_solver *solver, pw_vertex_id id) {
  const pw_vertex *vertex = pw_vertex_at(solver, id);
  if (vertex->exact) return pw_value_of(solver->terms, vertex->exact);
  return pw_vertex_decode(vertex, pw_vertex_current(solver, vertex));
}

void pw_vertex_assign(pw_solver *solver, pw_vertex_id id, pw_value value) {
  pw_vertex *vertex = pw_vertex_at(solver, id);
  bool exact = false;
  pw_vertex_move(solver, id, pw_vertex_encode(solver, vertex, value, &exact));
  if (!exact) return;
  vertex->exact = pw_value_term(solver->terms, vertex->sort, value);
  solver->has_exact = true;
}

void pw_vertex_take_back(pw_solver *solver, size_t count) {
  while (solver->moves.count > count) {
    pw_move move = PW_POP(solver->moves);
    pw_vertex *vertex = pw_vertex_at(solver, move.vertex);
    vertex->key = pw_vertex_key(vertex, move.pattern);
    vertex->exact = move.exact;
    solver->version++;
  }
}
