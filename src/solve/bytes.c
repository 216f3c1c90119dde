/* A condition on one byte is solved by trying all its values. The set is remembered by term, and by
 * shape, so that the same test of another byte costs only a listing. */
#include "solve/domain.h"

enum { GLANCE_STEPS = 32, MAX_STEPS = 4096, MAX_SHAPES = 1 << 14 };

/* False if a short look finds a wide variable, or a second one. This spares large terms a listing.
 */
static bool glance(const pw_terms *terms, pw_term term, pw_term *variable, int *steps) {
  pw_node node = pw_term_node(terms, term);
  if (node.op == PW_OP_VARIABLE) {
    if (!*variable) *variable = term;
    return node.sort <= 8 && *variable == term;
  }
  for (unsigned i = pw_term_ops[node.op].arity; i > 0 && --*steps > 0; i--)
    if (!glance(terms, node.words[i - 1], variable, steps)) return false;
  return true;
}

static pw_byte_set try_all(pw_solver *solver, pw_sort sort) {
  const pw_listing *listing = &solver->listing;
  PW_RESERVE(solver->step_values, listing->steps.count);
  pw_byte_set set = {0};
  for (uint64_t bits = 0; bits <= pw_sort_mask(sort); bits++) {
    pw_listing_run(listing, solver->terms, &(pw_value){bits, PW_NO_TERM},
                   solver->step_values.items);
    set.words[bits >> 6] |= solver->step_values.items[listing->steps.count - 1].bits << (bits & 63);
  }
  return set;
}

static pw_byte_memo examine(pw_solver *solver, pw_term condition) {
  pw_byte_memo memo = {.stamp = solver->sweeps + 1};
  pw_listing *listing = &solver->listing;
  pw_listing_clear(listing);
  pw_listing_add(listing, solver->terms, condition);
  if (listing->variables.count != 1 || listing->steps.count > MAX_STEPS) return memo;
  pw_sort sort = pw_term_sort(solver->terms, listing->variables.items[0]);
  if (sort > 8) return memo;
  if (solver->shape_sets.count >= MAX_SHAPES) {
    pw_names_free(&solver->byte_shapes);
    solver->shape_sets.count = solver->byte_memos.count = 0;
  }
  pw_listing_seal(listing, solver->terms);
  memo.variable = listing->variables.items[0];
  memo.shape = pw_names_intern(&solver->byte_shapes, listing->steps.items,
                               (listing->steps.count + 1) * sizeof(pw_node));
  if (memo.shape == solver->shape_sets.count) {
    pw_byte_set set = try_all(solver, sort);
    PW_PUSH(solver->shape_sets, set);
  }
  return memo;
}

pw_vertex_id pw_bytes_solve(pw_solver *solver, pw_term condition, pw_byte_set *allowed) {
  pw_byte_memo memo = {0};
  if (condition < solver->byte_memos.count) memo = solver->byte_memos.items[condition];
  if (memo.stamp != solver->sweeps + 1) {
    pw_term variable = PW_NO_TERM;
    int steps = GLANCE_STEPS;
    if (!glance(solver->terms, condition, &variable, &steps)) return 0;
    memo = examine(solver, condition);
    PW_COVER(solver->byte_memos, condition);
    solver->byte_memos.items[condition] = memo;
  }
  if (!memo.variable) return 0;
  *allowed = solver->shape_sets.items[memo.shape];
  return pw_vertex_of(solver, memo.variable);
}
