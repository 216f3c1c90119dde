#include "solve/order.h"

#include <math.h>

typedef struct ranked {
  int64_t key;
  pw_vertex_id vertex;
} ranked;

static int by_key(const void *left, const void *right) {
  const ranked *a = left, *b = right;
  return (a->key > b->key) - (a->key < b->key);
}

/* The part of the common range to spread over: values of a moderate size, where there are any. */
static pw_range stage(const pw_vertex *example, pw_range common) {
  pw_sort sort = example->sort;
  pw_number low = -((pw_number)1 << 44) - pw_vertex_bias(example),
            high = low + ((pw_number)1 << 45);
  if (pw_sort_is_float(sort)) {
    double top = fmin(pw_value_real(sort, pw_float_value(sort, common.high)), 0x1p24);
    high = pw_float_key(sort, pw_value_from_real(sort, top));
    low = pw_float_key(sort, pw_value_from_real(sort, top / 0x1p24));
  }
  low = PW_MAX(low, common.low);
  high = PW_MIN(high, common.high);
  return low < high ? (pw_range){(int64_t)low, (int64_t)high} : common;
}

static bool place(pw_solver *solver, const ranked *order, size_t count, pw_range range) {
  /* A quarter is left free at each end, for values that are yet to come. */
  pw_number size = (pw_number)range.high - range.low, spacing = size / 2 / count;
  if (spacing < 2 || spacing > PW_INTEGER_CONSTANTS) return false;
  for (size_t i = 0, first = 0, end = 0; i < count; i++) {
    /* Equal values stay equal, in the middle of enough room for all of them. */
    if (i == end) first = i;
    while (end < count && order[end].key == order[first].key) end++;
    pw_number key = range.low + size / 4 + spacing * ((first + end) / 2);
    if (!pw_domain_allows(solver, pw_vertex_at(solver, order[i].vertex), key)) return false;
    pw_vertex_move(solver, order[i].vertex, (int64_t)key);
  }
  for (size_t i = 1; i < solver->edges.count; i++)
    if (pw_edge_excess(solver, &solver->edges.items[i]) > 0) return false;
  solver->spacing = (int64_t)spacing;
  return true;
}

bool pw_spread_values(pw_solver *solver) {
  const pw_vertex *example = pw_vertex_at(solver, PW_LAST(solver->edges).ends[0]);
  if (pw_vertex_is_byte(example) || solver->sums.count > 1 || solver->has_exact) return false;
  ranked *order = pw_memory_new(solver->vertices.count, sizeof *order);
  size_t count = 0;
  pw_range common = {example->low, example->high};
  for (pw_vertex_id id = 1; id < solver->vertices.count; id++) {
    const pw_vertex *vertex = pw_vertex_at(solver, id);
    if (vertex->sort != example->sort || vertex->is_unsigned != example->is_unsigned ||
        !(vertex->edges[PW_UP] | vertex->edges[PW_DOWN]))
      continue;
    order[count++] = (ranked){vertex->key, id};
    common = (pw_range){PW_MAX(common.low, vertex->low), PW_MIN(common.high, vertex->high)};
  }
  qsort(order, count, sizeof *order, by_key);
  bool placed = place(solver, order, count, stage(example, common));
  free(order);
  return placed;
}
