#include "solve/constraint/slice.h"

#include "solve/constraint/export.h"
#include "solve/core/model.h"

#include <assert.h>

typedef struct slicer {
  pw_store *store;
  pw_slice *slice;
  size_t limit;
  bool is_transitive; /* the other variables of each constraint join the slice */
  pw_map generals;    /* those that are already in the slice */
} slicer;

static bool has_vertex(const slicer *self, pw_vertex_id id) {
  uint32_t place = pw_store_vertex(self->store, id)->scratch;
  return place < self->slice->vertices.count && self->slice->vertices.items[place] == id;
}

static void add_vertex(slicer *self, pw_vertex_id id) {
  if (has_vertex(self, id)) return;
  pw_store_vertex(self->store, id)->scratch = (uint32_t)self->slice->vertices.count;
  PW_PUSH(self->slice->vertices, id);
}

static bool has_room(const slicer *self) {
  return self->slice->constraints.count <= self->limit &&
         self->slice->vertices.count <= self->limit;
}

static void follow_arcs(slicer *self, uint32_t at, unsigned end, bool are_disequalities) {
  pw_store *store = self->store;
  const pw_arc *arcs =
      are_disequalities ? store->graph.disequalities.items : store->graph.arcs.items;
  for (; at && has_room(self); at = arcs[at].next[end]) {
    if (self->is_transitive) add_vertex(self, arcs[at].ends[!end]);
    if (end && has_vertex(self, arcs[at].ends[0])) continue;
    if (are_disequalities)
      pw_export_append(&self->slice->constraints, pw_export_disequality(store, at));
    else
      pw_export_append_arc(store, at, &self->slice->constraints);
  }
}

static void follow_watches(slicer *self, uint32_t at) {
  pw_store *store = self->store;
  const pw_general_watch *watches = store->generals.watches.items;
  for (; at && has_room(self); at = watches[at].next) {
    uint32_t general = watches[at].general, first = at;
    if ((*pw_map_at(&self->generals, general))++) continue;
    pw_export_append(&self->slice->constraints, store->generals.constraints.items[general]);
    while (watches[first - 1].general == general) first--;
    for (; self->is_transitive && first < store->generals.watches.count &&
           watches[first].general == general;
         first++)
      add_vertex(self, watches[first].vertex);
  }
}

/* A breadth-first search from the variables of the constraint. False if it passes the limit. */
static bool gather(slicer *self, pw_term constraint) {
  pw_store *store = self->store;
  pw_slice *slice = self->slice;
  slice->vertices.count = slice->constraints.count = 0;
  PW_PUSH(slice->constraints, constraint);
  pw_dag_clear(&store->scratch.dag);
  pw_dag_add(&store->scratch.dag, store->terms, constraint);
  for (size_t i = 0; i < store->scratch.dag.variables.count; i++)
    add_vertex(self, pw_model_vertex_of(store, store->scratch.dag.variables.items[i]));
  for (size_t i = 0; i < slice->vertices.count && has_room(self); i++) {
    const pw_vertex *vertex = pw_store_vertex(store, slice->vertices.items[i]);
    pw_export_append_domain(store, slice->vertices.items[i], &slice->constraints);
    if (vertex->sum) {
      add_vertex(self, store->graph.sums.items[vertex->sum].total);
      add_vertex(self, store->graph.sums.items[vertex->sum].part);
    }
    for (unsigned end = 0; end < 2; end++) {
      follow_arcs(self, vertex->arcs[end], end, false);
      follow_arcs(self, vertex->disequalities[end], end, true);
    }
    follow_watches(self, vertex->watches);
  }
  pw_map_free(&self->generals);
  return has_room(self);
}

bool pw_slice_component(pw_store *store, pw_term constraint, size_t limit, pw_slice *slice) {
  return gather(&(slicer){store, slice, limit, true, {0}}, constraint);
}

bool pw_slice_neighbourhood(pw_store *store, pw_term constraint, size_t limit, pw_slice *slice) {
  assert(store->graph.sums.count == 1);
  slicer self = {store, slice, limit, false, {0}};
  if (!gather(&self, constraint)) return false;
  pw_dag *dag = &store->scratch.dag;
  for (size_t i = 0; i < slice->constraints.count; i++)
    pw_dag_add(dag, store->terms, slice->constraints.items[i]);
  for (size_t i = 0; i < dag->variables.count; i++) {
    pw_term variable = dag->variables.items[i];
    pw_vertex_id id = pw_model_vertex_of(store, variable);
    if (has_vertex(&self, id)) continue;
    pw_term value = pw_value_term(store->terms, pw_term_sort(store->terms, variable),
                                  pw_model_value(store, id));
    pw_export_append(&slice->constraints,
                     pw_term_binary(store->terms, PW_OP_EQUAL, variable, value));
  }
  return true;
}

void pw_slice_free(pw_slice *slice) {
  PW_RELEASE(slice->vertices);
  PW_RELEASE(slice->constraints);
}
