/* Rewriting comparisons. Private to src/term.
 *
 * C widens its operands before it compares them. These rewrites undo that, and move invertible
 * operators over to the constant, so that the solver's cheap layers see the variables themselves.
 */
#ifndef PW_TERM_COMPARISON_H
#define PW_TERM_COMPARISON_H

#include "term/term.h"

/* pw_term_binary for EQUAL, SIGNED_LESS and UNSIGNED_LESS. A lone constant of EQUAL must be on the
 * right. */
pw_term pw_comparison_build(pw_terms *terms, pw_op op, pw_term left, pw_term right);

#endif
