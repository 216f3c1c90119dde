#include "lang/beam/bif/scanner.h"

#include "base/tunables.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/integer.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/value/number.h"

#include <gmp.h>
#include <string.h>

pw_beam_scanner pw_beam_scanner_of_list(pw_beam *beam, pw_beam_value list) {
  return (pw_beam_scanner){.beam = beam, .list = list, .decision = pw_beam_decision_open(beam)};
}

pw_beam_scanner pw_beam_scanner_of_binary(pw_beam *beam, pw_beam_value binary) {
  pw_beam_bits bits = pw_beam_bits_expect_binary(beam, binary);
  return (pw_beam_scanner){.beam = beam, .bits = bits, .decision = pw_beam_decision_open(beam)};
}

static bool is_of_kind(pw_beam_decision decision, pw_beam_value value, pw_beam_kinds kinds) {
  pw_beam_decision_continue(decision);
  bool is = pw_beam_is(decision.beam, value, kinds);
  pw_beam_decision_close(decision);
  return is;
}

pw_beam_value pw_beam_scanner_peek(pw_beam_scanner *scanner) {
  pw_beam *beam = scanner->beam;
  if (!scanner->list)
    return pw_beam_bits_has_within(scanner->decision, &scanner->bits, 8)
               ? pw_beam_bits_byte(beam, &scanner->bits, 0)
               : PW_BEAM_NO_VALUE;
  if (!is_of_kind(scanner->decision, scanner->list, PW_BEAM_KINDS(CONS))) return PW_BEAM_NO_VALUE;
  scanner->list = pw_beam_force(beam, scanner->list);
  pw_beam_value head = pw_beam_as_cons(scanner->list)->head;
  return is_of_kind(scanner->decision, head, PW_BEAM_KINDS(INTEGER)) ? pw_beam_force(beam, head)
                                                                     : PW_BEAM_NO_VALUE;
}

void pw_beam_scanner_advance(pw_beam_scanner *scanner) {
  pw_beam_charge(scanner->beam, 1);
  if (scanner->list)
    scanner->list = pw_beam_as_cons(scanner->list)->tail;
  else
    scanner->bits = pw_beam_bits_after(&scanner->bits, 8);
  scanner->decision = pw_beam_decision_open(scanner->beam);
}

static pw_term either(pw_beam *beam, pw_term one, pw_term other) {
  return pw_term_if(beam->terms, one, PW_TRUE, other);
}

bool pw_beam_scanner_accept(pw_beam_scanner *scanner, char one, char other) {
  pw_beam *beam = scanner->beam;
  pw_beam_value code = pw_beam_scanner_peek(scanner);
  if (!code) return false;
  pw_term fits = either(beam, pw_beam_number_within(beam, code, one, one),
                        pw_beam_number_within(beam, code, other, other));
  if (!pw_beam_decision_branch(scanner->decision, fits)) return false;
  pw_beam_scanner_advance(scanner);
  return true;
}

bool pw_beam_scanner_sign(pw_beam_scanner *scanner) {
  if (pw_beam_scanner_accept(scanner, '-', '-')) return true;
  pw_beam_scanner_accept(scanner, '+', '+');
  return false;
}

bool pw_beam_scanner_is_over(pw_beam_scanner *scanner) {
  return scanner->list ? is_of_kind(scanner->decision, scanner->list, PW_BEAM_KINDS(NIL))
                       : !pw_beam_bits_has_within(scanner->decision, &scanner->bits, 8);
}

/* ---- Digits ---- */

static pw_term is_digit(pw_beam *beam, pw_beam_value code, int base) {
  pw_term decimal = pw_beam_number_within(beam, code, '0', '0' + PW_MIN(base, 10) - 1);
  if (base <= 10) return decimal;
  pw_term letter = either(beam, pw_beam_number_within(beam, code, 'a', 'a' + base - 11),
                          pw_beam_number_within(beam, code, 'A', 'A' + base - 11));
  return either(beam, decimal, letter);
}

static pw_beam_value digit_value(pw_beam *beam, pw_beam_value code, unsigned base) {
  pw_terms *terms = beam->terms;
  if (pw_beam_is_small(code)) {
    int64_t number = pw_beam_small_number(code);
    return pw_beam_small(number <= '9' ? number - '0' : (number & 31) + 9);
  }
  if (base <= 10)
    return pw_beam_is_packed(terms, pw_beam_as_term(code))
               ? pw_beam_number_from_term(beam, pw_beam_number_low_bits(beam, code, 4))
               : pw_beam_number_subtract(beam, code, pw_beam_small('0'));
  pw_term decimal =
      pw_term_convert(terms, PW_OP_ZERO_EXTEND, 6, pw_beam_number_low_bits(beam, code, 4));
  pw_term letter =
      pw_term_convert(terms, PW_OP_ZERO_EXTEND, 6, pw_beam_number_low_bits(beam, code, 5));
  letter = pw_term_binary(terms, PW_OP_ADD, letter, pw_term_constant(terms, 6, 9));
  pw_term is_decimal = pw_beam_number_less(beam, code, pw_beam_small('A'));
  return pw_beam_number_from_term(beam, pw_term_if(terms, is_decimal, decimal, letter));
}

static void add_digit(pw_beam *beam, pw_beam_digits *digits, pw_beam_value value) {
  if (digits->count == digits->capacity) {
    digits->capacity = 2 * digits->capacity + 8;
    pw_beam_value *values = pw_beam_allocate(beam->heap, digits->capacity * sizeof *values);
    if (digits->count) memcpy(values, digits->values, digits->count * sizeof *values);
    digits->values = values;
  }
  digits->values[digits->count++] = value;
  digits->is_symbolic |= pw_beam_is_term(value);
}

