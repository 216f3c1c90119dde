/* Integers to and from text, in any base. */
#include "lang/beam/bif/bifs.h"
#include "lang/beam/bif/scanner.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/bits/writer.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/value/number.h"

#include <gmp.h>
#include <string.h>

static unsigned expect_base(pw_beam *beam, pw_beam_value value) {
  int64_t base = 0;
  if (!pw_beam_number_pick(beam, value, PW_BEAM_LEAST_BASE, PW_BEAM_MOST_BASE, &base))
    pw_beam_badarg(beam);
  return (unsigned)base;
}

/* ---- Writing ---- */

static pw_beam_value concrete_text(pw_beam *beam, pw_beam_value integer, unsigned base) {
  pw_beam_number_view view;
  mpz_srcptr number = pw_beam_number_read(integer, &view);
  size_t room = mpz_sizeinbase(number, (int)base) + 2;
  pw_beam_charge(beam, room);
  char *text = mpz_get_str(pw_beam_allocate(beam->heap, room), -(int)base, number);
  return pw_beam_new_bits(beam->heap, text, 8 * strlen(text));
}

/* The character of a digit. Taking the remainder again changes no value, but lets interval analysis
 * bound the byte. Most tests of it, such as for a delimiter, then need no solver. */
static pw_term digit_code(pw_beam *beam, pw_beam_value digit, unsigned base) {
  pw_terms *terms = beam->terms;
  digit = pw_beam_number_from_term(beam, pw_beam_number_low_bits(beam, digit, base < 16 ? 4 : 6));
  digit = pw_beam_number_rem(beam, digit, pw_beam_small(base));
  pw_term zero = pw_term_if(terms, pw_beam_number_less(beam, digit, pw_beam_small(10)),
                            pw_term_constant(terms, 8, '0'), pw_term_constant(terms, 8, 'A' - 10));
  return pw_term_binary(terms, PW_OP_ADD, pw_beam_number_low_bits(beam, digit, 8), zero);
}

static pw_beam_value symbolic_text(pw_beam *beam, pw_beam_value integer, unsigned base) {
  pw_beam_writer writer = {.beam = beam};
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (pw_beam_decision_branch(decision, pw_beam_number_less(beam, integer, pw_beam_small(0)))) {
    pw_beam_writer_word(&writer, '-', 8);
    integer = pw_beam_number_negate(beam, integer);
  }
  uint64_t count = pw_beam_count_digits(decision, integer, base);
  pw_beam_charge(beam, count);
  pw_term *codes = pw_beam_allocate(beam->heap, count * sizeof *codes);
  pw_beam_remember_numeral(beam, integer, base, codes, count);
  for (uint64_t i = count; --i;) {
    codes[i] = digit_code(beam, pw_beam_number_rem(beam, integer, pw_beam_small(base)), base);
    integer = pw_beam_number_div(beam, integer, pw_beam_small(base));
  }
  codes[0] = digit_code(beam, integer, base);
  for (uint64_t i = 0; i < count; i++) pw_beam_writer_term(&writer, codes[i]);
  return pw_beam_writer_finish(&writer);
}

static pw_beam_value bif_to_binary_in_base(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value integer = pw_beam_expect(beam, arguments[0], PW_BEAM_KINDS(INTEGER));
  unsigned base = expect_base(beam, arguments[1]);
  return (pw_beam_is_term(integer) ? symbolic_text : concrete_text)(beam, integer, base);
}

static pw_beam_value bif_to_list_in_base(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_bits_list(beam, *pw_beam_as_bits(bif_to_binary_in_base(beam, arguments)),
                           PW_BEAM_NIL);
}

static pw_beam_value bif_to_binary(pw_beam *beam, const pw_beam_value *arguments) {
  return bif_to_binary_in_base(beam, (const pw_beam_value[]){arguments[0], pw_beam_small(10)});
}

static pw_beam_value bif_to_list(pw_beam *beam, const pw_beam_value *arguments) {
  return bif_to_list_in_base(beam, (const pw_beam_value[]){arguments[0], pw_beam_small(10)});
}

/* ---- Reading ---- */

