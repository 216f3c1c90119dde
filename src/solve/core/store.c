#include "solve/core/store.h"

#include "base/tunables.h"

#include <assert.h>
#include <string.h>

void pw_store_init(pw_store *store, pw_terms *terms, const pw_solver_options *options) {
  *store = (pw_store){.terms = terms, .options = *options};
  PW_PUSH(store->model.vertices, (pw_vertex){0});
  PW_PUSH(store->graph.arcs, (pw_arc){0});
  PW_PUSH(store->graph.disequalities, (pw_arc){0});
  for (unsigned i = 0; i < PW_WEIGHT_FIXED_COUNT; i++)
    PW_PUSH(store->graph.weights, (pw_weight){i == PW_WEIGHT_ONE, false});
  PW_PUSH(store->graph.sums, (pw_sum){0});
  PW_PUSH(store->domains.holes, (pw_hole){0});
  PW_PUSH(store->domains.sets, (pw_byte_set){0});
  PW_PUSH(store->generals.constraints, PW_TRUE);
  PW_PUSH(store->generals.watches, (pw_general_watch){0});
  PW_PUSH(store->marks, pw_store_take_scope(store));
  pw_store_reset(store);
}

void pw_store_free(pw_store *store) {
  void *arrays[] = {store->slots.items,
                    store->model.vertices.items,
                    store->model.spare.items,
                    store->model.moves.items,
                    store->domains.sets.items,
                    store->domains.holes.items,
                    store->domains.trail.items,
                    store->graph.arcs.items,
                    store->graph.disequalities.items,
                    store->graph.weights.items,
                    store->graph.sums.items,
                    store->generals.constraints.items,
                    store->generals.watches.items,
                    store->marks.items,
                    store->repair.queue.items,
                    store->memos.values.items,
                    store->memos.intervals.items,
                    store->memos.variables.items,
                    store->memos.windows.items,
                    store->memos.bytes.items,
                    store->memos.shape_sets.items,
                    store->scratch.values.items,
                    store->scratch.conjuncts.items,
                    store->scratch.spine.items,
                    store->scratch.pending.items};
  for (size_t i = 0; i < PW_COUNT(arrays); i++) free(arrays[i]);
  pw_names_free(&store->memos.byte_shapes);
  pw_dag_free(&store->scratch.dag);
}

void pw_store_forget(pw_store *store) {
  store->memos.sweeps = pw_terms_peek(store->terms)->sweeps;
  store->model.version++;
  store->memos.oldest_interval = store->memos.interval_stamp + 1;
}

/* Gives back the memory of one long path, which would otherwise count against all later work. */
static pw_arc *shrink(pw_arc *arcs, size_t *capacity) {
  size_t kept = PW_TUNED(store_kept_arcs);
  if (*capacity <= kept) return arcs;
  *capacity = kept;
  return pw_memory_resize(arcs, kept, sizeof *arcs);
}

void pw_store_reset(pw_store *store) {
  store->graph.arcs.count = store->graph.disequalities.count = store->marks.count = 1;
  store->graph.arcs.items = shrink(store->graph.arcs.items, &store->graph.arcs.capacity);
  store->graph.disequalities.items =
      shrink(store->graph.disequalities.items, &store->graph.disequalities.capacity);
  store->domains.trail.count = 0;
  pw_store_restore(store, &store->marks.items[0]);
  while (store->model.vertices.count > 1) {
    pw_term term = PW_POP(store->model.vertices).term;
    store->slots.items[term] = 0;
  }
  store->model.spare.count = store->model.moves.count = 0;
  store->is_deferring = store->model.has_exact = false;
  store->generals.unchecked = UINT32_MAX;
  store->repair.last_direction = PW_UP;
  store->repair.work = store->repair.unused_value = 0;
  store->repair.spacing = 0;
  store->repair.next_reduction = PW_TUNED(reduction_arcs);
  store->repair.reduced_direction = PW_DOWN;
  store->random = (pw_random){0};
  pw_store_forget(store);
}

