#include "solve/difference/reduction.h"

#include "base/tunables.h"

/* How many older arcs each is set beside, and the limits of the search for a path. */
enum { OLDER_ARCS = 2, LONGEST_PATH = 4, SEARCHED_ARCS = 24 };

/* The weight of an arc that is to go. */
#define DROPPED UINT32_MAX

/* A search for a path. Neighbouring arcs mostly ask for the same one, so the last is kept. */
typedef struct search {
  pw_vertex_id vertices[LONGEST_PATH + 1]; /* from its start; all 0 if none is kept */
  pw_vertex_id goal;
  int64_t amount; /* along the path; or negative if there is none */
} search;

typedef struct reducer {
  pw_store *store;
  pw_direction direction; /* of the lists that are read */
  pw_vertex_id shared;    /* the vertex whose arcs are compared, which no path may pass */
  int fuel;
  uint64_t work;
  search searches[OLDER_ARCS];
} reducer;

/* These weights are their amounts. */
static bool is_ordering(const pw_arc *arc) { return arc->weight <= PW_WEIGHT_ONE; }

/* The amount along a path on from `length`, or a negative number. The goal is looked for among all
 * the neighbours first. */
static int64_t find_path(reducer *self, search *path, unsigned length) {
  if (path->vertices[length] == path->goal) return 0;
  if (length == LONGEST_PATH) return -1;
  const pw_arc *arcs = self->store->graph.arcs.items;
  uint32_t first = pw_store_vertex(self->store, path->vertices[length])->arcs[self->direction];
  for (unsigned is_deeper = 0; is_deeper < 2; is_deeper++)
    for (uint32_t at = first, seen = 0; at && seen < LONGEST_PATH && self->fuel > 0;
         at = arcs[at].next[self->direction], seen++) {
      pw_vertex_id next = arcs[at].ends[!self->direction];
      if (!is_ordering(&arcs[at]) || next == self->shared || (!is_deeper && next != path->goal))
        continue;
      self->fuel--;
      path->vertices[length + 1] = next;
      int64_t rest = find_path(self, path, length + 1);
      if (rest >= 0) return rest + arcs[at].weight;
    }
  return -1;
}

static bool passes(const search *path, pw_vertex_id id) {
  bool is_found = false;
  for (unsigned i = 0; i <= LONGEST_PATH; i++) is_found |= path->vertices[i] == id;
  return is_found;
}

static bool implies(reducer *self, search *path, const pw_arc *newer, const pw_arc *older) {
  pw_vertex_id start = newer->ends[!self->direction], goal = older->ends[!self->direction];
  if (path->vertices[0] != start || path->goal != goal) {
    *path = (search){{start}, goal, 0};
    self->fuel = SEARCHED_ARCS;
    path->amount = find_path(self, path, 0);
    self->work += (uint64_t)(SEARCHED_ARCS - self->fuel);
  }
  return path->amount >= 0 && path->amount + newer->weight >= older->weight;
}

/* Each arc goes on the word of arcs that are still there, so a cycle loses none that it needs. Only
 * the shared vertex loses arcs, so a path that avoids it stays whole. */
static bool drop_older(reducer *self, pw_arc *newer) {
  pw_arc *arcs = self->store->graph.arcs.items;
  self->shared = newer->ends[self->direction];
  for (unsigned i = 0; i < OLDER_ARCS; i++)
    if (passes(&self->searches[i], self->shared)) self->searches[i] = (search){0};
  bool has_dropped = false;
  uint32_t *link = &newer->next[self->direction];
  for (unsigned i = 0; i < OLDER_ARCS && *link; i++) {
    pw_arc *older = &arcs[*link];
    if (is_ordering(older) && implies(self, &self->searches[i], newer, older)) {
      older->weight = DROPPED;
      *link = older->next[self->direction];
      has_dropped = true;
    } else {
      link = &older->next[self->direction];
    }
  }
  return has_dropped;
}

/* The arcs that stay keep their order. */
static void close_gaps(pw_store *store) {
  size_t count = store->graph.arcs.count;
  for (pw_vertex_id id = 1; id < store->model.vertices.count; id++)
    pw_store_vertex(store, id)->arcs[PW_UP] = pw_store_vertex(store, id)->arcs[PW_DOWN] = 0;
  store->graph.arcs.count = 1;
  for (size_t at = 1; at < count; at++) {
    pw_arc arc = store->graph.arcs.items[at];
    if (arc.weight != DROPPED) pw_graph_push_arc(store, arc.ends[0], arc.ends[1], arc.weight);
  }
}

static void reduce_lists(pw_store *store, pw_direction direction) {
  reducer self = {.store = store, .direction = direction};
  pw_arc *arcs = store->graph.arcs.items;
  bool has_dropped = false;
  for (pw_arc *arc = arcs + 1; arc < arcs + store->graph.arcs.count; arc++)
    if (is_ordering(arc) && arc->next[direction] && arc->ends[0] != arc->ends[1])
      has_dropped |= drop_older(&self, arc);
  pw_store_charge(store, (store->graph.arcs.count / 4 + self.work) * PW_TUNED(effort_arc));
  if (has_dropped) close_gaps(store);
}

void pw_reduction_run(pw_store *store) {
  assert(store->marks.count == 1 && !store->is_deferring);
  size_t before = store->graph.arcs.count;
  /* The direction that paid last time goes first, and the other only if that drops little. */
  for (unsigned turn = 0; turn < 2 && store->graph.arcs.count > before / 2; turn++) {
    if (turn) store->repair.reduced_direction = !store->repair.reduced_direction;
    reduce_lists(store, store->repair.reduced_direction);
  }
  store->repair.next_reduction =
      PW_MAX(PW_TUNED(reduction_growth) * (store->graph.arcs.count + store->model.vertices.count),
             PW_TUNED(reduction_arcs));
}
