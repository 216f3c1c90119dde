#include "solve/independence.h"

#include "base/tunables.h"
#include "solve/constraint/slice.h"

/* Z3 would not finish reading a larger query within any sensible limit. */
enum { MOST_CONSTRAINTS = 1 << 21 };

static int ascending(const void *left, const void *right) {
  uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

/* Makes the query's values the model's, and recomputes the totals of the sums that they are parts
 * of. */
static void install(const pw_query *query, const pw_slice *slice) {
  pw_store *store = query->store;
  for (size_t i = 0; i < query->dag->variables.count; i++)
    pw_model_assign(store, pw_model_vertex_of(store, query->dag->variables.items[i]),
                    query->values[i]);
  /* Older sums first, since newer ones are built on them. */
  uint32_t *sums = pw_memory_new(slice->vertices.count + 1, sizeof *sums);
  size_t count = 0;
  for (size_t i = 0; i < slice->vertices.count; i++)
    if (pw_store_vertex(store, slice->vertices.items[i])->is_derived)
      sums[count++] = pw_store_vertex(store, slice->vertices.items[i])->sum;
  qsort(sums, count, sizeof *sums, ascending);
  for (size_t i = 0; i < count; i++) {
    const pw_sum *sum = &store->graph.sums.items[sums[i]];
    pw_wide_key key = sum->offset + pw_store_vertex(store, sum->base)->key +
                      pw_store_vertex(store, sum->part)->key;
    pw_model_move(store, sum->total, (int64_t)key);
  }
  free(sums);
  store->model.moves.count = 0;
}

static pw_answer solve(pw_store *store, pw_portfolio *portfolio, const pw_slice *slice) {
  pw_query query = pw_query_new(store, &portfolio->backends, &slice->constraints, &slice->vertices);
  pw_answer answer = pw_portfolio_solve(portfolio, &query, true);
  if (answer == PW_SAT) install(&query, slice);
  pw_query_free(&query);
  return answer;
}

/* If the constraints nearest to the new one cannot hold, neither can all of them. */
static bool is_refuted_nearby(pw_store *store, pw_portfolio *portfolio, pw_term constraint,
                              pw_slice *slice) {
  pw_slice_component(store, constraint, PW_TUNED(slice_small), slice);
  pw_query query = pw_query_new(store, &portfolio->backends, &slice->constraints, &slice->vertices);
  pw_answer answer = pw_portfolio_solve(portfolio, &query, false);
  pw_query_free(&query);
  return answer == PW_UNSAT;
}

/* Before all of a large slice is solved, two parts of it are tried: one that can only give a model,
 * and one that can only refute. */
static pw_answer solve_large(pw_store *store, pw_portfolio *portfolio, pw_term constraint,
                             bool model_is_valid, pw_slice *slice) {
  if (model_is_valid && store->graph.sums.count == 1 &&
      pw_slice_neighbourhood(store, constraint, PW_TUNED(slice_neighbourhood), slice) &&
      solve(store, portfolio, slice) == PW_SAT)
    return PW_SAT;
  if (is_refuted_nearby(store, portfolio, constraint, slice)) return PW_UNSAT;
  size_t limit = store->options.query_seconds > 0 ? MOST_CONSTRAINTS : PW_TUNED(slice_without_z3);
  return pw_slice_component(store, constraint, limit, slice) ? solve(store, portfolio, slice)
                                                             : PW_UNKNOWN;
}

pw_answer pw_independence_solve(pw_store *store, pw_portfolio *portfolio, pw_term constraint,
                                bool model_is_valid) {
  if (pw_store_is_exhausted(store)) return PW_UNKNOWN;
  pw_slice slice = {0};
  pw_answer answer = pw_slice_component(store, constraint, PW_TUNED(slice_small), &slice)
                         ? solve(store, portfolio, &slice)
                         : solve_large(store, portfolio, constraint, model_is_valid, &slice);
  pw_slice_free(&slice);
  return answer;
}
