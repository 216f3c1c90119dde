/* Arithmetic on integers and floats of any size, concrete, symbolic or lazy.
 *
 * Operators take any values, and raise badarith as the real VM does. Where a symbolic operand may
 * cause that or not, they branch. None has a fast path for small integers worth relying on: an
 * interpreter tests for those first. */
#ifndef PW_LANG_BEAM_NUMBER_NUMBER_H
#define PW_LANG_BEAM_NUMBER_NUMBER_H

#include "lang/beam/machine/machine.h"

#define PW_BEAM_KINDS_NUMBER (PW_BEAM_KINDS(INTEGER) | PW_BEAM_KINDS(FLOAT))

/* A larger integer raises system_limit, as on recent releases of OTP. */
enum { PW_BEAM_MAX_INTEGER_BITS = (1 << 22) - 64 };

/* The release of OTP from which 0.0 and -0.0 are not exactly equal. */
enum { PW_BEAM_FIRST_WITH_TWO_ZEROS = 27 };

/* ---- Reading a number that is not lazy ---- */

static inline bool pw_beam_number_is_float(pw_beam_value number) {
  return pw_beam_kind_of(number) == PW_BEAM_KIND_FLOAT;
}

/* Of a concrete float. */
static inline double pw_beam_number_double(pw_beam_value number) {
  return ((const pw_beam_float *)pw_beam_pointer_of(number))->number;
}

typedef struct pw_beam_number_view {
  mpz_t number;
  mp_limb_t limb;
} pw_beam_number_view;

/* A concrete integer, for as long as the view lives. */
static inline mpz_srcptr pw_beam_number_read(pw_beam_value integer, pw_beam_number_view *view) {
  return pw_beam_view_integer(integer, view->number, &view->limb);
}

/* Negative, zero or positive, for concrete numbers. */
int pw_beam_number_order(pw_beam_value a, pw_beam_value b);

/* ---- Between values and terms ---- */

/* Of a number that is not lazy: a term of PW_SORT_INTEGER or PW_SORT_DOUBLE. */
pw_term pw_beam_number_term(pw_beam *beam, pw_beam_value number);
/* The inverse, which is concrete if the term is a constant. A bit-vector is read as unsigned. A
 * float must be finite. */
pw_beam_value pw_beam_number_from_term(pw_beam *beam, pw_term term);
/* The low `width` bits (1..128) of an integer that is not lazy, in two's complement. */
pw_term pw_beam_number_low_bits(pw_beam *beam, pw_beam_value integer, unsigned width);
/* A number that is not lazy, made concrete. Its other values are other paths. */
pw_beam_value pw_beam_number_concretize(pw_beam *beam, pw_beam_value number);
/* Whether the value is an integer in low..high, as one decision. If so `*number` is its value, and
 * each other value in the range is a path of its own. Both ends are small integers. */
bool pw_beam_number_pick(pw_beam *beam, pw_beam_value value, int64_t low, int64_t high,
                         int64_t *number);
/* The condition that an integer, which is not lazy, is in low..high. */
pw_term pw_beam_number_within(pw_beam *beam, pw_beam_value integer, int64_t low, int64_t high);
/* The conditions a < b and a == b, for numbers that are not lazy. */
pw_term pw_beam_number_less(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_term pw_beam_number_equal(pw_beam *beam, pw_beam_value a, pw_beam_value b);

/* ---- Operators ---- */

pw_beam_value pw_beam_number_add(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_subtract(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_multiply(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_divide(pw_beam *beam, pw_beam_value a, pw_beam_value b); /* `/` */
pw_beam_value pw_beam_number_div(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_rem(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_negate(pw_beam *beam, pw_beam_value a);

pw_beam_value pw_beam_number_band(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_bor(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_bxor(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_bsl(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_bsr(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_bnot(pw_beam *beam, pw_beam_value a);

/* The instruction fconv: any number as a float. With float values in its float registers, the
 * interpreter's fadd, fsub, fmul, fdiv and fnegate are the operators above. */
pw_beam_value pw_beam_number_to_float(pw_beam *beam, pw_beam_value a);
/* Likewise, but PW_BEAM_NO_VALUE for what is no number or is too large. */
pw_beam_value pw_beam_number_try_float(pw_beam *beam, pw_beam_value a);

/* ---- For those who write operators ---- */

_Noreturn void pw_beam_number_badarith(pw_beam *beam);
/* Forces both operands, or raises badarith unless they are of these kinds. */
void pw_beam_number_operands(pw_beam *beam, pw_beam_kinds kinds, pw_beam_value *a,
                             pw_beam_value *b);
/* Raises system_limit if an integer of this many bits is too large. */
void pw_beam_number_limit(pw_beam *beam, uint64_t bits);
/* An integer result, charged for and within that limit. */
pw_beam_value pw_beam_number_result(pw_beam *beam, const mpz_t number);
/* A float result; raises badarith unless it is finite. */
pw_beam_value pw_beam_number_finite(pw_beam *beam, double number);
/* A unary operator, such as PW_OP_FLOAT_FLOOR, on a float that is in its domain. */
pw_beam_value pw_beam_number_float_step(pw_beam *beam, pw_op op, pw_beam_value number);

#endif
