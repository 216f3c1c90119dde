/* An upper bound on a term that its operators alone imply, as a mask does. */
#ifndef PW_TERM_BOUND_H
#define PW_TERM_BOUND_H

#include "term/term.h"

/* No value of the bit-vector, read as unsigned, is greater. It has at most 64 bits. */
uint64_t pw_term_upper_bound(const pw_terms *terms, pw_term term);

#endif