static pw_beam_value scan_whole(pw_beam_scanner scanner, unsigned base) {
  pw_beam_value integer = pw_beam_scanner_integer(&scanner, base);
  return integer && pw_beam_scanner_is_over(&scanner) ? integer : PW_BEAM_NO_VALUE;
}

static pw_beam_value expect_whole(pw_beam_scanner scanner, unsigned base) {
  pw_beam_value integer = scan_whole(scanner, base);
  if (!integer) pw_beam_badarg(scanner.beam);
  return integer;
}

static pw_beam_value bif_from_binary(pw_beam *beam, const pw_beam_value *arguments) {
  return expect_whole(pw_beam_scanner_of_binary(beam, arguments[0]), 10);
}

static pw_beam_value bif_from_list(pw_beam *beam, const pw_beam_value *arguments) {
  return expect_whole(pw_beam_scanner_of_list(beam, arguments[0]), 10);
}

static pw_beam_value bif_from_binary_in_base(pw_beam *beam, const pw_beam_value *arguments) {
  unsigned base = expect_base(beam, arguments[1]);
  return expect_whole(pw_beam_scanner_of_binary(beam, arguments[0]), base);
}

static pw_beam_value bif_from_list_in_base(pw_beam *beam, const pw_beam_value *arguments) {
  unsigned base = expect_base(beam, arguments[1]);
  return expect_whole(pw_beam_scanner_of_list(beam, arguments[0]), base);
}

/* The real built-in gives up on a bignum, which its callers then compute. They accept the integer
 * just as well. */
static pw_beam_value bif_try_binary(pw_beam *beam, const pw_beam_value *arguments) {
  int64_t base = 0;
  bool is_valid =
      pw_beam_number_pick(beam, arguments[1], PW_BEAM_LEAST_BASE, PW_BEAM_MOST_BASE, &base) &&
      pw_beam_is_binary(beam, arguments[0]);
  pw_beam_value integer =
      is_valid ? scan_whole(pw_beam_scanner_of_binary(beam, arguments[0]), (unsigned)base)
               : PW_BEAM_NO_VALUE;
  return integer ? integer : PW_BEAM_ATOM(beam, "badarg");
}

static pw_beam_value bif_try_list(pw_beam *beam, const pw_beam_value *arguments) {
  int64_t base = 0;
  if (!pw_beam_is(beam, arguments[0], PW_BEAM_KINDS_LIST)) return PW_BEAM_ATOM(beam, "not_a_list");
  if (!pw_beam_number_pick(beam, arguments[1], PW_BEAM_LEAST_BASE, PW_BEAM_MOST_BASE, &base))
    return PW_BEAM_ATOM(beam, "badarg");
  pw_beam_scanner scanner = pw_beam_scanner_of_list(beam, arguments[0]);
  pw_beam_value integer = pw_beam_scanner_integer(&scanner, (unsigned)base);
  return integer ? PW_BEAM_TUPLE(beam->heap, integer, scanner.list)
                 : PW_BEAM_ATOM(beam, "no_integer");
}

static pw_beam_value bif_leading_integer(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value result =
      bif_try_list(beam, (const pw_beam_value[]){arguments[0], pw_beam_small(10)});
  return pw_beam_is_atom(result) ? PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "error"), result)
                                 : result;
}

const pw_beam_bif pw_beam_bifs_text_integers[] = {
    {"erlang", "integer_to_binary", 1, bif_to_binary},
    {"erlang", "integer_to_binary", 2, bif_to_binary_in_base},
    {"erlang", "integer_to_list", 1, bif_to_list},
    {"erlang", "integer_to_list", 2, bif_to_list_in_base},
    {"erlang", "binary_to_integer", 1, bif_from_binary},
    {"erlang", "binary_to_integer", 2, bif_from_binary_in_base},
    {"erlang", "list_to_integer", 1, bif_from_list},
    {"erlang", "list_to_integer", 2, bif_from_list_in_base},
    {"erts_internal", "binary_to_integer", 2, bif_try_binary},
    {"erts_internal", "list_to_integer", 2, bif_try_list},
    {"string", "list_to_integer", 1, bif_leading_integer},
    {0},
};
