/* Arithmetic on integers of any size, concrete or symbolic but not lazy. */
#ifndef PW_LANG_BEAM_NUMBER_INTEGER_H
#define PW_LANG_BEAM_NUMBER_INTEGER_H

#include "lang/beam/code/bif.h"

#include <gmp.h>

/* The operator is an addition, a subtraction, a multiplication, or a signed division or remainder
 * whose divisor is not 0. */
pw_beam_value pw_beam_integer_apply(pw_beam *beam, pw_op op, pw_beam_value a, pw_beam_value b);
/* Raises system_limit if an integer of this many bits is too large. */
void pw_beam_number_limit(pw_beam *beam, uint64_t bits);
/* An integer result, charged for and within that limit. */
pw_beam_value pw_beam_number_result(pw_beam *beam, const mpz_t number);

#endif
