#include "solve/refinement.h"

#include "base/tunables.h"
#include "solve/constraint/export.h"
#include "solve/local/field.h"

enum { MOST_ADDED = 16 };

typedef struct refiner {
  pw_store *store;
  pw_portfolio *portfolio;
  const pw_unchecked *unchecked;
  pw_term_list chosen, violated, domains;
  pw_vertex_list vertices; /* of the chosen constraints */
  unsigned stalls;         /* rounds since those last grew */
} refiner;

/* Whether each variable has a value of its own that a key holds, and nothing is a float. */
static bool is_plain(pw_store *store, const pw_dag *dag) {
  for (size_t at = 0; at < dag->nodes.count; at++)
    if (dag->nodes.items[at].sort > PW_MAX_WIDTH) return false;
  for (size_t i = 0; i < dag->variables.count; i++) {
    const pw_vertex *vertex =
        pw_store_vertex(store, pw_model_vertex_of(store, dag->variables.items[i]));
    if (vertex->sum || vertex->sort > 64) return false;
  }
  return true;
}

bool pw_refinement_applies(pw_store *store, pw_term violated) {
  if (!PW_TUNED(refine_rounds)) return false;
  pw_dag *dag = &store->scratch.dag;
  pw_dag_clear(dag);
  pw_dag_add(dag, store->terms, violated);
  for (size_t i = 0; i < dag->variables.count; i++)
    if (pw_term_sort(store->terms, dag->variables.items[i]) == 8) return is_plain(store, dag);
  return false;
}

/* Adds violated constraints to the chosen ones. False if the model now satisfies everything. */
static bool choose_more(refiner *self) {
  pw_term_list *violated = &self->violated;
  pw_violation_collect(self->store, self->unchecked, MOST_ADDED, violated);
  size_t before = self->chosen.count;
  for (size_t i = 0; i < violated->count; i++)
    if (!pw_field_is_equation(self->store, violated->items[i]))
      PW_PUSH(self->chosen, violated->items[i]);
  if (self->chosen.count > before) return true;
  if (!violated->count) return false;
  /* An equation may be a violated arc, which the repair of fields would not notice. */
  size_t moves = self->store->model.moves.count;
  pw_term obstacle = pw_field_repair(self->store, self->unchecked, violated->items[0]);
  if (!obstacle) {
    pw_term_list left = {0};
    pw_violation_collect(self->store, self->unchecked, 1, &left);
    obstacle = left.count ? left.items[0] : PW_NO_TERM;
    PW_RELEASE(left);
    if (!obstacle) return false;
    pw_model_undo(self->store, moves);
  }
  PW_PUSH(self->chosen, violated->items[0]);
  if (obstacle != violated->items[0]) PW_PUSH(self->chosen, obstacle);
  return true;
}

static bool has_vertex(const refiner *self, pw_vertex_id id) {
  uint32_t place = pw_store_vertex(self->store, id)->scratch;
  return place < self->vertices.count && self->vertices.items[place] == id;
}

/* Whether the watch is its constraint's first, and all of those are on the chosen vertices. */
static bool is_enclosed(const refiner *self, uint32_t first) {
  const pw_generals *generals = &self->store->generals;
  const pw_general_watch *watches = generals->watches.items;
  if (watches[first - 1].general == watches[first].general) return false;
  for (size_t at = first;
       at < generals->watches.count && watches[at].general == watches[first].general; at++)
    if (!has_vertex(self, watches[at].vertex)) return false;
  return true;
}

/* Rounds that bring no new variable tend to refuse one value each. Choosing every constraint on
 * these variables alone ends that. */
static void choose_enclosed(refiner *self) {
  pw_store *store = self->store;
  const pw_general_watch *watches = store->generals.watches.items;
  for (size_t i = 0; i < self->vertices.count; i++)
    pw_store_vertex(store, self->vertices.items[i])->scratch = (uint32_t)i;
  for (size_t i = 0; i < self->vertices.count; i++)
    for (uint32_t at = pw_store_vertex(store, self->vertices.items[i])->watches;
         at && self->chosen.count < PW_TUNED(slice_small); at = watches[at].next) {
      pw_term general = store->generals.constraints.items[watches[at].general];
      if (is_enclosed(self, at) && !pw_field_is_equation(store, general))
        pw_export_append_once(&self->chosen, general);
    }
}

static void note_vertices(refiner *self, const pw_dag *dag) {
  self->stalls = dag->variables.count == self->vertices.count ? self->stalls + 1 : 0;
  for (size_t i = self->vertices.count; i < dag->variables.count; i++)
    PW_PUSH(self->vertices, pw_store_slot(self->store, dag->variables.items[i]));
}

static void add_domains(refiner *self, pw_query *query) {
  pw_store *store = self->store;
  self->domains.count = 0;
  for (size_t i = 0; i < self->vertices.count; i++)
    pw_export_append_domain(store, self->vertices.items[i], &self->domains);
  for (size_t i = 0; i < self->domains.count; i++)
    PW_PUSH(query->roots, pw_dag_add(query->dag, store->terms, self->domains.items[i]));
}

static void install(const pw_query *query) {
  pw_store *store = query->store;
  for (size_t i = 0; i < query->dag->variables.count; i++) {
    pw_vertex_id id = pw_store_slot(store, query->dag->variables.items[i]);
    if (pw_model_value(store, id).bits != query->values[i].bits)
      pw_model_assign(store, id, query->values[i]);
  }
}

/* Moves the model to one of the chosen constraints and of all domains, if there is one. */
static pw_answer solve_chosen(refiner *self) {
  if (self->stalls == PW_TUNED(refine_stalls)) choose_enclosed(self);
  pw_query query = pw_query_new(self->store, &self->portfolio->backends, &self->chosen, NULL);
  pw_answer answer = PW_UNKNOWN;
  if (is_plain(self->store, query.dag)) {
    note_vertices(self, query.dag);
    add_domains(self, &query);
    answer = pw_portfolio_solve_briefly(self->portfolio, &query);
  }
  if (answer == PW_SAT) {
    pw_query_stay_near_model(&query, PW_TUNED(refine_restoring));
    install(&query);
  }
  pw_query_free(&query);
  return answer;
}

pw_answer pw_refinement_solve(pw_store *store, pw_portfolio *portfolio,
                              const pw_unchecked *unchecked) {
  refiner self = {.store = store, .portfolio = portfolio, .unchecked = unchecked};
  size_t start = store->model.moves.count;
  uint64_t limit = store->counts.effort + PW_TUNED(refine_effort);
  pw_answer answer = PW_SAT;
  for (unsigned round = 0; answer == PW_SAT && choose_more(&self); round++)
    answer = round < PW_TUNED(refine_rounds) && store->counts.effort < limit ? solve_chosen(&self)
                                                                             : PW_UNKNOWN;
  if (answer != PW_SAT) pw_model_undo(store, start);
  PW_RELEASE(self.chosen);
  PW_RELEASE(self.violated);
  PW_RELEASE(self.domains);
  PW_RELEASE(self.vertices);
  return answer;
}
