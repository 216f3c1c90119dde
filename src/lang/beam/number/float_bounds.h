/* Backward interval propagation for floats: bounds on a result become bounds on what it was
 * computed from.
 *
 * A rounded operation with a constant is monotonic, so the operands that give a result in an
 * interval are an interval too, and bisection finds its ends exactly. So it is with most functions
 * of libm. This spares the solver,
 * for which floats are the slowest theory. */
#ifndef PW_LANG_BEAM_NUMBER_FLOAT_BOUNDS_H
#define PW_LANG_BEAM_NUMBER_FLOAT_BOUNDS_H

#include "term/node.h"

/* The condition low <= term <= high, whose ends may be infinite. It is worked back through steps
 * that have one symbolic operand, so it usually compares a variable with constants. */
pw_term pw_beam_float_within(pw_terms *terms, pw_term term, double low, double high);

#endif
