/* Unbounded integers as signed bit-vectors. Only the variables are bounded: each result is as wide
 * as it needs to be, so nothing wraps. */
#ifndef PW_SOLVE_Z3_TRANSLATE_BOUNDED_H
#define PW_SOLVE_Z3_TRANSLATE_BOUNDED_H

#include "term/value.h"

#include <z3.h>

/* As pw_translate_node, for the node at `at`, which involves integers. NULL if it has no meaning in
 * bit-vectors, or would be too wide. */
Z3_ast pw_translate_as_word(Z3_context z, const pw_terms *terms, const pw_node *nodes, size_t at,
                            const Z3_ast *earlier, unsigned variable_width);
/* If the node is a quotient or remainder by 2^N, that N; else 0. */
unsigned pw_translate_shift_of(const pw_node *nodes, const pw_node *node);

#endif
