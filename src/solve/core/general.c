#include "solve/core/general.h"

#include "solve/core/window.h"

#include <assert.h>

static void watch(pw_store *store, pw_vertex_id id, uint32_t general) {
  pw_vertex *vertex = pw_store_vertex(store, id);
  if (store->generals.watches.items[vertex->watches].general == general) return;
  PW_PUSH(store->generals.watches, (pw_general_watch){id, general, vertex->watches});
  vertex->watches = (uint32_t)store->generals.watches.count - 1;
}

static void watch_variable(pw_store *store, pw_term variable, uint32_t general) {
  pw_vertex_id id = pw_model_vertex_of(store, variable);
  const pw_vertex *vertex = pw_store_vertex(store, id);
  if (vertex->is_derived) {
    watch(store, store->graph.sums.items[vertex->sum].total, general);
    watch(store, store->graph.sums.items[vertex->sum].base, general);
  } else {
    watch(store, id, general);
  }
}

void pw_general_push(pw_store *store, pw_term constraint) {
  assert(pw_term_sort(store->terms, constraint) == PW_SORT_BOOL &&
         pw_term_op(store->terms, constraint) != PW_OP_VARIABLE);
  uint32_t general = (uint32_t)store->generals.constraints.count;
  PW_PUSH(store->generals.constraints, constraint);
  PW_STORE_COVER(store->slots, constraint);
  store->slots.items[constraint] = general;
  pw_window_memo window = pw_window_of(store, constraint);
  for (uint64_t left = window.members; left; left &= left - 1)
    watch_variable(store,
                   pw_term_variable(store->terms, 8, window.group,
                                    window.first + (uint32_t)__builtin_ctzll(left)),
                   general);
  if (!window.is_scattered) return;
  pw_dag *dag = &store->scratch.dag;
  pw_dag_clear(dag);
  pw_dag_add(dag, store->terms, constraint);
  for (size_t i = 0; i < dag->variables.count; i++)
    watch_variable(store, dag->variables.items[i], general);
}

pw_term pw_general_violated(pw_store *store, const pw_vertex *vertex) {
  for (uint32_t at = vertex->watches; at; at = store->generals.watches.items[at].next) {
    uint32_t general = store->generals.watches.items[at].general;
    if (general < store->generals.unchecked && !pw_general_holds(store, general))
      return store->generals.constraints.items[general];
  }
  return PW_NO_TERM;
}

pw_term pw_general_violated_alone(pw_store *store, const pw_vertex *vertex) {
  const pw_general_watch *watches = store->generals.watches.items;
  for (uint32_t at = vertex->watches; at; at = watches[at].next) {
    /* The watches of one constraint are stored side by side. */
    uint32_t general = watches[at].general;
    bool alone = watches[at - 1].general != general &&
                 (at + 1 == store->generals.watches.count || watches[at + 1].general != general);
    if (alone && !pw_general_holds(store, general))
      return store->generals.constraints.items[general];
  }
  return PW_NO_TERM;
}
