#include "base/memory.h"
#include "support/test.h"
#include "worst/growth/trend.h"

#include <math.h>

static double constant(double n) { return 40 + 0 * n; }
static double logarithmic(double n) { return 30 + 12 * log2(n); }
static double root(double n) { return 30 + 9 * sqrt(n); }
static double linear(double n) { return 5000 + 7 * n; }
static double linear_and_a_search(double n) { return 7 * n + 20 * log2(n); }
static double sorting(double n) { return 10 * n * log2(n) + 90 * n; }
static double quadratic(double n) { return 7 * n * n + 300 * n + 11; }
static double cubic(double n) { return n * n * n + 20 * n * n; }
static double quintic(double n) { return pow(n, 5) / 100 + n; }
static double doubling(double n) { return 20 * pow(2, n); }
static double golden(double n) { return 100 + 20 * pow(1.618, n); }

static pw_cost_points measure(double (*cost)(double), uint64_t largest) {
  pw_cost_points curve = {0};
  for (uint64_t size = 4; size <= largest; size *= 2)
    PW_PUSH(curve, (pw_cost_point){.size = size, .cost = (uint64_t)cost((double)size)});
  return curve;
}

TEST(each_class_is_named) {
  static const struct {
    double (*cost)(double);
    uint64_t largest;
    const char *name;
  } cases[] = {
      {constant, 4096, "1"},     {logarithmic, 4096, "log n"},     {root, 4096, "n^0.5"},
      {linear, 4096, "n"},       {linear_and_a_search, 4096, "n"}, {sorting, 32768, "n log n"},
      {sorting, 512, "n log n"}, {quadratic, 1024, "n^2"},         {cubic, 128, "n^3"},
      {quintic, 64, "n^5"},      {doubling, 16, "exponential"},    {golden, 32, "exponential"},
      {quadratic, 8, "unknown"},
  };
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    pw_cost_points curve = measure(cases[i].cost, cases[i].largest);
    assert_string_equal(pw_growth_spell(pw_growth_fit(&curve)).text, cases[i].name);
    assert_string_equal(pw_growth_spell(pw_growth_trend(&curve).growth).text, cases[i].name);
    PW_RELEASE(curve);
  }
}

static double late_doubling(double n) { return 10 + pow(2, n - 44); }
static double late_power(double n) { return 10 + pow(fmax(n - 44, 0), 6); }
static double power_and_start(double n) { return 3e5 + pow(n - 7, 4) * 7; }
static double two_jumps(double n) { return n < 50 ? 10 : n < 60 ? 5000 : 7000; }

TEST(only_steady_doubling_after_a_flat_start_is_exponential) {
  static const uint64_t sizes[] = {7, 15, 31, 49, 56, 63};
  double (*const costs[])(double) = {late_doubling, late_power, power_and_start, two_jumps};
  for (size_t i = 0; i < PW_COUNT(costs); i++) {
    pw_cost_points curve = {0};
    for (size_t k = 0; k < PW_COUNT(sizes); k++)
      PW_PUSH(curve,
              (pw_cost_point){.size = sizes[k], .cost = (uint64_t)costs[i]((double)sizes[k])});
    assert_int_equal(pw_growth_trend(&curve).growth.kind == PW_GROWTH_EXPONENTIAL, !i);
    PW_RELEASE(curve);
  }
}

static double capped(double n) { return n < 100 ? n * n : 10000 + n; }
static double dearer(double n) { return n < 3000 ? n : 20 * n; }
static double faint(double n) { return 1000 * n + n * n / 20; }
static double after_a_long_start(double n) { return 1e9 + n * n / 10; }

TEST(a_trend_is_settled_only_past_a_bend) {
  static const struct {
    double (*cost)(double);
    uint64_t largest;
    const char *name; /* NULL if larger sizes are needed */
  } cases[] = {
      {capped, 64, "n^2"},        {capped, 128, NULL},
      {capped, 1024, "n"},        {dearer, 4096, NULL},
      {dearer, 8192, NULL},       {dearer, 32768, "n"},
      {faint, 4096, NULL},        {faint, 1 << 17, "n^2"},
      {sorting, 4096, "n log n"}, {after_a_long_start, 4096, "n^2"},
  };
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    pw_cost_points curve = measure(cases[i].cost, cases[i].largest);
    pw_trend trend = pw_growth_trend(&curve);
    assert_int_equal(trend.is_settled, cases[i].name != NULL);
    if (cases[i].name) assert_string_equal(pw_growth_spell(trend.growth).text, cases[i].name);
    PW_RELEASE(curve);
  }
}

static double error_at(double (*cost)(double), uint64_t largest, uint64_t size) {
  pw_cost_points curve = measure(cost, largest);
  double predicted = pw_growth_extrapolate(pw_growth_fit(&curve), &curve, size);
  PW_RELEASE(curve);
  return fabs(predicted / cost((double)size) - 1);
}

TEST(extrapolation_includes_the_lower_terms) {
  assert_true(error_at(quadratic, 1024, 1000000) < 1e-12);
  assert_true(error_at(linear, 1024, 1000000) < 1e-12);
  assert_true(error_at(sorting, 1024, 1000000) < 1e-4);
  assert_true(error_at(doubling, 16, 40) < 1e-6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_class_is_named),
      cmocka_unit_test(only_steady_doubling_after_a_flat_start_is_exponential),
      cmocka_unit_test(a_trend_is_settled_only_past_a_bend),
      cmocka_unit_test(extrapolation_includes_the_lower_terms)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
