/* Equality and order of any two values: concrete, symbolic or lazy, and of any depth.
 *
 * Answers are decided by asking the path as little as possible. Maps are ordered as their keys are
 * in term order. */
#ifndef PW_LANG_BEAM_VALUE_COMPARE_H
#define PW_LANG_BEAM_VALUE_COMPARE_H

#include "lang/beam/vm/machine.h"

bool pw_compare_exact(pw_beam *beam, pw_value a, pw_value b); /* =:= */
bool pw_compare_equal(pw_beam *beam, pw_value a, pw_value b); /* == */
bool pw_compare_less(pw_beam *beam, pw_value a, pw_value b);  /* <; a >= b is its negation */
/* Negative, zero or positive, in the order of map keys: every integer is before every float, so
 * zero means =:=. Symbolic values fork three ways. */
int pw_compare_keys(pw_beam *beam, pw_value a, pw_value b);
/* Likewise in term order, where zero means ==. */
int pw_compare_order(pw_beam *beam, pw_value a, pw_value b);

/* pw_compare_keys for values with nothing lazy or symbolic in them, which needs no machine. */
int pw_compare_ground(const pw_atoms *atoms, pw_value a, pw_value b);
/* Whether nothing in the value is symbolic or lazy, not even a lazy value that has been decided. */
bool pw_compare_is_ground(pw_value value);

#endif
