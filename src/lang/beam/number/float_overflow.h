/* Whether a float operation can overflow. A forward analysis of magnitudes settles most cases
 * without the solver. */
#ifndef PW_LANG_BEAM_NUMBER_FLOAT_OVERFLOW_H
#define PW_LANG_BEAM_NUMBER_FLOAT_OVERFLOW_H

#include "term/node.h"

/* The condition that the result of one operation on finite operands is finite. With
 * `trusts_integers`, no integer that became a float is taken to be large enough to matter. */
pw_term pw_beam_float_is_finite(pw_terms *terms, pw_term result, bool trusts_integers);

#endif
