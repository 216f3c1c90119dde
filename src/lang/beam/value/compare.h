/* Equality and order of any two values: concrete, symbolic or lazy, and of any depth.
 *
 * Answers are decided by asking the path as little as possible. Maps are ordered as their keys are
 * in term order. */
#ifndef PW_LANG_BEAM_VALUE_COMPARE_H
#define PW_LANG_BEAM_VALUE_COMPARE_H

#include "lang/beam/value/decision.h"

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
/* Whether nothing in the value is symbolic or lazy, not even a lazy value that has been decided.
 * One of millions of cells is not looked through, and counts as not ground. */
bool pw_compare_is_ground(pw_value value);

/* ---- For operations that compare many times ---- */

/* Whether the value is equal only to the very same word: a small integer, an atom or a handle. A
 * small integer may still be == to a float. */
static inline bool pw_compare_is_word(pw_value value) {
  return (1U << PW_TAG_SMALL | 1U << PW_TAG_ATOM | 1U << PW_TAG_HANDLE) >> pw_value_tag(value) & 1;
}

/* The condition for =:= or ==, once lazy parts are decided as part of the decision. */
pw_term pw_compare_condition(pw_decision decision, pw_value a, pw_value b, bool exact);
/* Whether that condition holds, also as part of the decision. */
bool pw_compare_within(pw_decision decision, pw_value a, pw_value b, bool exact);
/* For numbers of one kind: whether they may be 0.0 and -0.0, and the release tells those apart.
 * With no machine, it does. */
bool pw_compare_signs_matter(const pw_beam *beam, pw_value a, pw_value b);
/* Whether the value holds too many maps with keys that are not ground to be a key itself.
 * Comparing such maps recurses. */
bool pw_compare_is_tangled(pw_value value);

#endif
