/* What the builders of terms share. Private to src/term. */
#ifndef PW_TERM_STORE_H
#define PW_TERM_STORE_H

#include "term/value.h"

/* The one term with these contents, unsimplified. The words after the operands hold any detail. */
pw_term pw_store_make(pw_terms *terms, pw_op op, pw_sort sort, uint32_t first, uint32_t second,
                      uint32_t third);
/* The same, but folded to a constant if every operand is one. */
pw_term pw_store_fold(pw_terms *terms, pw_op op, pw_sort sort, uint32_t first, uint32_t second);

/* pw_term_binary for EQUAL and the integer orders, once any lone constant of EQUAL is on the right.
 */
pw_term pw_compare_build(pw_terms *terms, pw_op op, pw_term left, pw_term right);
/* A comparison of a constant with a tree of constants, in terms of the tree's conditions; or
 * PW_NO_TERM if it has too many. */
pw_term pw_relation_from_tree(pw_terms *terms, pw_op op, pw_term left, pw_term right);
/* AND or OR of two comparisons of the same pair as one comparison; or PW_NO_TERM. */
pw_term pw_relation_join(pw_terms *terms, pw_op op, pw_term left, pw_term right);

static inline bool pw_op_is_extension(unsigned op) {
  return op == PW_OP_ZERO_EXTEND || op == PW_OP_SIGN_EXTEND;
}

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
/* The sum of two terms, if they are byte variables in different places; or PW_NO_TERM. */
pw_term pw_lanes_join(pw_terms *terms, pw_term left, pw_term right);
/* A concatenation against a constant, as conditions on its parts; or PW_NO_TERM. */
pw_term pw_lanes_compare(pw_terms *terms, pw_op op, pw_term joined, pw_term constant, bool on_left);

#endif
