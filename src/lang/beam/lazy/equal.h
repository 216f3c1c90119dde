/* Equality and order of any two values: concrete, symbolic or lazy, and of any depth.
 *
 * Answers are decided by asking the path as little as possible. Maps are ordered as their keys are
 * in term order. */
#ifndef PW_LANG_BEAM_LAZY_EQUAL_H
#define PW_LANG_BEAM_LAZY_EQUAL_H

#include "lang/beam/machine/decision.h"

bool pw_beam_compare_exact(pw_beam *beam, pw_beam_value a, pw_beam_value b); /* =:= */
bool pw_beam_compare_equal(pw_beam *beam, pw_beam_value a, pw_beam_value b); /* == */
bool pw_beam_compare_less(pw_beam *beam, pw_beam_value a,
                          pw_beam_value b); /* <; a >= b is its negation */
/* Negative, zero or positive, in the order of map keys: every integer is before every float, so
 * zero means =:=. Symbolic values fork three ways. */
int pw_beam_compare_keys(pw_beam *beam, pw_beam_value a, pw_beam_value b);
/* Likewise in term order, where zero means ==. */
int pw_beam_compare_order(pw_beam *beam, pw_beam_value a, pw_beam_value b);

/* pw_beam_compare_keys for values with nothing lazy or symbolic in them, which needs no machine. */
int pw_beam_compare_ground(const pw_beam_atoms *atoms, pw_beam_value a, pw_beam_value b);
/* Whether nothing in the value is symbolic or lazy, not even a lazy value that has been decided.
 * One of millions of cells is not looked through, and counts as not ground. */
bool pw_beam_is_ground(pw_beam_value value);

/* ---- For operations that compare many times ---- */

/* Whether the value is equal only to the very same word: a small integer, an atom or a handle. A
 * small integer may still be == to a float. */
static inline bool pw_beam_is_immediate(pw_beam_value value) {
  return (1U << PW_BEAM_TAG_SMALL | 1U << PW_BEAM_TAG_ATOM | 1U << PW_BEAM_TAG_HANDLE) >>
             pw_beam_tag_of(value) &
         1;
}

/* The condition for =:= or ==, once lazy parts are decided as part of the decision. */
pw_term pw_beam_compare_condition(pw_beam_decision decision, pw_beam_value a, pw_beam_value b,
                                  bool exact);
/* Whether that condition holds, also as part of the decision. */
bool pw_beam_compare_within(pw_beam_decision decision, pw_beam_value a, pw_beam_value b,
                            bool exact);
/* For numbers of one kind: whether they may be 0.0 and -0.0, and the release tells those apart.
 * With no machine, it does. */
bool pw_beam_compare_signs_matter(const pw_beam *beam, pw_beam_value a, pw_beam_value b);
/* Whether the value holds too many maps with keys that are not ground to be a key itself.
 * Comparing such maps recurses. */
bool pw_beam_is_too_deep_for_key(pw_beam_value value);

#endif
