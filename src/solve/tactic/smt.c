#include "solve/tactic/smt.h"

#include "base/tunables.h"
#include "solve/z3/bounded.h"

enum { WORD_BITS = 64 };

/* Not every translation is exact, so a model counts only if it is one. */
static pw_answer run_z3(pw_query *query, double seconds, pw_z3_floats floats, unsigned word_width) {
  pw_z3_query posed = {query->dag, query->roots.items, query->roots.count, floats, word_width};
  pw_answer answer = pw_query_run_z3(query, &posed, seconds, query->values);
  return answer == PW_SAT && !pw_query_is_satisfied(query) ? PW_UNKNOWN : answer;
}

static bool converts_integers_and_floats(const pw_dag *dag) {
  for (size_t at = 0; at < dag->nodes.count; at++) {
    const pw_node *node = &dag->nodes.items[at];
    if ((node->op == PW_OP_SIGNED_TO_FLOAT && node->from == PW_SORT_INTEGER) ||
        (node->op == PW_OP_FLOAT_TO_SIGNED && node->sort == PW_SORT_INTEGER))
      return true;
  }
  return false;
}

/* Z3 seldom decides conversions between integers and floats, and may not stop when it is told to. A
 * solution in real numbers usually survives rounding. If the reals have none, only a refutation
 * that needs no float arithmetic is tried. */
pw_answer pw_smt_check(pw_query *query, double seconds) {
  if (pw_query_has_libm(query)) return run_z3(query, seconds, PW_FLOATS_OPAQUE, 0);
  if (!PW_TUNED(z3_relax_floats) || !converts_integers_and_floats(query->dag))
    return run_z3(query, seconds, PW_FLOATS_EXACT, 0);
  pw_answer guess = run_z3(query, seconds / 2, PW_FLOATS_REAL, 0);
  if (guess == PW_SAT) return PW_SAT;
  if (guess != PW_UNSAT) return run_z3(query, seconds / 2, PW_FLOATS_EXACT, 0);
  return run_z3(query, seconds / 2, PW_FLOATS_OPAQUE, 0) == PW_UNSAT ? PW_UNSAT : PW_UNKNOWN;
}

static unsigned proof_bits(const pw_query *query) {
  return pw_bounded_proof_bits(query->store->terms, query->dag, query->roots.items,
                               query->roots.count);
}

/* Bounds the integer variables to `bits` and a sign, and doubles that up to `most` for as long as
 * the query is refuted. */
static pw_answer solve_bounded(pw_query *query, double seconds, unsigned bits, unsigned most) {
  unsigned enough = proof_bits(query);
  for (;; bits = PW_MIN(2 * bits, most)) {
    pw_answer answer = run_z3(query, seconds, PW_FLOATS_EXACT, bits + 1);
    if (answer != PW_UNSAT || bits >= enough) return answer;
    if (bits >= most) return PW_UNKNOWN;
  }
}

/* The bounds that Z3 is told of bitwise operators refute much, and cheaply. Bit-vectors then go as
 * wide as a proof needs or, if none is in reach, a word beyond the constants. */
static pw_answer solve_bitwise(pw_query *query, double seconds) {
  pw_answer answer = run_z3(query, seconds * PW_TUNED(z3_bitwise_first_share), PW_FLOATS_EXACT, 0);
  if (answer != PW_UNKNOWN) return answer;
  unsigned constants = pw_bounded_constant_bits(query->store->terms, query->dag);
  unsigned enough = proof_bits(query), first = PW_TUNED(z3_bounded_mask_bits);
  unsigned most = enough < PW_TUNED(z3_bounded_widest) / 2 ? enough : constants + WORD_BITS;
  return solve_bounded(query, seconds, PW_MIN(PW_MAX(first, constants + 1), most), most);
}

pw_answer pw_smt_solve(pw_query *query, size_t effort) {
  double seconds = (double)effort / 1e6;
  pw_bounded_use use = PW_TUNED(z3_bounded) ? pw_bounded_choose(query->dag) : PW_BOUNDED_NEVER;
  if (use == PW_BOUNDED_ONLY) return solve_bitwise(query, seconds);
  pw_answer answer = use == PW_BOUNDED_FIRST
                         ? solve_bounded(query, seconds, PW_TUNED(z3_bounded_mask_bits), WORD_BITS)
                         : PW_UNKNOWN;
  if (answer == PW_UNKNOWN) answer = pw_smt_check(query, seconds);
  return answer == PW_UNKNOWN && use == PW_BOUNDED_LAST
             ? solve_bounded(query, seconds, PW_TUNED(z3_bounded_product_bits), WORD_BITS)
             : answer;
}
