#include "lang/beam/number/convert.h"

#include "base/tunables.h"
#include "lang/beam/machine/machine.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/value/number.h"

#include <assert.h>
#include <math.h>

pw_term pw_beam_number_term(pw_beam *beam, pw_beam_value number) {
  assert(pw_beam_kind_of(number) <= PW_BEAM_KIND_FLOAT);
  if (pw_beam_is_term(number)) return pw_beam_as_term(number);
  if (pw_beam_is_small(number))
    return pw_beam_integer_constant(beam->terms, pw_beam_small_number(number));
  if (pw_beam_number_is_float(number))
    return pw_beam_float_constant(beam->terms, pw_beam_number_double(number));
  pw_beam_number_view view;
  return pw_term_integer(beam->terms, pw_beam_number_read(number, &view));
}

pw_beam_value pw_beam_number_from_term(pw_beam *beam, pw_term term) {
  pw_terms *terms = beam->terms;
  if (pw_term_sort(terms, term) == PW_SORT_DOUBLE)
    return pw_term_is_constant(terms, term)
               ? pw_beam_new_float(beam->heap, pw_beam_float_number(terms, term))
               : (pw_beam_value)term << 3 | PW_BEAM_TAG_FLOAT_TERM;
  term = pw_term_convert(terms, PW_OP_ZERO_EXTEND, PW_SORT_INTEGER, term);
  if (!pw_term_is_constant(terms, term)) return (pw_beam_value)term << 3 | PW_BEAM_TAG_INTEGER_TERM;
  pw_term_get_integer(terms, term, beam->scratch[0]);
  return pw_beam_new_bignum(beam->heap, beam->scratch[0]);
}

/* Whether the integer is packed, or a multiple of one that is. */
static bool has_cheap_bits(const pw_terms *terms, pw_term integer) {
  pw_term_view view = pw_term_open(terms, integer);
  bool is_multiple = view.op == PW_OP_MULTIPLY && pw_term_is_constant(terms, view.operands[1]);
  return pw_beam_is_packed(terms, is_multiple ? view.operands[0] : integer);
}

/* Converting an integer to bits is costly for the solver. So the conversion is pushed inwards, and
 * `n`, `n - 1` and `n rem 256` share that of `n`. */
static pw_term low_bits(pw_terms *terms, pw_term integer, unsigned width, unsigned depth) {
  pw_term_view view = pw_term_open(terms, integer);
  if (depth && view.op == PW_OP_SIGNED_REMAINDER && pw_term_is_constant(terms, view.operands[1]) &&
      pw_term_extract(terms, view.operands[1], 0, width) == pw_term_constant(terms, width, 0))
    return low_bits(terms, view.operands[0], width, depth - 1);
  bool is_sum = view.op == PW_OP_ADD || view.op == PW_OP_SUBTRACT;
  bool is_binary = is_sum ? has_cheap_bits(terms, view.operands[1])
                          : view.op == PW_OP_MULTIPLY && has_cheap_bits(terms, integer);
  if (!depth || (!is_binary && view.op != PW_OP_NEGATE))
    return pw_term_extract(terms, integer, 0, width);
  for (unsigned i = 0; i <= is_binary; i++)
    view.operands[i] = low_bits(terms, view.operands[i], width, depth - 1);
  return pw_term_rebuild(terms, &view);
}

pw_term pw_beam_number_low_bits(pw_beam *beam, pw_beam_value integer, unsigned width) {
  assert(width >= 1 && width <= PW_MAX_WIDTH);

  return low_bits(beam->terms, pw_beam_number_term(beam, integer), width,
                  PW_TUNED(beam_low_bits_depth));
}

pw_beam_value pw_beam_number_concretize(pw_beam *beam, pw_beam_value number) {
  if (!pw_beam_is_term(number)) return number;
  return pw_beam_number_from_term(beam, pw_beam_concretize(beam, pw_beam_as_term(number)));
}

static double integer_to_double(pw_beam_value integer) {
  if (pw_beam_is_small(integer)) return (double)pw_beam_small_number(integer);
  pw_beam_number_view view;
  return pw_beam_float_convert(pw_beam_number_read(integer, &view));
}

static bool fits_float(pw_beam *beam, pw_term integer) {
  if (pw_beam_is_packed(beam->terms, integer)) return true;
  if (beam->seeks_float_overflow)
    return pw_beam_branch(beam, pw_beam_float_fits(beam->terms, integer));
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_NO_FLOAT_OVERFLOW);
  return true;
}

pw_beam_value pw_beam_number_as_float(pw_beam *beam, pw_beam_value number) {
  if (pw_beam_number_is_float(number)) return number;
  if (pw_beam_is_term(number)) {
    if (!fits_float(beam, pw_beam_as_term(number))) return PW_BEAM_NO_VALUE;
    return pw_beam_number_from_term(
        beam, pw_beam_float_from_integer(beam->terms, pw_beam_as_term(number)));
  }
  double converted = integer_to_double(number);
  return isfinite(converted) ? pw_beam_new_float(beam->heap, converted) : PW_BEAM_NO_VALUE;
}
