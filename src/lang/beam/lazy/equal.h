/* Equality of any two values: concrete, symbolic or lazy, and of any depth.
 *
 * What is known of both sides is compared first, since a difference there settles the matter
 * without a question. Lazy parts come next, and last there is one branch on all the numbers. */
#ifndef PW_LANG_BEAM_LAZY_EQUAL_H
#define PW_LANG_BEAM_LAZY_EQUAL_H

#include "lang/beam/machine/decision.h"

bool pw_beam_compare_exact(pw_beam *beam, pw_beam_value a, pw_beam_value b); /* =:= */
bool pw_beam_compare_equal(pw_beam *beam, pw_beam_value a, pw_beam_value b); /* == */

/* ---- For operations that compare many times ---- */

/* The condition for =:= or ==, once lazy parts are decided as part of the decision. */
pw_term pw_beam_compare_condition(pw_beam_decision decision, pw_beam_value a, pw_beam_value b,
                                  bool exact);
/* Whether that condition holds, also as part of the decision. */
bool pw_beam_compare_within(pw_beam_decision decision, pw_beam_value a, pw_beam_value b,
                            bool exact);

#endif
