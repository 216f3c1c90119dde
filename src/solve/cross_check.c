#include "solve/cross_check.h"

#include "base/tunables.h"
#include "solve/constraint/export.h"
#include "solve/constraint/slice.h"
#include "solve/tactic/smt.h"

#include <assert.h>

static bool disagrees(pw_store *store, pw_backends *backends, const pw_term_list *constraints,
                      pw_answer answer) {
  assert(answer != PW_UNKNOWN);
  for (size_t i = 0; answer == PW_SAT && i < constraints->count; i++)
    if (!pw_model_evaluate(store, constraints->items[i]).bits) return true;
  pw_query query = pw_query_new(store, backends, constraints, NULL);
  double seconds = store->options.query_seconds;
  pw_answer second = pw_smt_check(&query, seconds > 0 ? seconds : PW_TUNED(z3_cross_check_seconds));
  pw_query_free(&query);
  return second != PW_UNKNOWN && second != answer;
}

bool pw_cross_check_one(pw_store *store, pw_backends *backends, pw_term constraint,
                        pw_answer answer) {
  pw_slice slice = {0};
  pw_slice_component(store, constraint, SIZE_MAX, &slice);
  bool is_wrong = disagrees(store, backends, &slice.constraints, answer);
  pw_slice_free(&slice);
  return is_wrong;
}

bool pw_cross_check_all(pw_store *store, pw_backends *backends, pw_term extra, pw_answer answer) {
  pw_term_list constraints = {0};
  pw_export_append_all(store, &constraints);
  if (extra) PW_PUSH(constraints, extra);
  bool is_wrong = disagrees(store, backends, &constraints, answer);
  PW_RELEASE(constraints);
  return is_wrong;
}
