#include "solve/incremental.h"

#include "base/tunables.h"
#include "solve/constraint/internalize.h"
#include "solve/difference/batch.h"
#include "solve/difference/difference.h"
#include "solve/difference/disequality.h"
#include "solve/difference/relabel.h"
#include "solve/local/local_search.h"
#include "solve/refinement.h"

#include <assert.h>

/* Local search moves one variable at a time, which suits wide ones. A number that lies in several
 * bytes needs more, so after a short search it goes to refinement. */
static pw_answer repair_generals(pw_store *store, pw_portfolio *portfolio,
                                 const pw_unchecked *unchecked) {
  unsigned all = PW_TUNED(local_attempts), few = PW_MIN(all, PW_TUNED(refine_after_attempts));
  if (pw_local_search_run(store, unchecked, (pw_attempts){0, few, UINT64_MAX})) return PW_SAT;
  pw_attempts rest = {few, all, UINT64_MAX};
  if (portfolio && pw_refinement_applies(store, pw_violation_find(store, unchecked))) {
    pw_answer answer = pw_refinement_solve(store, portfolio, unchecked);
    if (answer != PW_UNKNOWN) return answer;
    rest.effort = PW_TUNED(refine_later_search);
  }
  return pw_local_search_run(store, unchecked, rest) ? PW_SAT : PW_UNKNOWN;
}

pw_answer pw_incremental_repair(pw_store *store, pw_portfolio *portfolio,
                                const pw_unchecked *unchecked) {
  if (store->graph.disequalities.count > 1) {
    pw_answer answer =
        pw_disequality_repair(store, unchecked->first_disequality, unchecked->end_disequality);
    if (answer == PW_UNSAT || (answer == PW_SAT && store->generals.constraints.count == 1))
      return answer;
  } else if (store->generals.constraints.count == 1) {
    return PW_SAT;
  }
  return repair_generals(store, portfolio, unchecked);
}

pw_answer pw_incremental_add(pw_store *store, pw_portfolio *portfolio, pw_term constraint) {
  assert(!store->is_deferring && !store->model.moves.count);
  pw_store_scope before = pw_store_take_scope(store);
  pw_answer answer = pw_internalize_constraint(store, constraint, NULL);
  if (answer == PW_SAT)
    answer = pw_incremental_repair(
        store, portfolio,
        &(pw_unchecked){before.generals, (uint32_t)store->generals.constraints.count,
                        before.disequalities, (uint32_t)store->graph.disequalities.count});
  if (answer != PW_SAT) {
    pw_model_undo(store, 0);
    pw_store_restore(store, &before);
  } else if (store->graph.arcs.count == (size_t)before.arcs + 1) {
    pw_difference_prune(store);
  }
  return answer;
}

void pw_incremental_relabel(pw_store *store) {
  if (!pw_relabel_is_due(store)) return;
  store->repair.work = store->model.moves.count = 0;
  if (!pw_relabel_vertices(store) || pw_violation_exists(store)) pw_model_undo(store, 0);
}

void pw_incremental_minimize(pw_store *store) {
  assert(!store->is_deferring && !store->model.moves.count);
  /* The batch solver logs no moves, so every key is logged here. */
  for (pw_vertex_id id = 1; id < store->model.vertices.count; id++)
    pw_model_move(store, id, pw_store_vertex(store, id)->key);
  if (pw_batch_solve(store) == PW_SAT && !pw_violation_exists(store))
    store->repair.spacing = 0;
  else
    pw_model_undo(store, 0);
}
