/* Models of library functions on numbers. */
#include "lang/beam/bif/scanner.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/models/families.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/float_bounds.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/ops/arguments.h"

/* ---- Integer.parse/2, which has a clause for each digit ---- */

pw_beam_value pw_beam_model_parse_integer(pw_beam *beam, pw_beam_value *arguments, void *unused) {
  (void)unused;
  pw_beam_value base = pw_beam_peek(arguments[1]);
  if (!pw_beam_model_applies(beam, arguments[0]) || !pw_beam_is_small(base) ||
      pw_beam_small_number(base) < PW_BEAM_LEAST_BASE ||
      pw_beam_small_number(base) > PW_BEAM_MOST_BASE || !pw_beam_is_binary(beam, arguments[0]))
    return PW_BEAM_NO_VALUE;
  pw_beam_scanner scanner = pw_beam_scanner_of_binary(beam, arguments[0]);
  pw_beam_value integer = pw_beam_scanner_integer(&scanner, (unsigned)pw_beam_small_number(base));
  return integer ? PW_BEAM_TUPLE(beam->heap, integer, pw_beam_bits_value(beam, scanner.bits))
                 : PW_BEAM_ATOM(beam, "error");
}

/* ---- Float.round/2, which works on the bits ---- */

/* Scaling errs by far less than the margin, so away from a tie the nearest whole number is the
 * right one, and dividing it gives the nearest float. Zero is left out: its sign varies by version.
 */
pw_beam_value pw_beam_model_round_float(pw_beam *beam, pw_beam_value *arguments, void *unused) {
  (void)unused;
  enum { MOST_PLACES = 15 };
  static const double LARGEST = 0x1p40, MARGIN = 0x1p-10;
  pw_beam_value places = pw_beam_peek(arguments[1]);
  if (!pw_beam_model_applies(beam, arguments[0]) || !pw_beam_is_small(places) ||
      pw_beam_small_number(places) < 1 || pw_beam_small_number(places) > MOST_PLACES ||
      !pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(FLOAT)))
    return PW_BEAM_NO_VALUE;
  double power = 1;
  for (int64_t i = 0; i < pw_beam_small_number(places); i++) power *= 10;
  pw_terms *terms = beam->terms;
  pw_term scale = pw_beam_float_constant(terms, power);
  pw_term scaled =
      pw_term_binary(terms, PW_OP_FLOAT_MULTIPLY,
                     pw_beam_number_term(beam, pw_beam_force(beam, arguments[0])), scale);
  pw_term whole = pw_term_unary(terms, PW_OP_FLOAT_ROUND, scaled);
  pw_term is_moderate =
      pw_term_binary(terms, PW_OP_OR, pw_beam_float_within(terms, scaled, 0.5, LARGEST),
                     pw_beam_float_within(terms, scaled, -LARGEST, -0.5));
  pw_term is_clear =
      pw_beam_float_within(terms, pw_term_binary(terms, PW_OP_FLOAT_SUBTRACT, scaled, whole),
                           MARGIN - 0.5, 0.5 - MARGIN);
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (pw_beam_decision_branch(decision, is_moderate) && pw_beam_decision_branch(decision, is_clear))
    return pw_beam_number_from_term(beam, pw_term_binary(terms, PW_OP_FLOAT_DIVIDE, whole, scale));
  pw_beam_deprioritize(beam);
  return PW_BEAM_NO_VALUE;
}

/* ---- Random numbers ---- */

/* The module rand seeds itself from the clock, which is the same on every path. */
pw_beam_value pw_beam_model_random_seed(pw_beam *beam, pw_beam_value *arguments, void *data) {
  (void)data;
  if (pw_beam_is_atom(arguments[0])) pw_beam_rely_on(beam, PW_BEAM_ASSUME_RANDOM_NUMBERS);
  return PW_BEAM_NO_VALUE;
}
