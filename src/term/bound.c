#include "term/bound.h"

#include "base/memory.h"
#include "base/tunables.h"

static uint64_t bound_of(const pw_terms *terms, pw_term term, unsigned depth);

/* May be more than the sort holds. */
static pw_wide bound_of_binary(const pw_terms *terms, const pw_node *node, unsigned depth) {
  uint64_t a = bound_of(terms, node->words[0], depth), b = bound_of(terms, node->words[1], depth);
  uint64_t all = pw_sort_mask(node->sort);
  bool is_by_constant = pw_term_is_constant(terms, node->words[1]);
  bool is_signed = node->op == PW_OP_SHIFT_RIGHT_SIGNED || node->op == PW_OP_SIGNED_REMAINDER;
  if (is_signed && (a | b) > all >> 1) return all;
  switch (node->op) {
  case PW_OP_AND: return PW_MIN(a, b);
  case PW_OP_ADD:
  case PW_OP_OR:
  case PW_OP_XOR: return (pw_wide)a + b;
  case PW_OP_MULTIPLY: return (pw_wide)a * b;
  case PW_OP_SIGNED_REMAINDER:
  case PW_OP_UNSIGNED_REMAINDER: return is_by_constant && b ? PW_MIN(a, b - 1) : a;
  case PW_OP_SHIFT_LEFT: return b < node->sort ? (pw_wide)a << b : all;
  case PW_OP_SHIFT_RIGHT:
  case PW_OP_SHIFT_RIGHT_SIGNED: return is_by_constant && b < node->sort ? a >> b : a;
  default: return all;
  }
}

static uint64_t bound_of(const pw_terms *terms, pw_term term, unsigned depth) {
  pw_node node = pw_term_node(terms, term);
  uint64_t all = pw_sort_mask(node.sort);
  if (node.op == PW_OP_CONSTANT) return pw_term_bits(terms, term);
  if (!depth-- || node.from > 64) return all;
  if (node.op == PW_OP_EXTRACT) {
    uint64_t whole = bound_of(terms, node.words[0], depth);
    return PW_MIN(whole >> node.words[1], all);
  }
  if (pw_op_is_extension(node.op)) {
    uint64_t narrow = bound_of(terms, node.words[0], depth);
    return node.op == PW_OP_ZERO_EXTEND || narrow <= pw_sort_mask(node.from) >> 1 ? narrow : all;
  }
  if (node.op < PW_OP_ADD || node.op > PW_OP_SHIFT_RIGHT_SIGNED) return all;
  pw_wide exact = bound_of_binary(terms, &node, depth);
  return exact < all ? (uint64_t)exact : all;
}

uint64_t pw_term_upper_bound(const pw_terms *terms, pw_term term) {
  return bound_of(terms, term, PW_TUNED(term_bound_depth));
}
