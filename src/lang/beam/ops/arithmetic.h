/* The arithmetic operators, on any values: concrete, symbolic or lazy.
 *
 * They raise badarith as the real VM does, and branch where a symbolic operand may cause that or
 * not. None is fast on small integers, so the interpreter tests for those first. */
#ifndef PW_LANG_BEAM_OPS_ARITHMETIC_H
#define PW_LANG_BEAM_OPS_ARITHMETIC_H

#include "lang/beam/code/bif.h"

pw_beam_value pw_beam_number_add(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_subtract(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_multiply(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_divide(pw_beam *beam, pw_beam_value a, pw_beam_value b); /* `/` */
pw_beam_value pw_beam_number_div(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_rem(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_negate(pw_beam *beam, pw_beam_value a);

/* The instruction fconv: any number as a float. With float values in its float registers, the
 * interpreter's fadd, fsub, fmul, fdiv and fnegate are the operators above. */
pw_beam_value pw_beam_number_to_float(pw_beam *beam, pw_beam_value a);
/* Likewise, but PW_BEAM_NO_VALUE for what is no number or is too large. */
pw_beam_value pw_beam_number_try_float(pw_beam *beam, pw_beam_value a);

/* Whether the value is an integer in low..high, as one decision. If so `*number` is its value, and
 * each other value in the range is a path of its own. Both ends are small integers. */
bool pw_beam_number_pick(pw_beam *beam, pw_beam_value value, int64_t low, int64_t high,
                         int64_t *number);

/* ---- For writing operators ---- */

/* Forces both operands, or raises badarith unless they are of these kinds. */
void pw_beam_number_operands(pw_beam *beam, pw_beam_kinds kinds, pw_beam_value *a,
                             pw_beam_value *b);
/* A float result; raises badarith unless it is finite. */
pw_beam_value pw_beam_number_finite(pw_beam *beam, double number);
/* A unary operator, such as PW_OP_FLOAT_FLOOR, on a float that is in its domain. */
pw_beam_value pw_beam_number_float_step(pw_beam *beam, pw_op op, pw_beam_value number);

#endif
