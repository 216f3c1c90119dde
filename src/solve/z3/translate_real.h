/* A relaxation of floats to real numbers: nothing rounds, there is no NaN, and infinity is only a
 * large number. */
#ifndef PW_SOLVE_Z3_TRANSLATE_REAL_H
#define PW_SOLVE_Z3_TRANSLATE_REAL_H

#include "term/value.h"

#include <z3.h>

/* As pw_translate_node, for a node that involves floats. NULL if it has no meaning in the reals. */
Z3_ast pw_translate_as_real(Z3_context z, const pw_node *node, const Z3_ast *earlier);
/* Reads a variable's value from a model, rounded to the sort. */
bool pw_translate_real_value(Z3_context z, Z3_model model, Z3_ast variable, pw_sort sort,
                             pw_value *value);

#endif
