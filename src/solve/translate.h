/* Terms as Z3's, and its values as ours. The context must not count references. */
#ifndef PW_SOLVE_TRANSLATE_H
#define PW_SOLVE_TRANSLATE_H

#include "term/listing.h"

#include <z3.h>

/* The step, given the translations of those before it; NULL if Z3 fails. If it needs new variables,
 * sets `definition` to what must be asserted of them. */
Z3_ast pw_translate_step(Z3_context z, const pw_terms *terms, const pw_node *step,
                         const Z3_ast *earlier, Z3_ast *definition);
bool pw_translate_value(Z3_context z, pw_terms *terms, Z3_model model, Z3_ast variable,
                        pw_sort sort, pw_value *value);

/* The same for a step or a variable that involves floats, which become real numbers. NULL if the
 * step has no such meaning. */
Z3_ast pw_translate_as_real(Z3_context z, const pw_node *step, const Z3_ast *earlier);
bool pw_translate_real_value(Z3_context z, Z3_model model, Z3_ast variable, pw_sort sort,
                             pw_value *value);
/* The same for a step that involves integers, which become signed bit-vectors. NULL if it has no
 * such meaning, or would be too wide. */
Z3_ast pw_translate_as_word(Z3_context z, const pw_terms *terms, const pw_node *steps, size_t at,
                            const Z3_ast *earlier, unsigned variable_width);
/* If the step is a quotient or remainder by 2^N, that N; else 0. */
unsigned pw_translate_shift_of(const pw_node *steps, const pw_node *step);

/* A new variable of the step's sort. */
Z3_ast pw_translate_as_unknown(Z3_context z, const pw_node *step);

#endif
