/* Comparing numbers. Against a constant, an integer is never turned into a float. */
#include "lang/beam/lazy/force.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/number/number.h"
#include "lang/beam/value/bits.h"

#include <math.h>

/* How a symbolic number is to stand to a concrete one. */
typedef enum relation { BELOW, SAME, ABOVE } relation;

int pw_beam_number_order(pw_beam_value a, pw_beam_value b) {
  if (pw_beam_is_small(a) && pw_beam_is_small(b))
    return ((int64_t)a > (int64_t)b) - ((int64_t)a < (int64_t)b);
  pw_beam_number_view left, right;
  if (!pw_beam_number_is_float(a))
    return pw_beam_number_is_float(b)
               ? mpz_cmp_d(pw_beam_number_read(a, &left), pw_beam_number_double(b))
               : mpz_cmp(pw_beam_number_read(a, &left), pw_beam_number_read(b, &right));
  double x = pw_beam_number_double(a);
  if (!pw_beam_number_is_float(b)) return -mpz_cmp_d(pw_beam_number_read(b, &right), x);
  return (x > pw_beam_number_double(b)) - (x < pw_beam_number_double(b));
}

static double nearest_double(pw_beam_value number, bool up) {
  pw_beam_number_view view;
  return pw_beam_number_is_float(number)
             ? pw_beam_number_double(number)
             : pw_beam_float_round_toward(pw_beam_number_read(number, &view), up);
}

static pw_term relate_float(pw_terms *terms, pw_term term, relation how, pw_beam_value constant) {
  double up = nearest_double(constant, true), down = nearest_double(constant, false);
  if (how == BELOW) return pw_beam_float_within(terms, term, -INFINITY, nextafter(up, -INFINITY));
  if (how == ABOVE) return pw_beam_float_within(terms, term, nextafter(down, INFINITY), INFINITY);
  return pw_beam_float_within(terms, term, up, down);
}

static pw_term relate_integer(pw_beam *beam, pw_term term, relation how, pw_beam_value constant) {
  pw_terms *terms = beam->terms;
  pw_term_view view = pw_term_open(terms, term);
  if (view.op == PW_OP_FLOAT_TO_SIGNED) {
    pw_term whole = pw_term_unary(terms, PW_OP_FLOAT_TRUNCATE, view.operands[0]);
    return relate_float(terms, whole, how, constant);
  }
  if (pw_beam_number_is_float(constant)) {
    double number = pw_beam_number_double(constant);
    if (how == SAME && number != floor(number)) return PW_FALSE;
    mpz_set_d(beam->scratch[0], how == BELOW ? ceil(number) : floor(number));
    constant = pw_beam_new_bignum(beam->heap, beam->scratch[0]);
  }
  if (pw_beam_is_small(constant) && pw_beam_small_number(constant) >= PW_BEAM_MAX_INPUT_BYTES)
    pw_beam_lazy_note_bound(beam, term, pw_beam_small_number(constant));
  pw_term bound = pw_beam_number_term(beam, constant);
  if (how == ABOVE) return pw_beam_integer_binary(terms, PW_OP_SIGNED_LESS, bound, term);
  return pw_beam_integer_binary(terms, how == SAME ? PW_OP_EQUAL : PW_OP_SIGNED_LESS, term, bound);
}

static pw_term relate(pw_beam *beam, pw_beam_value symbolic, relation how, pw_beam_value constant) {
  pw_term term = pw_beam_as_term(symbolic);
  return pw_beam_number_is_float(symbolic) ? relate_float(beam->terms, term, how, constant)
                                           : relate_integer(beam, term, how, constant);
}

/* An integer beyond 2^53 is rounded when it meets a symbolic float; on the real VM it is not. */
static pw_term relate_terms(pw_beam *beam, pw_op op, pw_op float_op, pw_beam_value a,
                            pw_beam_value b) {
  if (!pw_beam_number_is_float(a) && !pw_beam_number_is_float(b))
    return pw_beam_integer_binary(beam->terms, op, pw_beam_as_term(a), pw_beam_as_term(b));
  pw_term left = pw_beam_number_term(beam, pw_beam_number_to_float(beam, a));
  pw_term right = pw_beam_number_term(beam, pw_beam_number_to_float(beam, b));
  if (left == right) return pw_term_bool(op == PW_OP_EQUAL);
  return pw_term_binary(beam->terms, float_op, left, right);
}

pw_term pw_beam_number_less(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  if (!pw_beam_is_term(a))
    return pw_beam_is_term(b) ? relate(beam, b, ABOVE, a)
                              : pw_term_bool(pw_beam_number_order(a, b) < 0);
  if (!pw_beam_is_term(b)) return relate(beam, a, BELOW, b);
  return relate_terms(beam, PW_OP_SIGNED_LESS, PW_OP_FLOAT_LESS, a, b);
}

pw_term pw_beam_number_equal(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  if (!pw_beam_is_term(a))
    return pw_beam_is_term(b) ? relate(beam, b, SAME, a)
                              : pw_term_bool(pw_beam_number_order(a, b) == 0);
  if (!pw_beam_is_term(b)) return relate(beam, a, SAME, b);
  return relate_terms(beam, PW_OP_EQUAL, PW_OP_FLOAT_EQUAL, a, b);
}
