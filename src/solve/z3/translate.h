/* The translation of terms into Z3's, and of its values back. It is exact, except that it says
 * nothing of libm and little of bitwise operators on integers. The context must not count
 * references. */
#ifndef PW_SOLVE_Z3_TRANSLATE_H
#define PW_SOLVE_Z3_TRANSLATE_H

#include "term/value.h"

#include <z3.h>

/* Translates a node of a DAG, given the translations of those before it; NULL if Z3 fails. If it
 * needs new variables, it sets `definition` to what must be asserted of them. */
Z3_ast pw_translate_node(Z3_context z, const pw_terms *terms, const pw_node *node,
                         const Z3_ast *earlier, Z3_ast *definition);
/* A new variable of the node's sort. */
Z3_ast pw_translate_as_unknown(Z3_context z, const pw_node *node);
/* Reads a variable's value from a model. */
bool pw_translate_value(Z3_context z, pw_terms *terms, Z3_model model, Z3_ast variable,
                        pw_sort sort, pw_value *value);

#endif
