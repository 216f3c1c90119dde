/* Models of the Gregorian calendar in Calendar.ISO and calendar. The libraries have a path for each
 * month and each kind of leap year, and find a year by trial. Here each conversion is one formula,
 * and converting back gives what was converted. A date that is not valid goes to the library. */
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/decision.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/models/families.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/integer.h"
#include "lang/beam/number/relation.h"

#include <string.h>

/* The formulas start each year in March, so that its leap day comes last. They count from a year
 * that is a multiple of 400 and before any valid one, so that nothing negative is divided. */
enum { EARLIER_YEARS = 10000, DAYS_IN_400_YEARS = 146097, DAYS_IN_4_YEARS = 1461 };
enum {
  FIRST_MARCH = 31 + 29,
  EARLIER_DAYS = EARLIER_YEARS / 400 * DAYS_IN_400_YEARS - FIRST_MARCH
};
/* From March on, each five months have this many days. */
enum { DAYS_IN_5_MONTHS = 153 };

enum { YEAR, MONTH, DAY, DAYS };

/* A valid date that the path has converted, and its number of days since the year 0 began. */
typedef struct pw_beam_date {
  struct pw_beam_date *earlier;
  const pw_beam_calendar *calendar;
  pw_beam_value parts[4];
} pw_beam_date;

const pw_beam_calendar pw_beam_elixir_calendar = {{-9999, 9999}, {-3652059, 3652424}};
const pw_beam_calendar pw_beam_erlang_calendar = {{0, INT64_MAX}, {0, INT64_MAX}};

static pw_beam_value with(pw_beam *beam, pw_beam_value a, pw_op op, int64_t b) {
  return pw_beam_integer_apply(beam, op, a, pw_beam_small(b));
}

static pw_beam_value over(pw_beam *beam, pw_beam_value a, int64_t divisor) {
  return with(beam, a, PW_OP_SIGNED_DIVIDE, divisor);
}

static pw_beam_value modulo(pw_beam *beam, pw_beam_value a, int64_t divisor) {
  return with(beam, a, PW_OP_SIGNED_REMAINDER, divisor);
}

/* factor * a + b */
static pw_beam_value linear(pw_beam *beam, int64_t factor, pw_beam_value a, pw_beam_value b) {
  return pw_beam_integer_apply(beam, PW_OP_ADD, with(beam, a, PW_OP_MULTIPLY, factor), b);
}

/* 1 if the condition holds, and else 0. */
static pw_beam_value flag(pw_beam *beam, pw_term condition) {
  return pw_beam_number_from_term(beam, condition);
}

static pw_term is(pw_beam *beam, pw_beam_value a, int64_t b) {
  return pw_beam_number_within(beam, a, b, b);
}

static pw_beam_value days_in_month(pw_beam *beam, pw_beam_value year, pw_beam_value month) {
  static const int short_months[] = {4, 6, 9, 11};
  pw_terms *terms = beam->terms;
  pw_term is_short = PW_FALSE, is_february = is(beam, month, 2);
  for (size_t i = 0; i < PW_COUNT(short_months); i++)
    is_short = pw_term_binary(terms, PW_OP_OR, is_short, is(beam, month, short_months[i]));
  pw_term is_leap =
      pw_term_if(terms, is(beam, modulo(beam, year, 100), 0), is(beam, modulo(beam, year, 400), 0),
                 is(beam, modulo(beam, year, 4), 0));
  pw_term february =
      pw_term_if(terms, is_leap, pw_term_constant(terms, 6, 29), pw_term_constant(terms, 6, 28));
  pw_term other =
      pw_term_if(terms, is_short, pw_term_constant(terms, 6, 30), pw_term_constant(terms, 6, 31));
  return pw_beam_number_from_term(beam, pw_term_if(terms, is_february, february, other));
}

static void count_days(pw_beam *beam, pw_beam_value *parts) {
  pw_beam_value is_early = flag(beam, pw_beam_number_less(beam, parts[MONTH], pw_beam_small(3)));
  pw_beam_value year =
      linear(beam, -1, is_early, with(beam, parts[YEAR], PW_OP_ADD, EARLIER_YEARS));
  pw_beam_value month = linear(beam, 12, is_early, with(beam, parts[MONTH], PW_OP_SUBTRACT, 3));
  pw_beam_value days = over(beam, linear(beam, DAYS_IN_5_MONTHS, month, pw_beam_small(2)), 5);
  days = linear(beam, 365, year, linear(beam, 1, days, parts[DAY]));
  days = linear(beam, 1, over(beam, year, 4), days);
  days = linear(beam, -1, over(beam, year, 100), days);
  days = linear(beam, 1, over(beam, year, 400), days);
  parts[DAYS] = with(beam, days, PW_OP_SUBTRACT, EARLIER_DAYS + 1);
}

/* Periods are `days` long when `count` of them are taken together. Returns how many are over, and
 * leaves the day within the next. */
static pw_beam_value take_periods(pw_beam *beam, pw_beam_value *day, int64_t count, int64_t days,
                                  int64_t lead) {
  pw_beam_value scaled = linear(beam, count, *day, pw_beam_small(lead));
  *day = over(beam, modulo(beam, scaled, days), count);
  return over(beam, scaled, days);
}

