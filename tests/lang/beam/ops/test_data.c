/* What test_differential.c cannot see: how much numbers, comparisons and maps ask of the path and
 * the solver, and how they cope with size. */
#include "base/random.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/float_bounds.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/bitwise.h"
#include "lang/beam/session/linkage.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/map.h"
#include "support/lang/beam_pinned.h"
#include "support/test.h"

#include <float.h>
#include <math.h>

static void run_body(pw_beam_body *body) {
  pw_beam_program *program = pw_beam_program_new(&pw_beam_standard_linkage);
  pinned *machine = pinned_new(program, NULL);
  bool finished = false;
  pw_outcome outcome = pinned_run(machine, body, &finished);
  pinned_free(machine);
  pw_beam_program_free(program);
  if (outcome.end != PW_END_RETURNED || !finished) fail_msg("the path ended: %s", outcome.message);
}

/* Defines a test that runs on a path. */
#define PATH_TEST(name)                                                                            \
  static void name##_steps(pw_beam *beam);                                                         \
  static void name##_body(pw_beam *beam, void *finished) {                                         \
    name##_steps(beam);                                                                            \
    *(bool *)finished = true;                                                                      \
  }                                                                                                \
  TEST(name) { run_body(name##_body); }                                                            \
  static void name##_steps(pw_beam *beam)

static pw_beam_value small(int64_t number) { return pw_beam_small(number); }
static pw_beam_value real(pw_beam *beam, double number) {
  return pw_beam_new_float(beam->heap, number);
}

static pw_beam_value variable(pw_beam *beam, pw_beam_value number) {
  return pw_beam_number_from_term(beam, pinned_variable(beam, pw_beam_number_term(beam, number)));
}

static pw_beam_value byte(pw_beam *beam, uint8_t number) {
  return pw_beam_number_from_term(beam,
                                  pinned_variable(beam, pw_term_constant(beam->terms, 8, number)));
}

static pw_beam_value call(pw_beam *beam, const char *module, const char *name, pw_beam_value a,
                          pw_beam_value b) {
  return pinned_bif(module, name, 2)->run(beam, (pw_beam_value[]){a, b});
}

enum { INTEGERS = 1, BITS = 2, FLOATS = 4 };

static unsigned theories(const pw_terms *terms, pw_term term) {
  pw_term_view view = pw_term_open(terms, term);
  unsigned found = pw_sort_is_float(view.sort)    ? FLOATS
                   : pw_sort_is_bits(view.sort)   ? BITS
                   : view.sort == PW_SORT_INTEGER ? INTEGERS
                                                  : 0;
  for (unsigned i = 0; i < pw_term_op_info(view.op)->arity; i++)
    found |= theories(terms, view.operands[i]);
  return found;
}

/* Checks the branches since the last check. */
static void assert_asked(pw_beam *beam, size_t branches, unsigned decisions, unsigned wanted) {
  pinned *machine = pinned_of(beam);
  unsigned used = 0;
  for (size_t i = 0; i < machine->asked.count; i++)
    used |= theories(beam->terms, machine->asked.items[i]);
  assert_int_equal(machine->asked.count, branches);
  assert_int_equal(machine->decisions, decisions);
  assert_int_equal(used, wanted);
  machine->asked.count = machine->decisions = 0;
}

PATH_TEST(dividing_integers_asks_nothing_about_floats) {
  pw_beam_value ratio =
      pw_beam_number_divide(beam, variable(beam, small(10)), variable(beam, small(-4)));
  assert_asked(beam, 1, 1, INTEGERS);
  pw_beam_value percent = pw_beam_number_multiply(beam, ratio, small(100));
  assert_true(pw_beam_compare_less(beam, percent, real(beam, -249.5)));
  assert_true(
      pw_beam_compare_equal(beam, call(beam, "erlang", "+", percent, small(1)), small(-249)));
  assert_false(pw_beam_compare_less(beam, variable(beam, small(3)), real(beam, 2.5)));
  assert_asked(beam, 3, 3, INTEGERS);
}

PATH_TEST(only_an_operation_that_can_overflow_asks) {
  pw_beam_value x = variable(beam, real(beam, 20));
  pw_beam_number_add(beam, pw_beam_number_divide(beam, x, real(beam, 4)), real(beam, 32));
  assert_asked(beam, 0, 0, 0);
  pw_beam_number_multiply(beam, x, real(beam, 1.8));
  assert_asked(beam, 1, 1, FLOATS);
}

PATH_TEST(masks_and_shifts_of_integers_are_arithmetic) {
  pw_beam_value high = pw_beam_number_band(beam, variable(beam, small(-2)), small(15));
  pw_beam_value low = pw_beam_number_bsr(beam, variable(beam, small(0xa512)), small(8));
  low = pw_beam_number_band(beam, low, small(0xff));
  pw_beam_value both = pw_beam_number_bor(beam, pw_beam_number_bsl(beam, high, small(8)), low);
  assert_true(
      pw_beam_compare_exact(beam, pw_beam_number_bxor(beam, both, small(0x101)), small(0xfa4)));
  assert_asked(beam, 1, 1, INTEGERS);
}

PATH_TEST(what_comes_from_bytes_stays_in_bit_vectors) {
  pw_beam_value number = small(0);
  for (const char *digit = "1234567890123"; *digit; digit++)
    number =
        pw_beam_number_add(beam, pw_beam_number_multiply(beam, number, small(10)),
                           pw_beam_number_subtract(beam, byte(beam, (uint8_t)*digit), small('0')));
  number = pw_beam_number_bxor(beam, pw_beam_number_rem(beam, number, small(1000)), byte(beam, 1));
  assert_true(pw_beam_compare_equal(beam, number, small(122)));
  assert_true(pw_beam_compare_less(beam, number, byte(beam, 200)));
  assert_asked(beam, 2, 2, BITS);
}

PATH_TEST(a_table_forks_only_on_what_is_not_a_number) {
  pw_beam_value bad = PW_BEAM_ATOM(beam, "bad"), space = PW_BEAM_ATOM(beam, "space");
  pw_beam_value table =
      PW_BEAM_TUPLE(beam->heap, bad, small(7), space, bad, bad, small(-3), small(62));
  pw_beam_value cell = call(beam, "erlang", "element", byte(beam, 6), table);
  assert_asked(beam, 3, 1, BITS);
  assert_true(pw_beam_is_term(cell) && pw_beam_compare_exact(beam, cell, small(-3)));
}

PATH_TEST(structures_are_compared_by_one_branch) {
  pw_beam_value sides[2];
  for (int i = 0; i < 2; i++) {
    pw_beam_value list = pw_beam_new_cons(beam->heap, variable(beam, small(i)), PW_BEAM_NIL);
    sides[i] = PW_BEAM_TUPLE(beam->heap, variable(beam, small(5)), PW_BEAM_TRUE, list);
  }
  assert_false(pw_beam_compare_exact(beam, sides[0], sides[1]));
  assert_true(pw_beam_compare_less(beam, sides[0], sides[1]));
  assert_asked(beam, 2, 2, INTEGERS);
  pw_beam_value other = PW_BEAM_TUPLE(beam->heap, small(5), PW_BEAM_FALSE, PW_BEAM_NIL);
  assert_false(pw_beam_compare_equal(beam, sides[0], other));
  assert_asked(beam, 0, 0, 0);
}

PATH_TEST(a_search_among_known_values_is_one_decision) {
  pw_beam_value keys[] = {small(1), small(2), PW_BEAM_TRUE, small(3)};
  pw_beam_value list = pw_beam_new_list(beam->heap, keys, PW_COUNT(keys), PW_BEAM_NIL);
  assert_int_equal(call(beam, "lists", "member", variable(beam, small(3)), list), PW_BEAM_TRUE);
  assert_asked(beam, 3, 1, INTEGERS);
  pw_beam_value map = call(beam, "maps", "from_keys", list, PW_BEAM_NIL);
  assert_int_equal(pw_beam_map_find(beam, map, variable(beam, small(3))), PW_BEAM_NIL);
  assert_asked(beam, 3, 1, INTEGERS);
}

/* The ends of each interval are results themselves, or next to one, where a slip would show. */
PATH_TEST(bounds_on_floats_are_worked_back_exactly) {
  pw_terms *terms = beam->terms;
  pw_random random = {7};
  for (int round = 0; round < 3000; round++) {
    pw_term term =
        pinned_variable(beam, pw_beam_number_term(beam, small((int64_t)round * 7 - 9000)));
    term = round % 2 ? pw_beam_float_from_integer(terms, term)
                     : pinned_variable(beam, pw_beam_float_constant(terms, (round - 1500) / 7.0));
    for (uint64_t steps = pw_random_below(&random, 4); steps--;) {
      pw_term constant =
          pw_beam_float_constant(terms, ((double)pw_random_below(&random, 40) - 20.5) / 3);
      term = pw_term_binary(terms, PW_OP_FLOAT_ADD + pw_random_below(&random, 4), term, constant);
      if (!pw_random_below(&random, 4))
        term = pw_term_unary(terms, PW_OP_FLOAT_FLOOR + pw_random_below(&random, 4), term);
    }
    double value = pw_beam_float_number(terms, pinned_value(beam, term));
    double ends[] = {-INFINITY, nextafter(value, -DBL_MAX), value, nextafter(value, DBL_MAX),
                     INFINITY};
    size_t low = pw_random_below(&random, 4), high = 1 + pw_random_below(&random, 4);
    assert_int_equal(pinned_value(beam, pw_beam_float_within(terms, term, ends[low], ends[high])),
                     pw_term_bool(low <= 2 && high >= 2));
  }
}

PATH_TEST(values_nest_to_any_depth) {
  pw_beam_value sides[] = {small(1), real(beam, 1)};
  for (int depth = 0; depth < 300000; depth++)
    for (int i = 0; i < 2; i++) sides[i] = PW_BEAM_TUPLE(beam->heap, sides[i], small(depth));
  assert_true(pw_beam_compare_equal(beam, sides[0], sides[1]));
  assert_false(pw_beam_compare_exact(beam, sides[0], sides[1]));
  assert_int_equal(pw_beam_compare_order(beam, sides[0], sides[1]), 0);
  assert_true(pw_beam_order_ground(beam->atoms, sides[0], sides[1]) < 0);
  assert_true(pw_beam_is_ground(sides[0]));
}

/* Copying the whole map at each step would pass the path's memory limit a hundred times over. */
PATH_TEST(large_maps_are_persistent) {
  enum { COUNT = 100000, STRIDE = 7919 };
  pw_beam_value map = pw_beam_empty_map();
  for (int64_t i = 0; i < COUNT; i++) {
    map = pw_beam_map_put(beam, map, small(i * STRIDE % COUNT), small(i));
    pw_beam_charge(beam, 1);
  }
  pw_beam_value full = map;
  for (int64_t i = 0; i < COUNT; i++) {
    assert_int_equal(pw_beam_map_at(map, 0).key, small(i));
    map = pw_beam_map_remove(beam, map, small(i));
  }
  assert_int_equal(pw_beam_map_size(map), 0);
  for (int64_t i = 0; i < COUNT; i++)
    assert_int_equal(pw_beam_map_find(beam, full, small(i * STRIDE % COUNT)), small(i));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(dividing_integers_asks_nothing_about_floats),
      cmocka_unit_test(only_an_operation_that_can_overflow_asks),
      cmocka_unit_test(masks_and_shifts_of_integers_are_arithmetic),
      cmocka_unit_test(what_comes_from_bytes_stays_in_bit_vectors),
      cmocka_unit_test(a_table_forks_only_on_what_is_not_a_number),
      cmocka_unit_test(structures_are_compared_by_one_branch),
      cmocka_unit_test(a_search_among_known_values_is_one_decision),
      cmocka_unit_test(bounds_on_floats_are_worked_back_exactly),
      cmocka_unit_test(values_nest_to_any_depth),
      cmocka_unit_test(large_maps_are_persistent),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
