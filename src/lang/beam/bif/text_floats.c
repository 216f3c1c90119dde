/* Floats to and from text, digit for digit as on the real VM. */
#include "base/tunables.h"
#include "lang/beam/bif/bifs.h"
#include "lang/beam/bif/scanner.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/bits/writer.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/float_bounds.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/value/number.h"

#include <float.h>
#include <gmp.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Writing ---- */

/* The real VM's buffer: longer text is badarg. */
enum { ROOM = 256 };
enum { DEFAULT_DIGITS = 20, MOST_QUICK_DECIMALS = 18, MOST_SHORT_DIGITS = 17 };
#define EXACT_INTEGERS 0x1p53
/* So many digits, and a power of ten up to this one, are exact as floats. */
enum { EXACT_DIGITS = 15, EXACT_POWER = 22 };

typedef struct style {
  enum { SCIENTIFIC, DECIMALS, SHORT } form;
  int digits;
  bool is_compact;
} style;

static void read_option(pw_beam *beam, pw_beam_value option, style *how) {
  if (pw_beam_compare_exact(beam, option, PW_BEAM_ATOM(beam, "compact"))) {
    how->is_compact = true;
  } else if (pw_beam_compare_exact(beam, option, PW_BEAM_ATOM(beam, "short"))) {
    how->form = SHORT;
  } else {
    const pw_beam_value *pair = pw_beam_list_expect_pair(beam, option);
    how->form = pw_beam_compare_exact(beam, pair[0], PW_BEAM_ATOM(beam, "decimals")) ? DECIMALS
                                                                                     : SCIENTIFIC;
    if (how->form == SCIENTIFIC &&
        !pw_beam_compare_exact(beam, pair[0], PW_BEAM_ATOM(beam, "scientific")))
      pw_beam_badarg(beam);
    pw_beam_value count = pw_beam_expect(beam, pair[1], PW_BEAM_KINDS(INTEGER));
    int64_t digits = 0;
    if (!pw_beam_number_pick(beam, count, 0, ROOM, &digits))
      digits = pw_beam_branch(beam, pw_beam_number_less(beam, count, pw_beam_small(0))) ? -1 : ROOM;
    how->digits = (int)digits;
  }
}

/* Up to a point, the real VM scales the fraction and rounds that, where printf would be exact. */
static int write_decimals(char *text, double number, int decimals) {
  double size = fabs(number), scale = 1;
  if (size > EXACT_INTEGERS || decimals > MOST_QUICK_DECIMALS)
    return snprintf(text, ROOM, "%.*f", decimals, number);
  for (int i = 0; i < decimals; i++) scale *= 10;
  double whole = floor(size), fraction = round((size - whole) * scale);
  bool carries = fraction >= scale;
  return snprintf(text, ROOM, "%s%" PRIu64 "%s%.*" PRIu64, signbit(number) ? "-" : "",
                  (uint64_t)whole + carries, decimals ? "." : "", decimals,
                  carries ? 0 : (uint64_t)fraction);
}

/* Finds the fewest digits that read back as `size`, and returns the exponent of the last. */
static int shortest_digits(double size, uint64_t *digits) {
  char text[ROOM];
  for (int count = 1;; count++) {
    snprintf(text, sizeof text, "%.*e", count - 1, size);
    const char *next = text;
    for (*digits = 0; *next != 'e'; next++)
      if (*next != '.') *digits = *digits * 10 + (uint64_t)(*next - '0');
    int exponent = (int)strtol(next + 1, NULL, 10) - count + 1;
    if (count == MOST_SHORT_DIGITS || strtod(text, NULL) == size) return exponent;
    /* At a power of two the gap above is wider, so the farther candidate may be the one. */
    snprintf(text, sizeof text, "%" PRIu64 "e%d", ++*digits, exponent);
    if (strtod(text, NULL) == size) return exponent;
  }
}

