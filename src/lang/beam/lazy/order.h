/* Term order of any two values: concrete, symbolic or lazy, and of any depth.
 *
 * Symbolic parts are gathered into two conditions, "less" and "the same", so that comparing
 * known shapes is one branch. */
#ifndef PW_LANG_BEAM_LAZY_ORDER_H
#define PW_LANG_BEAM_LAZY_ORDER_H

#include "lang/beam/code/bif.h"

bool pw_beam_compare_less(pw_beam *beam, pw_beam_value a,
                          pw_beam_value b); /* <; a >= b is its negation */
/* Negative, zero or positive, in the order of map keys: every integer is before every float, so
 * zero means =:=. Symbolic values fork three ways. */
int pw_beam_compare_keys(pw_beam *beam, pw_beam_value a, pw_beam_value b);
/* Likewise in term order, where zero means ==. */
int pw_beam_compare_order(pw_beam *beam, pw_beam_value a, pw_beam_value b);

#endif
