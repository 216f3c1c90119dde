#include "lang/beam/mutation/numbers.h"

#include "base/utf8.h"
#include "lang/beam/value/number.h"

#include <float.h>
#include <math.h>

enum { SMALL = 12, MODEST_BITS = 8, WIDEST_BITS = 66, MOST_BITS = 200, LONGEST = 5000 };

bool pw_beam_type_is_character(const pw_beam_type *type) {
  for (uint32_t i = 0; i < type->count; i++) {
    const pw_beam_shape *shape = type->shapes[i];
    if (shape->kind == PW_BEAM_KIND_INTEGER && shape->range.low == pw_beam_small(0) &&
        (shape->range.high == pw_beam_small(PW_UTF8_LAST_CODE) ||
         shape->range.high == pw_beam_small(UINT8_MAX)))
      return true;
  }
  return false;
}

/* ---- Integers. Each way sets the stock's `number`. ---- */

static void load(mpz_t number, pw_beam_value integer) {
  pw_beam_number_view view;
  mpz_set(number, pw_beam_number_read(integer, &view));
}

static void add(pw_beam_stock *stock, long amount) {
  mpz_set_si(stock->other, amount);
  mpz_add(stock->number, stock->number, stock->other);
}

static void step_aside(pw_beam_stock *stock) {
  if (pw_beam_one_in(stock, 2)) add(stock, pw_beam_one_in(stock, 2) ? 1 : -1);
}

static size_t draw_width(pw_beam_stock *stock) {
  return 1 + pw_beam_below(stock, stock->is_modest           ? MODEST_BITS
                                  : pw_beam_one_in(stock, 2) ? 16
                                                             : WIDEST_BITS);
}

static void load_noise(pw_beam_stock *stock, size_t width) {
  mpz_set_ui(stock->number, 0);
  for (size_t done = 0; done < width; done += 32) {
    mpz_mul_2exp(stock->number, stock->number, 32);
    mpz_add_ui(stock->number, stock->number, (uint32_t)pw_random_next(&stock->havoc->random));
  }
  mpz_fdiv_r_2exp(stock->number, stock->number, width);
}

static void draw_afresh(pw_beam_stock *stock, pw_beam_value low, pw_beam_value high) {
  enum { KNOWN, KNOWN_AGAIN, BOUND, WITHIN, POWER_OF_TWO, POWER_OF_TEN, NOISE, WAYS = NOISE + 4 };
  size_t way = pw_beam_below(stock, WAYS);
  pw_beam_value start = way <= KNOWN_AGAIN ? pw_beam_stock_pick(stock, PW_BEAM_KIND_INTEGER)
                        : way == BOUND     ? (pw_beam_one_in(stock, 2) ? low : high)
                                           : PW_BEAM_NO_VALUE;
  if (start) {
    load(stock->number, start);
    step_aside(stock);
    return;
  }
  if (way == WITHIN && low && high && !stock->is_modest)
    load_noise(stock, MOST_BITS - 1);
  else if (way == NOISE)
    load_noise(stock, draw_width(stock));
  else if (way == POWER_OF_TWO)
    mpz_ui_pow_ui(stock->number, 2, draw_width(stock));
  else if (way == POWER_OF_TEN)
    mpz_ui_pow_ui(stock->number, 10, draw_width(stock) / 3);
  else
    mpz_set_ui(stock->number, pw_beam_some(stock, SMALL) - 1);
  if (way == POWER_OF_TWO || way == POWER_OF_TEN) step_aside(stock);
  if (pw_beam_one_in(stock, 5)) mpz_neg(stock->number, stock->number);
}

static void draw_near(pw_beam_stock *stock, pw_beam_value near) {
  enum { NEGATE, MULTIPLY, DIVIDE, FLIP, ADD_POWER, ADD_KNOWN, WAYS = ADD_KNOWN + 4 };
  unsigned long factor = pw_beam_one_in(stock, 2) ? 2 : 10;
  load(stock->number, near);
  size_t way = pw_beam_below(stock, WAYS), width = mpz_sizeinbase(stock->number, 2);
  pw_beam_value known =
      way == ADD_KNOWN ? pw_beam_stock_pick(stock, PW_BEAM_KIND_INTEGER) : PW_BEAM_NO_VALUE;
  switch (way) {
  case NEGATE: mpz_neg(stock->number, stock->number); return;
  case MULTIPLY: mpz_mul_ui(stock->number, stock->number, factor); return;
  case DIVIDE: mpz_tdiv_q_ui(stock->number, stock->number, factor); return;
  case FLIP: mpz_combit(stock->number, pw_beam_below(stock, width + 2)); return;
  case ADD_POWER: mpz_ui_pow_ui(stock->other, 2, pw_beam_below(stock, width + 1)); break;
  default: load(stock->other, known ? known : pw_beam_small((int64_t)pw_beam_some(stock, 32)));
  }
  (pw_beam_one_in(stock, 2) ? mpz_add : mpz_sub)(stock->number, stock->number, stock->other);
}

