#include "solve/portfolio.h"

#include "base/tunables.h"
#include "solve/abstraction.h"
#include "solve/solver.h"
#include "solve/tactic/bisect.h"
#include "solve/tactic/bit_blast.h"
#include "solve/tactic/boxes.h"
#include "solve/tactic/climb.h"
#include "solve/tactic/enumerate.h"
#include "solve/tactic/gauss.h"
#include "solve/tactic/int_blast.h"
#include "solve/tactic/pin.h"
#include "solve/tactic/sample.h"
#include "solve/tactic/smt.h"

typedef struct stage {
  pw_tactic *tactic;
  pw_layer layer; /* that its answers are counted under */
  double effort;
} stage;

void pw_portfolio_free(pw_portfolio *portfolio) {
  pw_query_cache_free(&portfolio->cache);
  pw_circuit_free(&portfolio->backends.circuit);
  pw_diagrams_free(&portfolio->backends.diagrams);
  pw_z3_free(portfolio->backends.z3);
  pw_solver_free(portfolio->backends.abstraction);
}

static pw_answer run_stages(pw_query *query, const stage *stages, size_t count, pw_layer *layer) {
  for (const stage *next = stages; next < stages + count; next++) {
    if (next->effort < 1) continue;
    pw_answer answer = next->tactic(query, (size_t)next->effort);
    if (answer == PW_UNKNOWN) continue;
    *layer = next->layer;
    return answer;
  }
  return PW_UNKNOWN;
}

/* Z3 often needs a small part of the time that a long enumeration would, so it gets that first. */
static pw_answer forestall_enumeration(pw_query *query, size_t effort) {
  double seconds = (double)pw_enumerate_cost(query, effort) / PW_TUNED(enumerate_rate);
  double microseconds = 1e6 * seconds * PW_TUNED(portfolio_smt_first);
  return microseconds < 1 ? PW_UNKNOWN : pw_smt_solve(query, (size_t)microseconds);
}

static pw_answer bisect_libm(pw_query *query, size_t effort) {
  return pw_query_has_libm(query) ? pw_bisect_solve(query, effort) : PW_UNKNOWN;
}

static pw_answer run_brief_stages(pw_query *query, pw_layer *layer) {
  const stage stages[] = {
      {pw_enumerate_solve, PW_LAYER_DOMAIN, PW_TUNED(refine_evaluations)},
      {pw_pin_solve, PW_LAYER_BITS, PW_TUNED(portfolio_pin)},
      {pw_gauss_solve, PW_LAYER_BITS, PW_TUNED(portfolio_gauss)},
      {pw_enumerate_hash, PW_LAYER_DOMAIN, PW_TUNED(enumerate_hash)},
      {pw_bit_blast_solve, PW_LAYER_BITS, PW_TUNED(refine_visits)},
  };
  return run_stages(query, stages, PW_COUNT(stages), layer);
}

static pw_answer run_all_stages(pw_query *query, pw_layer *layer) {
  /* The slower stages get what they can do within Z3's limit, which is nothing if Z3 is left out.
   */
  double limit = query->store->options.query_seconds, has_z3 = limit > 0;
  double seconds = PW_MIN(limit, PW_TUNED(portfolio_most_seconds));
  double enumerating = seconds * PW_TUNED(enumerate_rate),
         blasting = seconds * PW_TUNED(bit_blast_rate);
  double climbing = seconds * PW_TUNED(climb_rate), sampling = seconds * PW_TUNED(sample_rate);
  double microseconds = PW_MIN(limit * 1e6, (double)(SIZE_MAX / 4));
  const stage stages[] = {
      {pw_enumerate_solve, PW_LAYER_DOMAIN, PW_TUNED(portfolio_enumerate_first)},
      {pw_abstraction_solve, PW_LAYER_DIFFERENCE, PW_TUNED(portfolio_abstraction)},
      {pw_boxes_solve, PW_LAYER_DOMAIN, PW_TUNED(portfolio_boxes)},
      {pw_sample_solve, PW_LAYER_LOCAL_SEARCH, PW_TUNED(portfolio_sample_first)},
      {pw_pin_solve, PW_LAYER_BITS, PW_TUNED(portfolio_pin) * has_z3},
      {pw_gauss_solve, PW_LAYER_BITS, PW_TUNED(portfolio_gauss) * has_z3},
      {pw_bit_blast_solve, PW_LAYER_BITS, PW_MIN(PW_TUNED(portfolio_bit_blast_first), blasting)},
      {pw_climb_solve, PW_LAYER_LOCAL_SEARCH, PW_TUNED(portfolio_climb_first) * has_z3},
      {pw_bisect_solve, PW_LAYER_DOMAIN, PW_TUNED(portfolio_bisect) * has_z3},
      {pw_enumerate_solve, PW_LAYER_DOMAIN,
       PW_MIN(PW_TUNED(portfolio_enumerate_second), enumerating)},
      {pw_int_blast_solve, PW_LAYER_Z3, PW_TUNED(portfolio_int_blast) * microseconds},
      {pw_bit_blast_solve, PW_LAYER_BITS, PW_TUNED(portfolio_bit_blast_last) * blasting},
      {forestall_enumeration, PW_LAYER_Z3, PW_TUNED(portfolio_enumerate_last) * enumerating},
      {pw_enumerate_solve, PW_LAYER_DOMAIN, PW_TUNED(portfolio_enumerate_last) * enumerating},
      {pw_smt_solve, PW_LAYER_Z3, PW_TUNED(portfolio_smt) * microseconds},
      {bisect_libm, PW_LAYER_DOMAIN, PW_TUNED(portfolio_bisect_last) * climbing},
      {pw_climb_solve, PW_LAYER_LOCAL_SEARCH, PW_TUNED(portfolio_climb_last) * climbing},
      {pw_sample_solve, PW_LAYER_LOCAL_SEARCH, PW_TUNED(portfolio_sample_last) * sampling},
  };
  return run_stages(query, stages, PW_COUNT(stages), layer);
}

static pw_answer solve(pw_portfolio *portfolio, pw_query *query, bool is_whole,
                       pw_answer (*run)(pw_query *query, pw_layer *layer)) {
  pw_text key = is_whole ? pw_query_cache_key(query) : (pw_text){0};
  pw_layer layer = PW_LAYER_CACHE;
  pw_answer answer = pw_query_cache_find(&portfolio->cache, &key, query);
  if (answer == PW_UNKNOWN) answer = run(query, &layer);
  /* No tactic's model is trusted, Z3's included. */
  if (answer == PW_SAT && !pw_query_is_satisfied(query)) answer = PW_UNKNOWN;
  if (answer != PW_UNKNOWN) {
    if (layer != PW_LAYER_CACHE) pw_query_cache_add(&portfolio->cache, &key, query, answer);
    if (query->store->layer != PW_LAYER_Z3) query->store->layer = layer;
  }
  pw_text_free(&key);
  return answer;
}

pw_answer pw_portfolio_solve(pw_portfolio *portfolio, pw_query *query, bool is_whole) {
  return solve(portfolio, query, is_whole, run_all_stages);
}

pw_answer pw_portfolio_solve_briefly(pw_portfolio *portfolio, pw_query *query) {
  return solve(portfolio, query, true, run_brief_stages);
}
