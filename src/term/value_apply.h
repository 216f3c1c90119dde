/* The meaning of every operator: concrete evaluation, and constant folding. */
#ifndef PW_TERM_VALUE_APPLY_H
#define PW_TERM_VALUE_APPLY_H

#include "term/value.h"

/* The node's value, given those of its operands. Not for constants and variables. */
pw_value pw_value_apply(pw_terms *terms, const pw_node *node, const pw_value *operands);
/* The same for `count` sets of operands, where every value fits in `bits`. */
void pw_value_apply_many(pw_terms *terms, const pw_node *node, const uint64_t *const *operands,
                         size_t count, uint64_t *results);
/* Interns a node of one or two operands, or the constant that it folds to if they are constants. */
pw_term pw_value_fold(pw_terms *terms, pw_op op, pw_sort sort, uint32_t first, uint32_t second);

#endif