/* Plain or with an exponent, whichever is shorter. */
static int write_short(char *text, double number) {
  uint64_t value = 0;
  int exponent = shortest_digits(fabs(number), &value);
  char digits[24];
  int count = snprintf(digits, sizeof digits, "%" PRIu64, value), point = count + exponent;
  const char *sign = signbit(number) ? "-" : "";
  int size =
      snprintf(text, ROOM, "%s%c.%se%d", sign, digits[0], count > 1 ? digits + 1 : "0", point - 1);
  int plain = (int)strlen(sign) + PW_MAX(point, 1) + 1 + PW_MAX(-exponent, 1);
  if (plain > size || fabs(number) >= EXACT_INTEGERS) return size;
  char *next = stpcpy(text, sign);
  for (int at = PW_MIN(point - 1, 0); next < text + plain; at++) {
    if (at == point) *next++ = '.';
    *next++ = (char)(at >= 0 && at < count ? digits[at] : '0');
  }
  return plain;
}

static int write_float(char *text, double number, style how) {
  if (how.form == SHORT) return write_short(text, number);
  if (how.form == SCIENTIFIC) return snprintf(text, ROOM, "%.*e", how.digits, number);
  int size = how.digits < 0 ? ROOM : write_decimals(text, number, how.digits);
  if (size >= ROOM || !how.is_compact || (!how.digits && fabs(number) <= EXACT_INTEGERS))
    return size;
  while (text[size - 1] == '0' && text[size - 2] != '.') size--;
  return size;
}

/* ---- Writing a symbolic float ----
 *
 * No solver can follow the writing of digits. So it is done backwards: the digits are new inputs,
 * and the float is the one that they stand for. That covers floats of few digits, in a class for
 * each length and magnitude. One more path takes a sample, which records that the rest is left out.
 */

/* The floats that are written with so many digits, of which so many come before the point. */
typedef struct text_class {
  int digits, point;
} text_class;

/* With more digits, scaling a float by its decimals may err by as much as the margin from a tie. */
enum { MOST_SCALED_DIGITS = 12 };
static const double TIE_MARGIN = 0x1p-10;

static const int lengths[] = {1, 2, 3, 4, 5, 6, 8, EXACT_DIGITS};
static const int points[] = {1, 0, 2, -1, 3, -2, 4, -3, 5, -4, 6, 7, 10, EXACT_DIGITS};

static uint32_t count_classes(style how) {
  bool is_scaled = how.form == DECIMALS && how.digits >= 0 && how.digits <= EXACT_DIGITS;
  uint32_t count = how.form == SHORT ? PW_COUNT(lengths) * PW_COUNT(points)
                   : is_scaled       ? MOST_SCALED_DIGITS
                                     : 0;
  return PW_MIN(count, PW_TUNED(beam_float_text_classes));
}

/* The plainest come first: the table of lengths and points is walked by its diagonals. */
static text_class class_at(style how, uint32_t index) {
  if (how.form == DECIMALS) return (text_class){(int)index + 1, (int)index + 1 - how.digits};
  for (size_t sum = 0;; sum++)
    for (size_t i = 0; i <= sum && i < PW_COUNT(lengths); i++)
      if (sum - i < PW_COUNT(points) && !index--) return (text_class){lengths[i], points[sum - i]};
}

/* Those of no class are on the path that takes a sample. */
static void require(pw_beam *beam, pw_term condition) {
  if (!pw_beam_prefer(beam, condition))
    pw_beam_stop(beam, PW_END_INFEASIBLE, "a float of another class");
}

static pw_beam_value scale(pw_beam *beam, const pw_beam_digits *digits, int64_t exponent);

