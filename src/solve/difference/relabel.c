#include "solve/difference/relabel.h"

#include "base/tunables.h"
#include "solve/difference/graph.h"
#include "solve/domain/domain.h"

#include <math.h>

bool pw_relabel_is_due(const pw_store *store) {
  size_t cost = store->model.vertices.count * PW_TUNED(relabel_vertex_cost) +
                store->graph.arcs.count + store->graph.disequalities.count +
                store->generals.watches.count * PW_TUNED(relabel_watch_cost);
  return store->repair.work >= cost + PW_TUNED(relabel_least_work) && store->graph.arcs.count > 1 &&
         PW_TUNED(relabel);
}

typedef struct ranked {
  int64_t key;
  pw_vertex_id vertex;
} ranked;

static int by_key(const void *left, const void *right) {
  const ranked *a = left, *b = right;
  return (a->key > b->key) - (a->key < b->key);
}

/* The part of the common bounds to spread over: values of a moderate size, if there are any. */
static pw_interval target_bounds(const pw_vertex *example, pw_interval common) {
  pw_sort sort = example->sort;
  pw_wide_key reach = (pw_wide_key)1 << PW_TUNED(relabel_integer_bits);
  pw_wide_key low = -reach - pw_vertex_bias(example), high = low + 2 * reach;
  if (pw_sort_is_float(sort)) {
    double scale = ldexp(1, PW_TUNED(relabel_float_bits));
    double top = fmin(pw_value_real(sort, pw_key_to_float(sort, common.high)), scale);
    high = pw_key_from_float(sort, pw_value_from_real(sort, top));
    low = pw_key_from_float(sort, pw_value_from_real(sort, top / scale));
  }
  low = PW_MAX(low, common.low);
  high = PW_MIN(high, common.high);
  return low < high ? (pw_interval){(int64_t)low, (int64_t)high} : common;
}

static bool place(pw_store *store, const ranked *order, size_t count, pw_interval range) {
  /* A quarter is left free at each end, for values that are yet to come. */
  pw_wide_key size = (pw_wide_key)range.high - range.low, spacing = size / 2 / count;
  if (spacing < 2 || spacing > PW_INTEGER_CONSTANTS) return false;
  for (size_t i = 0, first = 0, end = 0; i < count; i++) {
    /* Equal values stay equal, in the middle of enough room for all of them. */
    if (i == end) first = i;
    while (end < count && order[end].key == order[first].key) end++;
    pw_wide_key key = range.low + size / 4 + spacing * ((first + end) / 2);
    if (!pw_domain_allows(store, pw_store_vertex(store, order[i].vertex), key)) return false;
    pw_model_move(store, order[i].vertex, (int64_t)key);
  }
  if (!pw_graph_is_satisfied(store)) return false;
  store->repair.spacing = (int64_t)spacing;
  return true;
}

bool pw_relabel_vertices(pw_store *store) {
  const pw_vertex *example = pw_store_vertex(store, PW_LAST(store->graph.arcs).ends[0]);
  if (pw_vertex_is_byte(example) || store->graph.sums.count > 1 || store->model.has_exact)
    return false;
  ranked *order = pw_memory_new(store->model.vertices.count, sizeof *order);
  size_t count = 0;
  pw_interval common = {example->low, example->high};
  for (pw_vertex_id id = 1; id < store->model.vertices.count; id++) {
    const pw_vertex *vertex = pw_store_vertex(store, id);
    if (vertex->sort != example->sort || vertex->is_unsigned != example->is_unsigned ||
        !(vertex->arcs[PW_UP] | vertex->arcs[PW_DOWN]))
      continue;
    order[count++] = (ranked){vertex->key, id};
    common = (pw_interval){PW_MAX(common.low, vertex->low), PW_MIN(common.high, vertex->high)};
  }
  qsort(order, count, sizeof *order, by_key);
  bool placed = place(store, order, count, target_bounds(example, common));
  free(order);
  return placed;
}
