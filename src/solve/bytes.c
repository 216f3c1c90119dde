/* A condition on one byte is solved by trying all its values. The set is remembered by term, and by
 * shape, so that the same test of another byte costs only a listing. */
#include "solve/domain.h"

enum { MAX_STEPS = 4096, MAX_SHAPES = 1 << 14 };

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

static pw_byte_memo examine(pw_solver *solver, pw_term condition, pw_term variable) {
  pw_byte_memo memo = {.stamp = solver->sweeps + 1};
  pw_listing *listing = &solver->listing;
  pw_listing_clear(listing);
  pw_listing_add(listing, solver->terms, condition);
  if (listing->steps.count > MAX_STEPS) return memo;
  if (solver->shape_sets.count >= MAX_SHAPES) {
    pw_names_free(&solver->byte_shapes);
    solver->shape_sets.count = solver->byte_memos.count = 0;
  }
  pw_listing_seal(listing, solver->terms);
  memo.variable = variable;
  memo.shape = pw_names_intern(&solver->byte_shapes, listing->steps.items,
                               (listing->steps.count + 1) * sizeof(pw_node));
  if (memo.shape == solver->shape_sets.count) {
    pw_byte_set set = try_all(solver, pw_term_sort(solver->terms, variable));
    PW_PUSH(solver->shape_sets, set);
  }
  return memo;
}

static const pw_byte_memo *recall(const pw_solver *solver, pw_term condition) {
  if (condition >= solver->byte_memos.count) return NULL;
  const pw_byte_memo *memo = &solver->byte_memos.items[condition];
  return memo->stamp == solver->sweeps + 1 ? memo : NULL;
}

pw_vertex_id pw_bytes_solve(pw_solver *solver, pw_term condition, pw_term variable,
                            pw_byte_set *allowed) {
  if (!variable || pw_term_sort(solver->terms, variable) > 8) return 0;
  const pw_byte_memo *known = recall(solver, condition);
  pw_byte_memo memo = known ? *known : (pw_byte_memo){0};
  if (!known) {
    memo = examine(solver, condition, variable);
    PW_COVER(solver->byte_memos, condition);
    solver->byte_memos.items[condition] = memo;
  }
  if (!memo.variable) return 0;
  *allowed = solver->shape_sets.items[memo.shape];
  return pw_vertex_of(solver, memo.variable);
}

pw_answer pw_bytes_add_at_once(pw_solver *solver, pw_term constraint) {
  pw_node node = pw_term_node(solver->terms, constraint);
  bool holds = node.op != PW_OP_NOT;
  pw_term atom = holds ? constraint : node.words[0];
  node = pw_term_node(solver->terms, atom);
  bool compares_byte = node.from == 8 && node.op == PW_OP_EQUAL &&
                       pw_term_op(solver->terms, node.words[0]) == PW_OP_VARIABLE &&
                       pw_term_is_constant(solver->terms, node.words[1]);
  const pw_byte_memo *memo = compares_byte ? NULL : recall(solver, atom);
  pw_term variable = compares_byte ? node.words[0] : memo ? memo->variable : PW_NO_TERM;
  if (!variable) return PW_UNKNOWN;
  pw_vertex_id id = pw_vertex_of(solver, variable);
  pw_vertex *vertex = pw_vertex_at(solver, id);
  if (pw_vertex_is_linked(vertex) || vertex->watches || vertex->sum) return PW_UNKNOWN;

  uint64_t pattern = compares_byte ? pw_term_bits(solver->terms, node.words[1]) : 0;
  pw_byte_set allowed;
  for (unsigned i = 0; i < 4; i++) {
    uint64_t word = memo ? solver->shape_sets.items[memo->shape].words[i]
                         : (uint64_t)(pattern >> 6 == i) << (pattern & 63);
    allowed.words[i] = holds ? word : ~word;
  }
  if (!pw_domain_intersect(solver, id, &allowed)) return PW_UNSAT;
  if (pw_byte_set_has(&allowed, pw_vertex_pattern(vertex, vertex->key))) return PW_SAT;
  pw_state_credit(solver, PW_LAYER_DOMAIN);
  pw_vertex_move(solver, id, pw_domain_nearest(solver, vertex, vertex->key));
  return PW_SAT;
}