/* Ties the digits to the float's absolute value. */
static void tie_digits(pw_beam *beam, pw_term size, const pw_beam_digits *digits, style how,
                       text_class chosen) {
  pw_terms *terms = beam->terms;
  int exponent = how.form == DECIMALS ? 0 : chosen.point - chosen.digits;
  pw_term written = pw_beam_number_term(beam, scale(beam, digits, exponent));
  pw_term is_clear = PW_TRUE;
  if (how.form == DECIMALS) {
    pw_term scaled = pw_term_binary(terms, PW_OP_FLOAT_MULTIPLY, size,
                                    pw_beam_float_constant(terms, pow(10, how.digits)));
    size = pw_term_unary(terms, PW_OP_FLOAT_ROUND, scaled);
    is_clear =
        pw_beam_float_within(terms, pw_term_binary(terms, PW_OP_FLOAT_SUBTRACT, scaled, size),
                             TIE_MARGIN - 0.5, 0.5 - TIE_MARGIN);
  }
  require(beam, pw_term_binary(terms, PW_OP_FLOAT_EQUAL, written, size));
  require(beam, is_clear);
}

/* The characters of a float of the class. Only a lone digit after rounding may start with 0, and
 * the shortest text does not end with one. */
static pw_beam_value *new_digits(pw_beam *beam, pw_term size, style how, text_class chosen) {
  size_t count = (size_t)chosen.digits;
  pw_beam_value *codes = pw_beam_allocate(beam->heap, 2 * count * sizeof *codes);
  pw_beam_digits digits = {codes + count, count, count, true};
  for (size_t i = 0; i < count; i++) {
    bool may_be_zero = how.form == DECIMALS ? i || count == 1 : i && i + 1 < count;
    pw_term code =
        pw_path_fresh(beam->path, 8, PW_PREFER_UNSIGNED, pw_term_constant(beam->terms, 8, '1'));
    codes[i] = pw_beam_number_from_term(beam, code);
    pw_beam_assume(beam, pw_beam_number_within(beam, codes[i], may_be_zero ? '0' : '1', '9'));
    digits.values[i] = pw_beam_number_from_term(beam, pw_term_extract(beam->terms, code, 0, 4));
  }
  tie_digits(beam, size, &digits, how, chosen);
  return codes;
}

/* The layout is that of the member whose digits are all 1. */
static pw_beam_value write_class(pw_beam *beam, pw_beam_value number, style how,
                                 text_class chosen) {
  pw_beam_writer writer = {.beam = beam};
  if (pw_beam_branch(beam, pw_beam_number_less(beam, number, pw_beam_small(0)))) {
    pw_beam_writer_word(&writer, '-', 8);
    number = pw_beam_number_negate(beam, number);
  }
  double decade = pow(10, chosen.point),
         least = how.form == DECIMALS && chosen.digits == 1 ? DBL_TRUE_MIN : decade / 20;
  require(beam, pw_beam_float_within(beam->terms, pw_beam_as_term(number), least, decade));
  const pw_beam_value *codes = new_digits(beam, pw_beam_as_term(number), how, chosen);
  char text[ROOM];
  snprintf(text, sizeof text, "%.*se%d", chosen.digits, "111111111111111",
           chosen.point - chosen.digits);
  int size = write_float(text, strtod(text, NULL), (style){how.form, how.digits, false}), used = 0;
  pw_beam_value bytes[ROOM] = {0};
  for (int i = 0; i < size; i++)
    bytes[i] = text[i] == '1' && used < chosen.digits ? codes[used++] : pw_beam_small(text[i]);
  while (how.form == DECIMALS && how.is_compact && how.digits && text[size - 2] != '.' &&
         pw_beam_branch(beam, pw_beam_number_within(beam, bytes[size - 1], '0', '0')))
    size--;
  for (int i = 0; i < size; i++) pw_beam_writer_byte(&writer, bytes[i]);
  return pw_beam_writer_finish(&writer);
}

/* PW_BEAM_NO_VALUE on the path that takes a sample. Classes would multiply, so a path has one. */
static pw_beam_value write_symbolic(pw_beam *beam, pw_beam_value number, style how) {
  pw_beam_lazy_state *state = pw_beam_lazy_state_of(beam);
  if (!beam->path->wants.splits_cases || beam->footing > PW_BEAM_SAMPLING ||
      state->has_float_text || pw_beam_is_inspecting(beam))
    return PW_BEAM_NO_VALUE;
  pw_beam_join(beam);
  uint32_t choice = pw_beam_choose(beam, 1 + count_classes(how), 0);
  if (!choice) return PW_BEAM_NO_VALUE;
  state->has_float_text = true;
  pw_beam_deprioritize(beam);
  return write_class(beam, number, how, class_at(how, choice - 1));
}

