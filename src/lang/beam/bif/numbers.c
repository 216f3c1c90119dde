/* The arithmetic operators as functions, and the functions of module erlang on numbers. */
#include "lang/beam/bif/bifs.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/number/integer.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/bitwise.h"
#include "lang/beam/value/number.h"

#include <gmp.h>

#define OPERATOR(name)                                                                             \
  static pw_beam_value bif_##name(pw_beam *beam, const pw_beam_value *arguments) {                 \
    return pw_beam_number_##name(beam, arguments[0], arguments[1]);                                \
  }

OPERATOR(add)
OPERATOR(subtract)
OPERATOR(multiply)
OPERATOR(divide)
OPERATOR(div)
OPERATOR(rem)
OPERATOR(band)
OPERATOR(bor)
OPERATOR(bxor)
OPERATOR(bsl)
OPERATOR(bsr)

static pw_beam_value bif_bnot(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_number_bnot(beam, arguments[0]);
}

static pw_beam_value bif_negate(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_number_negate(beam, arguments[0]);
}

static pw_beam_value bif_plus(pw_beam *beam, const pw_beam_value *arguments) {
  if (!pw_beam_is(beam, arguments[0], PW_BEAM_KINDS_NUMBER)) pw_beam_badarith(beam);
  return arguments[0];
}

static pw_term absolute_integer(pw_terms *terms, pw_term negative, pw_term integer,
                                pw_term negated) {
  pw_beam_interval range = pw_beam_interval_union(pw_beam_interval_of(terms, integer),
                                                  pw_beam_interval_of(terms, negated));
  if (!pw_beam_is_packed(terms, integer) || !pw_beam_is_packed(terms, negated) ||
      !pw_beam_interval_is_bounded(range))
    return pw_term_if(terms, negative, negated, integer);
  unsigned width = pw_beam_interval_width((pw_beam_interval){0, range.high});
  pw_term then = pw_term_extract(terms, negated, 0, width);
  return pw_term_if(terms, negative, then, pw_term_extract(terms, integer, 0, width));
}

static pw_beam_value absolute_float(pw_beam *beam, pw_beam_value number) {
  if (beam->release >= PW_BEAM_FIRST_WITH_TWO_ZEROS)
    return pw_beam_number_float_step(beam, PW_OP_FLOAT_ABS, number);
  if (!pw_beam_is_term(number))
    return pw_beam_number_double(number) < 0 ? pw_beam_number_negate(beam, number) : number;
  return pw_beam_number_from_term(
      beam, pw_beam_float_absolute_or_zero(beam->terms, pw_beam_as_term(number)));
}

static pw_beam_value bif_abs(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value number = pw_beam_expect(beam, arguments[0], PW_BEAM_KINDS_NUMBER);
  if (pw_beam_number_is_float(number)) return absolute_float(beam, number);
  pw_term negative = pw_beam_number_less(beam, number, pw_beam_small(0));
  if (negative == PW_FALSE) return number;
  pw_beam_value negated = pw_beam_number_negate(beam, number);
  if (negative == PW_TRUE) return negated;
  return pw_beam_number_from_term(beam,
                                  absolute_integer(beam->terms, negative, pw_beam_as_term(number),
                                                   pw_beam_number_term(beam, negated)));
}

static pw_beam_value bif_float(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value number = pw_beam_number_try_float(beam, arguments[0]);
  if (!number) pw_beam_badarg(beam);
  return number;
}

static pw_beam_value to_integer(pw_beam *beam, pw_op rounding, pw_beam_value number) {
  number = pw_beam_expect(beam, number, PW_BEAM_KINDS_NUMBER);
  if (!pw_beam_number_is_float(number)) return number;
  number = pw_beam_number_float_step(beam, rounding, number);
  if (pw_beam_is_term(number))
    return pw_beam_number_from_term(beam,
                                    pw_term_convert(beam->terms, PW_OP_FLOAT_TO_SIGNED,
                                                    PW_SORT_INTEGER, pw_beam_as_term(number)));
  mpz_set_d(beam->scratch[0], pw_beam_number_double(number));
  return pw_beam_number_result(beam, beam->scratch[0]);
}

static pw_beam_value bif_round(pw_beam *beam, const pw_beam_value *arguments) {
  return to_integer(beam, PW_OP_FLOAT_ROUND, arguments[0]);
}

static pw_beam_value bif_trunc(pw_beam *beam, const pw_beam_value *arguments) {
  return to_integer(beam, PW_OP_FLOAT_TRUNCATE, arguments[0]);
}

static pw_beam_value bif_floor(pw_beam *beam, const pw_beam_value *arguments) {
  return to_integer(beam, PW_OP_FLOAT_FLOOR, arguments[0]);
}

static pw_beam_value bif_ceil(pw_beam *beam, const pw_beam_value *arguments) {
  return to_integer(beam, PW_OP_FLOAT_CEILING, arguments[0]);
}

const pw_beam_bif pw_beam_bifs_numbers[] = {
    {"erlang", "+", 2, bif_add},
    {"erlang", "-", 2, bif_subtract},
    {"erlang", "*", 2, bif_multiply},
    {"erlang", "/", 2, bif_divide},
    {"erlang", "div", 2, bif_div},
    {"erlang", "rem", 2, bif_rem},
    {"erlang", "band", 2, bif_band},
    {"erlang", "bor", 2, bif_bor},
    {"erlang", "bxor", 2, bif_bxor},
    {"erlang", "bsl", 2, bif_bsl},
    {"erlang", "bsr", 2, bif_bsr},
    {"erlang", "bnot", 1, bif_bnot},
    {"erlang", "-", 1, bif_negate},
    {"erlang", "+", 1, bif_plus},
    {"erlang", "abs", 1, bif_abs},
    {"erlang", "float", 1, bif_float},
    {"erlang", "round", 1, bif_round},
    {"erlang", "trunc", 1, bif_trunc},
    {"erlang", "floor", 1, bif_floor},
    {"erlang", "ceil", 1, bif_ceil},
    {0},
};
