/* Backward interval propagation for integers: bounds on what was computed from one operand and
 * constants, such as trunc(x) div 3 + 1, become bounds on that operand. The solver keeps those as a
 * domain, and would otherwise need Z3. */
#ifndef PW_LANG_BEAM_NUMBER_INTEGER_BOUNDS_H
#define PW_LANG_BEAM_NUMBER_INTEGER_BOUNDS_H

#include "term/node.h"

/* The condition low <= integer <= high, whose ends are whole or infinite. PW_NO_TERM unless working
 * it back gets past a division or comes to a float. */
pw_term pw_beam_integer_within(pw_terms *terms, pw_term integer, double low, double high);
/* Whether it comes to a float. */
bool pw_beam_integer_is_rounded(pw_terms *terms, pw_term integer);

#endif