/* ---- The built-ins that write ---- */

static pw_beam_value bif_to_binary_in_style(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value number = pw_beam_expect(beam, arguments[0], PW_BEAM_KINDS(FLOAT));
  style how = {SCIENTIFIC, DEFAULT_DIGITS, false};
  pw_beam_value options = arguments[1], option = PW_BEAM_NO_VALUE;
  while (pw_beam_list_next(beam, &options, &option)) read_option(beam, option, &how);
  pw_beam_list_expect_end(beam, options);
  pw_beam_value symbolic =
      pw_beam_is_term(number) ? write_symbolic(beam, number, how) : PW_BEAM_NO_VALUE;
  if (symbolic) return symbolic;
  char text[ROOM];
  int size = write_float(
      text, pw_beam_number_double(pw_beam_sample_value(beam, number, "a float's digits")), how);
  if (size >= ROOM) pw_beam_badarg(beam);
  pw_beam_charge(beam, (uint64_t)size);
  return pw_beam_new_bits(beam->heap, text, 8 * (uint64_t)size);
}

static pw_beam_value bif_to_list_in_style(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_bits_list(beam, *pw_beam_as_bits(bif_to_binary_in_style(beam, arguments)),
                           PW_BEAM_NIL);
}

static pw_beam_value bif_to_binary(pw_beam *beam, const pw_beam_value *arguments) {
  return bif_to_binary_in_style(beam, (const pw_beam_value[]){arguments[0], PW_BEAM_NIL});
}

static pw_beam_value bif_to_list(pw_beam *beam, const pw_beam_value *arguments) {
  return bif_to_list_in_style(beam, (const pw_beam_value[]){arguments[0], PW_BEAM_NIL});
}

/* ---- Reading ---- */

/* Beyond this, whatever digits fit in memory make no difference. */
#define HUGE_EXPONENT (INT64_C(1) << 40)

/* Passes an exponent if a whole one comes next. */
static int64_t scan_exponent(pw_beam_scanner *scanner) {
  pw_beam *beam = scanner->beam;
  if (!pw_beam_scanner_peek(scanner)) return 0;
  pw_beam_scanner before = *scanner;
  if (!pw_beam_scanner_accept(scanner, 'e', 'E')) return 0;
  bool is_negative = pw_beam_scanner_sign(scanner);
  pw_beam_digits digits = {0};
  if (!pw_beam_scanner_digits(scanner, 10, &digits)) {
    *scanner = before;
    return 0;
  }
  pw_beam_value size = pw_beam_digits_value(beam, &digits, 10);
  /* The exponent is about to take one value. First fork a path on which it is too large for any
   * float, since that fails. */
  if (!is_negative && PW_TUNED(beam_huge_exponent))
    pw_beam_branch(beam,
                   pw_beam_number_less(beam, size, pw_beam_small(PW_TUNED(beam_huge_exponent))));
  size = pw_beam_sample_value(beam, size, "the exponent in a float's text");
  int64_t exponent = HUGE_EXPONENT;
  if (pw_beam_is_small(size)) exponent = PW_MIN(pw_beam_small_number(size), exponent);
  return is_negative ? -exponent : exponent;
}