void pw_store_keep(const pw_store *store) {
  pw_terms *terms = store->terms;
  for (size_t i = 0; i < store->generals.constraints.count; i++)
    pw_terms_keep(terms, store->generals.constraints.items[i]);

  for (size_t i = 1; i < store->graph.sums.count; i++)
    pw_terms_keep(terms, pw_store_vertex(store, store->graph.sums.items[i].total)->term);
  for (size_t i = 1; store->model.has_exact && i < store->model.vertices.count; i++)
    pw_terms_keep(terms, store->model.vertices.items[i].exact);
}

void *pw_store_cover(void *items, size_t *count, size_t *capacity, pw_term term, size_t size) {
  size_t wanted = (size_t)term + 256;
  if (wanted > *capacity) items = pw_vector_grow(items, capacity, wanted, size);
  memset((char *)items + *count * size, 0, (wanted - *count) * size);
  *count = wanted;
  return items;
}

static void restore_domain(pw_store *store, const pw_saved_domain *saved) {
  pw_vertex *vertex = pw_store_vertex(store, saved->vertex);
  if (vertex->is_unsigned != saved->is_unsigned) pw_vertex_flip(vertex);
  vertex->low = saved->low;
  vertex->high = saved->high;
  vertex->excluded = saved->excluded;
}

static void drop_sum(pw_store *store, const pw_sum *sum) {
  pw_vertex *part = pw_store_vertex(store, sum->part), *total = pw_store_vertex(store, sum->total);
  assert(part->is_derived && part->sum == total->sum && !total->watches);
  part->sum = 0;
  part->is_derived = false;
  store->slots.items[total->term] = 0;
  *total = (pw_vertex){.is_unsigned = true}; /* a Boolean that is always false */
  PW_PUSH(store->model.spare, sum->total);
  store->model.version++;
}

/* Whether no stack has been popped below the scope. */
__attribute__((unused)) static bool is_open(const pw_store *store, const pw_store_scope *scope) {
  pw_store_scope now = pw_store_take_scope(store);
  return scope->arcs <= now.arcs && scope->disequalities <= now.disequalities &&
         scope->weights <= now.weights && scope->sums <= now.sums && scope->holes <= now.holes &&
         scope->sets <= now.sets && scope->domains <= now.domains &&
         scope->generals <= now.generals && scope->watches <= now.watches;
}

void pw_store_restore(pw_store *store, const pw_store_scope *scope) {
  assert(is_open(store, scope));
  while (store->graph.arcs.count > scope->arcs) pw_store_pop_arc(store);
  while (store->graph.disequalities.count > scope->disequalities) pw_store_pop_disequality(store);
  while (store->generals.watches.count > scope->watches) {
    pw_general_watch watch = PW_POP(store->generals.watches);
    assert(pw_store_vertex(store, watch.vertex)->watches == store->generals.watches.count);
    pw_store_vertex(store, watch.vertex)->watches = watch.next;
  }
  while (store->generals.constraints.count > scope->generals) {
    pw_term general = PW_POP(store->generals.constraints);
    store->slots.items[general] = 0;
  }
  if (store->domains.trail.count > scope->domains || store->graph.sums.count > scope->sums)
    store->memos.oldest_interval = store->memos.interval_stamp + 1;
  while (store->domains.trail.count > scope->domains)
    restore_domain(store, &PW_POP(store->domains.trail));
  while (store->graph.sums.count > scope->sums) drop_sum(store, &PW_POP(store->graph.sums));
  store->graph.weights.count = scope->weights;
  store->domains.holes.count = scope->holes;
  store->domains.sets.count = scope->sets;
}

size_t pw_store_mark(pw_store *store) {
  pw_store_scope scope = pw_store_take_scope(store);
  if (memcmp(&scope, &PW_LAST(store->marks), sizeof scope) != 0) PW_PUSH(store->marks, scope);
  return store->marks.count - 1;
}

void pw_store_undo(pw_store *store, size_t mark) {
  assert(mark < store->marks.count);
  const pw_store_scope *scope = &store->marks.items[mark];
  for (size_t at = scope->sums; at < store->graph.sums.count; at++) {
    pw_vertex *part = pw_store_vertex(store, store->graph.sums.items[at].part);
    part->key = pw_store_derived_key(store, part);
  }
  pw_store_restore(store, scope);
  store->marks.count = mark + 1;
}
