/* Arithmetic on integers and floats of any size, concrete, symbolic or lazy.
 *
 * Operators take any values, and raise badarith as the real VM does. Where a symbolic operand may
 * cause that or not, they branch. None has a fast path for small integers worth relying on: an
 * interpreter tests for those first. */
#ifndef PW_LANG_BEAM_VALUE_NUMBER_H
#define PW_LANG_BEAM_VALUE_NUMBER_H

#include "lang/beam/vm/machine.h"

#define PW_KINDS_NUMBER (PW_KINDS(INTEGER) | PW_KINDS(FLOAT))

/* A larger integer raises system_limit, as it does on OTP 27 and later. */
enum { PW_MAX_INTEGER_BITS = 1 << 22 };

/* ---- Between values and terms ---- */

/* Of a number that is not lazy: a term of PW_SORT_INTEGER or PW_SORT_DOUBLE. */
pw_term pw_number_term(pw_beam *beam, pw_value number);
/* The inverse, which is concrete if the term is a constant. A bit-vector is read as unsigned. A
 * float must be finite. */
pw_value pw_number_from_term(pw_beam *beam, pw_term term);
/* The low `width` bits (1..128) of an integer that is not lazy, in two's complement. Prefer it to
 * pw_term_extract: it keeps what was computed from bytes in bit-vectors. */
pw_term pw_number_low_bits(pw_beam *beam, pw_value integer, unsigned width);
/* A number that is not lazy, made concrete. Its other values are other paths. */
pw_value pw_number_concretize(pw_beam *beam, pw_value number);
/* Whether the value is an integer in low..high, as one decision. If so `*number` is its value, and
 * each other value in the range is a path of its own. Both ends are small integers. */
bool pw_number_pick(pw_beam *beam, pw_value value, int64_t low, int64_t high, int64_t *number);
/* The condition that an integer, which is not lazy, is in low..high. */
pw_term pw_number_within(pw_beam *beam, pw_value integer, int64_t low, int64_t high);
/* The conditions a < b and a == b, for numbers that are not lazy. */
pw_term pw_number_less(pw_beam *beam, pw_value a, pw_value b);
pw_term pw_number_equal(pw_beam *beam, pw_value a, pw_value b);

/* ---- Operators ---- */

pw_value pw_number_add(pw_beam *beam, pw_value a, pw_value b);
pw_value pw_number_subtract(pw_beam *beam, pw_value a, pw_value b);
pw_value pw_number_multiply(pw_beam *beam, pw_value a, pw_value b);
pw_value pw_number_divide(pw_beam *beam, pw_value a, pw_value b); /* `/` */
pw_value pw_number_div(pw_beam *beam, pw_value a, pw_value b);
pw_value pw_number_rem(pw_beam *beam, pw_value a, pw_value b);
pw_value pw_number_negate(pw_beam *beam, pw_value a);

pw_value pw_number_band(pw_beam *beam, pw_value a, pw_value b);
pw_value pw_number_bor(pw_beam *beam, pw_value a, pw_value b);
pw_value pw_number_bxor(pw_beam *beam, pw_value a, pw_value b);
pw_value pw_number_bsl(pw_beam *beam, pw_value a, pw_value b);
pw_value pw_number_bsr(pw_beam *beam, pw_value a, pw_value b);
pw_value pw_number_bnot(pw_beam *beam, pw_value a);

/* The instruction fconv: any number as a float. With float values in its float registers, the
 * interpreter's fadd, fsub, fmul, fdiv and fnegate are the operators above. */
pw_value pw_number_to_float(pw_beam *beam, pw_value a);
/* Likewise, but PW_NO_VALUE for what is no number or is too large. */
pw_value pw_number_try_float(pw_beam *beam, pw_value a);

#endif