/* The digits times a power of ten, or PW_BEAM_NO_VALUE if that is too large. */
static pw_beam_value scale(pw_beam *beam, const pw_beam_digits *digits, int64_t exponent) {
  pw_beam_value integer = pw_beam_digits_value(beam, digits, 10);
  if (digits->is_symbolic && digits->count <= EXACT_DIGITS && llabs(exponent) <= EXACT_POWER) {
    double power = 1;
    for (int64_t i = llabs(exponent); i; i--) power *= 10;
    return (exponent < 0 ? pw_beam_number_divide : pw_beam_number_multiply)(
        beam, integer, pw_beam_new_float(beam->heap, power));
  }
  pw_beam_number_view view;
  mpz_srcptr exact =
      pw_beam_number_read(pw_beam_sample_value(beam, integer, "a float's long text"), &view);
  size_t room = digits->count + 32;
  char *text = pw_beam_allocate(beam->heap, room);
  gmp_snprintf(text, room, "%Zde%ld", exact, (long)exponent);
  double number = strtod(text, NULL);
  return isfinite(number) ? pw_beam_new_float(beam->heap, number) : PW_BEAM_NO_VALUE;
}

/* The float that the text starts with, or PW_BEAM_NO_VALUE. */
static pw_beam_value scan_float(pw_beam_scanner *scanner) {
  bool is_negative = pw_beam_scanner_sign(scanner);
  pw_beam_digits digits = {0};
  if (!pw_beam_scanner_digits(scanner, 10, &digits)) return PW_BEAM_NO_VALUE;
  size_t whole = digits.count;
  if (!pw_beam_scanner_accept(scanner, '.', ',') || !pw_beam_scanner_digits(scanner, 10, &digits))
    return PW_BEAM_NO_VALUE;
  int64_t exponent = scan_exponent(scanner) - (int64_t)(digits.count - whole);
  pw_beam_value size = scale(scanner->beam, &digits, exponent);
  return size && is_negative ? pw_beam_number_negate(scanner->beam, size) : size;
}

/* The real VM reads a C string, so whatever bytes follow a NUL are passed over. */
static pw_beam_value expect_whole(pw_beam_scanner scanner) {
  pw_beam *beam = scanner.beam;
  pw_beam_value number = scan_float(&scanner);
  if (number && pw_beam_scanner_accept(&scanner, 0, 0)) {
    if (!scanner.list) return number;
    for (pw_beam_value code; (code = pw_beam_scanner_peek(&scanner));
         pw_beam_scanner_advance(&scanner))
      if (!pw_beam_decision_branch(scanner.decision,
                                   pw_beam_number_within(beam, code, 0, UINT8_MAX)))
        break;
  }
  if (!number || !pw_beam_scanner_is_over(&scanner)) pw_beam_badarg(beam);
  return number;
}

static pw_beam_value bif_from_binary(pw_beam *beam, const pw_beam_value *arguments) {
  return expect_whole(pw_beam_scanner_of_binary(beam, arguments[0]));
}

static pw_beam_value bif_from_list(pw_beam *beam, const pw_beam_value *arguments) {
  return expect_whole(pw_beam_scanner_of_list(beam, arguments[0]));
}

static pw_beam_value bif_leading_float(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value error = PW_BEAM_ATOM(beam, "error");
  if (!pw_beam_is(beam, arguments[0], PW_BEAM_KINDS_LIST))
    return PW_BEAM_TUPLE(beam->heap, error, PW_BEAM_ATOM(beam, "not_a_list"));
  pw_beam_scanner scanner = pw_beam_scanner_of_list(beam, arguments[0]);
  pw_beam_value number = scan_float(&scanner);
  return number ? PW_BEAM_TUPLE(beam->heap, number, scanner.list)
                : PW_BEAM_TUPLE(beam->heap, error, PW_BEAM_ATOM(beam, "no_float"));
}

const pw_beam_bif pw_beam_bifs_text_floats[] = {
    {"erlang", "float_to_binary", 1, bif_to_binary},
    {"erlang", "float_to_binary", 2, bif_to_binary_in_style},
    {"erlang", "float_to_list", 1, bif_to_list},
    {"erlang", "float_to_list", 2, bif_to_list_in_style},
    {"erlang", "binary_to_float", 1, bif_from_binary},
    {"erlang", "list_to_float", 1, bif_from_list},
    {"string", "list_to_float", 1, bif_leading_float},
    {0},
};