bool pw_beam_scanner_digits(pw_beam_scanner *scanner, unsigned base, pw_beam_digits *digits) {
  pw_beam *beam = scanner->beam;
  size_t before = digits->count;
  for (pw_beam_value code; (code = pw_beam_scanner_peek(scanner));
       pw_beam_scanner_advance(scanner)) {
    if (!pw_beam_decision_branch(scanner->decision, is_digit(beam, code, (int)base))) break;
    add_digit(beam, digits, digit_value(beam, code, base));
  }
  return digits->count > before;
}

/* Z3 is slow to multiply wide bit-vectors, and quick at a linear sum of integers. */
static pw_beam_value linear_sum(pw_beam *beam, const pw_beam_digits *digits, unsigned base) {
  pw_terms *terms = beam->terms;
  pw_term sum = pw_beam_integer_constant(terms, 0);
  for (size_t i = 0; i < digits->count; i++) {
    sum = pw_term_binary(terms, PW_OP_MULTIPLY, sum, pw_beam_integer_constant(terms, base));
    sum = pw_term_binary(terms, PW_OP_ADD, sum, pw_beam_number_term(beam, digits->values[i]));
  }
  return pw_beam_number_from_term(beam, sum);
}

static pw_beam_value side_by_side(pw_beam *beam, const pw_beam_digits *digits, unsigned width) {
  pw_term word = pw_beam_number_low_bits(beam, digits->values[0], width);
  for (size_t i = 1; i < digits->count; i++)
    word = pw_term_binary(beam->terms, PW_OP_CONCAT, word,
                          pw_beam_number_low_bits(beam, digits->values[i], width));
  return pw_beam_number_from_term(beam, word);
}

typedef struct pw_beam_numeral {
  struct pw_beam_numeral *earlier;
  pw_beam_value integer;
  const pw_term *codes;
  size_t count;
  unsigned base;
} numeral;

void pw_beam_remember_numeral(pw_beam *beam, pw_beam_value integer, unsigned base,
                              const pw_term *codes, size_t count) {
  beam->numerals = pw_arena_copy(
      beam->heap, &(numeral){beam->numerals, integer, codes, count, base}, sizeof(numeral));
}

static pw_beam_value recall_numeral(pw_beam *beam, const pw_beam_digits *digits, unsigned base) {
  for (const numeral *known = beam->numerals; known; known = known->earlier) {
    pw_beam_charge(beam, 1);
    if (known->base != base || known->count != digits->count) continue;
    size_t same = 0;
    while (same < known->count &&
           digits->values[same] ==
               digit_value(beam, pw_beam_number_from_term(beam, known->codes[same]), base))
      same++;
    if (same == known->count) return known->integer;
  }
  return PW_BEAM_NO_VALUE;
}

pw_beam_value pw_beam_digits_value(pw_beam *beam, const pw_beam_digits *digits, unsigned base) {
  pw_beam_value written = digits->is_symbolic && PW_TUNED(beam_recalls_numerals)
                              ? recall_numeral(beam, digits, base)
                              : PW_BEAM_NO_VALUE;
  if (written) return written;
  unsigned width = (unsigned)__builtin_ctz(base);
  if (digits->is_symbolic && base == 1U << width && digits->count * width <= PW_MAX_WIDTH)
    return side_by_side(beam, digits, width);
  if (digits->is_symbolic && digits->count > PW_TUNED(beam_packed_digits))
    return linear_sum(beam, digits, base);
  if (digits->is_symbolic) {
    pw_beam_value sum = digits->values[0];
    for (size_t i = 1; i < digits->count; i++)
      sum = pw_beam_number_add(beam, pw_beam_number_multiply(beam, sum, pw_beam_small(base)),
                               digits->values[i]);
    return sum;
  }
  char *text = pw_beam_allocate(beam->heap, digits->count + 1);
  for (size_t i = 0; i < digits->count; i++) {
    int64_t value = pw_beam_small_number(digits->values[i]);
    text[i] = (char)(value < 10 ? '0' + value : 'a' + value - 10);
  }
  text[digits->count] = '\0';
  mpz_set_str(beam->scratch[0], text, (int)base);
  return pw_beam_number_result(beam, beam->scratch[0]);
}

pw_beam_value pw_beam_scanner_integer(pw_beam_scanner *scanner, unsigned base) {
  bool is_negative = pw_beam_scanner_sign(scanner);
  pw_beam_digits digits = {0};
  if (!pw_beam_scanner_digits(scanner, base, &digits)) return PW_BEAM_NO_VALUE;
  pw_beam_value size = pw_beam_digits_value(scanner->beam, &digits, base);
  return is_negative ? pw_beam_number_negate(scanner->beam, size) : size;
}

/* Each further digit is a decision, unless interval analysis bounds their number. */
uint64_t pw_beam_count_digits(pw_beam_decision decision, pw_beam_value integer, unsigned base) {
  pw_beam *beam = decision.beam;
  if (base == 256 && !pw_beam_is_term(integer)) {
    pw_beam_number_view view;
    return (mpz_sizeinbase(pw_beam_number_read(integer, &view), 2) + 7) / 8;
  }
  bool is_bounded = pw_beam_interval_is_bounded(
      pw_beam_interval_of(beam->terms, pw_beam_number_term(beam, integer)));
  uint64_t count = 1;
  for (pw_beam_value bound = pw_beam_small(base);
       !pw_beam_decision_branch(decision, pw_beam_number_less(beam, integer, bound)); count++) {
    bound = pw_beam_number_multiply(beam, bound, pw_beam_small(base));
    if (!is_bounded) decision = pw_beam_decision_open(beam);
  }
  return count;
}
