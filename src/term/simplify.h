/* Peephole rewrites of binary operators other than the integer comparisons. Private to src/term. */
#ifndef PW_TERM_SIMPLIFY_H
#define PW_TERM_SIMPLIFY_H

#include "term/value.h"

/* A simpler term of the same value, or PW_NO_TERM. A lone constant of a commutative operator must
 * be on the right. */
pw_term pw_simplify_binary(pw_terms *terms, pw_op op, pw_term left, pw_term right);

/* Whether the term is the constant `number`, cut to the term's width. */
static inline bool pw_term_is(const pw_terms *terms, pw_term term, int number) {
  pw_node node = pw_term_node(terms, term);
  if (node.op != PW_OP_CONSTANT) return false;
  uint64_t wanted = (uint64_t)(int64_t)number;
  if (node.sort > 64 && node.sort <= PW_MAX_WIDTH)
    return pw_term_wide_bits(terms, term) ==
           ((pw_wide)(pw_signed_wide)number & pw_wide_mask(node.sort));
  return !node.words[2] && pw_term_bits(terms, term) == (wanted & pw_sort_mask(node.sort));
}

#endif
