#include "solve/sample.h"

#include "solve/general.h"

enum { SMALL_BITS = 12, LARGE_BITS = 40, ROUNDS_PER_POLL = 256 };

static bool is_hard(const pw_node *steps, const pw_node *step) {
  if (step->sort != PW_SORT_INTEGER) return false;
  if (step->op == PW_OP_MULTIPLY) return steps[step->words[1]].op != PW_OP_CONSTANT;
  return step->op == PW_OP_SIGNED_DIVIDE || step->op == PW_OP_SIGNED_REMAINDER;
}

static bool has_hard_step(const pw_listing *listing) {
  for (size_t at = 0; at < listing->steps.count; at++)
    if (is_hard(listing->steps.items, &listing->steps.items[at])) return true;
  return false;
}

/* Each length in bits is as likely as any other. */
static pw_number magnitude(pw_random *random) {
  uint64_t bits = pw_random_below(random, pw_random_below(random, 4) ? SMALL_BITS : LARGE_BITS);
  return pw_random_below(random, UINT64_C(2) << bits);
}

/* A key near 0, near an end of the domain or the present key, or a constant of the query. */
static pw_number guess_key(pw_solver *solver, const pw_vertex *vertex) {
  pw_random *random = &solver->random;
  const pw_listing *listing = &solver->listing;
  const pw_node *step = &listing->steps.items[pw_random_below(random, listing->steps.count)];
  if (step->op == PW_OP_CONSTANT && step->sort == vertex->sort && pw_random_below(random, 2))
    return (int64_t)pw_node_value(step).bits;
  pw_number from = pw_random_below(random, 4) ? 0 : vertex->key;
  if (from <= vertex->low) return vertex->low + magnitude(random);
  if (from >= vertex->high) return vertex->high - magnitude(random);
  return pw_random_below(random, 4) ? from + magnitude(random) : from - magnitude(random);
}

static void guess_values(pw_solver *solver, pw_value *values) {
  const pw_listing *listing = &solver->listing;
  for (size_t i = 0; i < listing->variables.count; i++) {
    pw_term variable = listing->variables.items[i];
    const pw_vertex *vertex = pw_vertex_at(solver, pw_vertex_of(solver, variable));
    /* Among many variables, most must stay as they are for the older constraints to hold. */
    bool stays = pw_sort_is_float(vertex->sort) || pw_random_below(&solver->random, i + 1) > 2;
    values[i] = stays ? pw_model_evaluate(solver, variable)
                      : pw_vertex_decode(
                            vertex, pw_domain_nearest(solver, vertex, guess_key(solver, vertex)));
  }
}

bool pw_sample_model(pw_solver *solver, const uint32_t *roots, size_t count, size_t effort,
                     pw_value *values) {
  const pw_listing *listing = &solver->listing;
  if (!has_hard_step(listing)) return false;
  PW_RESERVE(solver->step_values, listing->steps.count);
  for (size_t round = 1; round <= effort / listing->steps.count; round++) {
    if (round % ROUNDS_PER_POLL == 0 && pw_state_exhausted(solver)) return false;
    guess_values(solver, values);
    pw_listing_run(listing, solver->terms, values, solver->step_values.items);
    size_t held = 0;
    while (held < count && solver->step_values.items[roots[held]].bits) held++;
    if (held == count) return true;
  }
  return false;
}
