#include "lang/beam/number/relation.h"

#include "lang/beam/machine/exception.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/float_bounds.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/number/integer_bounds.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/number.h"

#include <gmp.h>
#include <math.h>

/* How a symbolic number is to stand to a concrete one. */
typedef enum relation { BELOW, SAME, ABOVE } relation;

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

/* Warns if the term is the size of an input, and no input can be as large as the bound. */
static void warn_of_input_bound(pw_beam *beam, pw_term size, int64_t bound) {
  pw_term_view view = pw_term_open(beam->terms, size);
  if (view.op == PW_OP_ADD && pw_term_is_constant(beam->terms, view.operands[1]))
    size = view.operands[0];
  PW_BEAM_EACH (cell, beam->sized_inputs) {
    bool is_list = pw_beam_is_term(cell->head);
    int most = is_list ? PW_BEAM_MAX_INPUT_CELLS : PW_BEAM_MAX_INPUT_BYTES;
    if (bound >= most &&
        size == (is_list ? pw_beam_as_term(cell->head) : pw_beam_as_bits(cell->head)->extra))
      pw_path_warn(beam->path, "the code tests for %s, but no input is longer than %d",
                   is_list ? "a longer list" : "a binary of more bytes", most);
  }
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
    warn_of_input_bound(beam, term, pw_beam_small_number(constant));
  if (pw_beam_is_small(constant) && view.op != PW_OP_VARIABLE && !pw_beam_is_packed(terms, term)) {
    double edge = (double)pw_beam_small_number(constant);
    pw_term earlier =
        pw_beam_integer_within(terms, term, how == BELOW ? -INFINITY : edge + (how == ABOVE),
                               how == ABOVE ? INFINITY : edge - (how == BELOW));
    if (earlier) return earlier;
  }
  pw_term bound = pw_beam_number_term(beam, constant);
  if (how == ABOVE) return pw_beam_integer_binary(terms, PW_OP_SIGNED_LESS, bound, term);
  return pw_beam_integer_binary(terms, how == SAME ? PW_OP_EQUAL : PW_OP_SIGNED_LESS, term, bound);
}

static pw_term relate(pw_beam *beam, pw_beam_value symbolic, relation how, pw_beam_value constant) {
  pw_term term = pw_beam_as_term(symbolic);
  return pw_beam_number_is_float(symbolic) ? relate_float(beam->terms, term, how, constant)
                                           : relate_integer(beam, term, how, constant);
}

static pw_term float_term(pw_beam *beam, pw_beam_value number) {
  number = pw_beam_number_as_float(beam, number);
  if (!number) pw_beam_badarith(beam);
  return pw_beam_number_term(beam, number);
}

/* An integer beyond 2^53 is rounded when it meets a symbolic float; on the real VM it is not. */
static pw_term relate_terms(pw_beam *beam, pw_op op, pw_op float_op, pw_beam_value a,
                            pw_beam_value b) {
  if (!pw_beam_number_is_float(a) && !pw_beam_number_is_float(b))
    return pw_beam_integer_binary(beam->terms, op, pw_beam_as_term(a), pw_beam_as_term(b));
  pw_term left = float_term(beam, a);
  pw_term right = float_term(beam, b);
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

pw_term pw_beam_number_within(pw_beam *beam, pw_beam_value integer, int64_t low, int64_t high) {
  if (pw_beam_is_small(integer))
    return pw_term_bool(pw_beam_small_number(integer) >= low &&
                        pw_beam_small_number(integer) <= high);
  if (low > high) return PW_FALSE;
  pw_beam_value least = pw_beam_new_integer(beam->heap, low);
  if (low == high) return pw_beam_number_equal(beam, integer, least);
  pw_terms *terms = beam->terms;
  pw_term below = pw_beam_number_less(beam, integer, least);
  pw_term above = pw_beam_number_less(beam, pw_beam_new_integer(beam->heap, high), integer);
  return pw_term_binary(terms, PW_OP_AND, pw_term_not(terms, below), pw_term_not(terms, above));
}

bool pw_beam_compare_signs_matter(const pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return beam->release >= PW_BEAM_FIRST_WITH_TWO_ZEROS && pw_beam_number_is_float(a) &&
         (pw_beam_is_term(a) || pw_beam_number_double(a) == 0) &&
         (pw_beam_is_term(b) || pw_beam_number_double(b) == 0);
}