static void find_date(pw_beam *beam, pw_beam_value *parts) {
  pw_beam_value day = with(beam, parts[DAYS], PW_OP_ADD, EARLIER_DAYS);
  pw_beam_value centuries = take_periods(beam, &day, 4, DAYS_IN_400_YEARS, 3);
  pw_beam_value years =
      linear(beam, 100, centuries, take_periods(beam, &day, 4, DAYS_IN_4_YEARS, 3));
  pw_beam_value months = take_periods(beam, &day, 5, DAYS_IN_5_MONTHS, 2);
  pw_beam_value is_early = flag(beam, pw_beam_number_less(beam, pw_beam_small(9), months));
  parts[YEAR] = linear(beam, 1, is_early, with(beam, years, PW_OP_SUBTRACT, EARLIER_YEARS));
  parts[MONTH] = linear(beam, -12, is_early, with(beam, months, PW_OP_ADD, 3));
  parts[DAY] = with(beam, day, PW_OP_ADD, 1);
}

/* Whether the model takes these arguments, which it then forces into `parts`. */
static bool read_integers(pw_beam *beam, const pw_beam_value *arguments, size_t count,
                          pw_beam_value *parts) {
  bool is_symbolic = false;
  for (size_t i = 0; i < count; i++) is_symbolic |= pw_beam_model_applies(beam, arguments[i]);
  for (size_t i = 0; is_symbolic && i < count; i++) {
    if (!pw_beam_is(beam, arguments[i], PW_BEAM_KINDS(INTEGER))) return false;
    parts[i] = pw_beam_force(beam, arguments[i]);
  }
  return is_symbolic;
}

/* The date that the path has converted with these parts from `first` to `last`; or NULL. */
static const pw_beam_date *recall(pw_beam *beam, const pw_beam_value *parts, size_t first,
                                  size_t last) {
  const pw_beam_date *date = beam->dates;
  for (; date && memcmp(date->parts + first, parts + first, (last + 1 - first) * sizeof *parts);
       date = date->earlier)
    pw_beam_charge(beam, 1);
  return date;
}

static const pw_beam_date *remember(pw_beam *beam, pw_beam_date date) {
  date.earlier = beam->dates;
  return beam->dates = pw_arena_copy(beam->heap, &date, sizeof date);
}

static bool is_within(pw_beam_decision decision, pw_beam_value integer, const int64_t range[2]) {
  pw_beam *beam = decision.beam;
  if (range[1] == INT64_MAX)
    return !pw_beam_decision_branch(decision,
                                    pw_beam_number_less(beam, integer, pw_beam_small(range[0])));
  return pw_beam_decision_branch(decision,
                                 pw_beam_number_within(beam, integer, range[0], range[1]));
}

static bool is_month(pw_beam_decision decision, const pw_beam_calendar *calendar,
                     const pw_beam_value *parts) {
  const pw_beam_date *known = recall(decision.beam, parts, YEAR, MONTH);
  if (known && known->calendar == calendar) return true;
  return is_within(decision, parts[YEAR], calendar->years) &&
         (known || is_within(decision, parts[MONTH], (int64_t[]){1, 12}));
}

pw_beam_value pw_beam_model_days_in_month(pw_beam *beam, pw_beam_value *arguments, void *calendar) {
  pw_beam_value parts[2];
  if (!read_integers(beam, arguments, 2, parts) ||
      !is_month(pw_beam_decision_open(beam), calendar, parts))
    return PW_BEAM_NO_VALUE;
  return days_in_month(beam, parts[YEAR], parts[MONTH]);
}

pw_beam_value pw_beam_model_date_to_days(pw_beam *beam, pw_beam_value *arguments, void *calendar) {
  pw_beam_date date = {.calendar = calendar};
  pw_beam_value *parts = date.parts;
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (!read_integers(beam, arguments, 3, parts) || !is_month(decision, calendar, parts))
    return PW_BEAM_NO_VALUE;
  const pw_beam_date *known = recall(beam, parts, YEAR, DAY);
  if (known) return known->parts[DAYS];
  pw_beam_value last = days_in_month(beam, parts[YEAR], parts[MONTH]);
  if (pw_beam_decision_branch(decision, pw_beam_number_less(beam, parts[DAY], pw_beam_small(1))) ||
      pw_beam_decision_branch(decision, pw_beam_number_less(beam, last, parts[DAY])))
    return PW_BEAM_NO_VALUE;
  count_days(beam, parts);
  return remember(beam, date)->parts[DAYS];
}

pw_beam_value pw_beam_model_days_to_date(pw_beam *beam, pw_beam_value *arguments, void *calendar) {
  pw_beam_date date = {.calendar = calendar};
  if (!read_integers(beam, arguments, 1, date.parts + DAYS) ||
      !is_within(pw_beam_decision_open(beam), date.parts[DAYS], date.calendar->days))
    return PW_BEAM_NO_VALUE;
  const pw_beam_date *known = recall(beam, date.parts, DAYS, DAYS);
  if (!known) {
    find_date(beam, date.parts);
    known = remember(beam, date);
  }
  return pw_beam_new_tuple(beam->heap, known->parts, 3);
}
