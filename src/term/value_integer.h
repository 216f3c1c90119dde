/* The operators on unbounded integers, applied to values. GMP is called only for operands of more
 * than 64 bits. */
#ifndef PW_TERM_VALUE_INTEGER_H
#define PW_TERM_VALUE_INTEGER_H

#include "term/value.h"

/* pw_value_apply, for a node whose operands or result are unbounded integers. */
pw_value pw_value_apply_integer(pw_terms *terms, const pw_node *node, const pw_value *operands);

#endif