/* It wraps around in a range with two ends, and is reflected at a single one. */
static void fit(pw_beam_stock *stock, pw_beam_value low, pw_beam_value high) {
  pw_beam_number_view views[2];
  mpz_srcptr least = low ? pw_beam_number_read(low, &views[0]) : NULL;
  mpz_srcptr most = high ? pw_beam_number_read(high, &views[1]) : NULL;
  if ((!least || mpz_cmp(stock->number, least) >= 0) &&
      (!most || mpz_cmp(stock->number, most) <= 0))
    return;
  mpz_abs(stock->number, stock->number);
  if (least && most) {
    mpz_sub(stock->other, most, least);
    mpz_add_ui(stock->other, stock->other, 1);
    mpz_fdiv_r(stock->number, stock->number, stock->other);
  }
  if (least)
    mpz_add(stock->number, least, stock->number);
  else
    mpz_sub(stock->number, most, stock->number);
}

/* Only the code's own constants lead to numbers that are too large to be floats. */
pw_beam_value pw_beam_draw_integer(pw_beam_stock *stock, const pw_beam_shape *shape,
                                   pw_beam_value near) {
  pw_beam_value low = shape ? shape->range.low : PW_BEAM_NO_VALUE;
  pw_beam_value high = shape ? shape->range.high : PW_BEAM_NO_VALUE;
  bool is_near = near && pw_beam_one_in(stock, 2);
  if (is_near) draw_near(stock, near);
  if (!is_near || mpz_sizeinbase(stock->number, 2) > MOST_BITS) draw_afresh(stock, low, high);
  fit(stock, low, high);
  return pw_beam_new_bignum(&stock->heap, stock->number);
}

pw_beam_value pw_beam_least_integer(const pw_beam_shape *shape) {
  pw_beam_value zero = pw_beam_small(0), low = shape->range.low, high = shape->range.high;
  if (low && pw_beam_number_order(low, zero) > 0) return low;
  return high && pw_beam_number_order(high, zero) < 0 ? high : zero;
}

size_t pw_beam_draw_length(pw_beam_stock *stock) {
  static const size_t usual[] = {17, 33, 33, 65, 65, 128, 256, 257, 1025};
  pw_beam_value known = pw_beam_stock_pick(stock, PW_BEAM_KIND_INTEGER);
  if (!stock->is_modest && known && pw_beam_is_small(known) && known > pw_beam_small(3) &&
      known <= pw_beam_small(LONGEST) && pw_beam_one_in(stock, 2))
    return (size_t)pw_beam_small_number(known) - 1 + pw_beam_below(stock, 3);
  return usual[pw_beam_below(stock, stock->is_modest ? 3 : PW_COUNT(usual))];
}

/* ---- Floats ---- */

static double from_integer(pw_beam_stock *stock) {
  load(stock->number, pw_beam_draw_integer(stock, NULL, PW_BEAM_NO_VALUE));
  return mpz_sizeinbase(stock->number, 2) < DBL_MAX_EXP ? mpz_get_d(stock->number) : DBL_MAX;
}

static double nudge(pw_beam_stock *stock, double number) {
  enum { NEXT, NEGATE, SCALE, SHIFT, ROUND, WAYS };
  double sign = pw_beam_one_in(stock, 2) ? 1 : -1;
  switch (pw_beam_below(stock, WAYS)) {
  case NEXT: return nextafter(number, sign * DBL_MAX);
  case NEGATE: return -number;
  case SCALE:
    return number * pow(pw_beam_one_in(stock, 2) ? 2 : 10, sign * (double)pw_beam_some(stock, 16));
  case SHIFT:
    return number + sign * ldexp(PW_MAX(fabs(number), 1), 1 - (int)pw_beam_below(stock, 16));
  default: return round(number) + sign * (double)pw_beam_below(stock, 2) / 2;
  }
}

static double draw_real(pw_beam_stock *stock, pw_beam_value near) {
  static const double edges[] = {0,    0.1,  0.5,   1,      1e-5,    1e-7,    1e15,        0x1p53,
                                 1e21, 1e23, 1e100, 1e-100, DBL_MAX, DBL_MIN, DBL_TRUE_MIN};
  enum { MODEST_EDGES = 6 };
  if (near && pw_beam_one_in(stock, 2)) return nudge(stock, pw_beam_number_double(near));
  pw_beam_value known =
      pw_beam_one_in(stock, 3) ? pw_beam_stock_pick(stock, PW_BEAM_KIND_FLOAT) : PW_BEAM_NO_VALUE;
  if (known)
    return pw_beam_one_in(stock, 2) ? pw_beam_number_double(known)
                                    : nudge(stock, pw_beam_number_double(known));
  if (pw_beam_one_in(stock, 3)) {
    double edge = edges[pw_beam_below(stock, stock->is_modest ? MODEST_EDGES : PW_COUNT(edges))];
    return pw_beam_one_in(stock, 4) ? -edge : edge;
  }
  double whole = from_integer(stock);
  return whole / pow(10, (double)pw_beam_some(stock, 8) - 1);
}

pw_beam_value pw_beam_draw_float(pw_beam_stock *stock, pw_beam_value near) {
  double number = draw_real(stock, near);
  return pw_beam_new_float(&stock->heap, isfinite(number) ? number : 0);
}
