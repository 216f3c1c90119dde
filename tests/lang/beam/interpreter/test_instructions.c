/* The interpreter against the real VM, on one program compiled in several ways. */
#include "lang/beam/value/order.h"
#include "support/lang/beam_bench.h"
#include "support/test.h"

/* Of two values that differ: which element, if they are lists. */
static size_t first_difference(const beam_bench *bench, pw_beam_value a, pw_beam_value b) {
  size_t position = 1;
  for (; pw_beam_is_cons(a) && pw_beam_is_cons(b); position++) {
    if (pw_beam_order_ground(bench->atoms, pw_beam_as_cons(a)->head, pw_beam_as_cons(b)->head))
      break;
    a = pw_beam_as_cons(a)->tail;
    b = pw_beam_as_cons(b)->tail;
  }
  return position;
}

static bool agrees(beam_bench *bench, pw_beam_value function, pw_beam_value expected) {
  const char *name = pw_beam_atoms_text(bench->atoms, function, NULL);
  pw_beam_result result;
  pw_outcome outcome =
      beam_bench_call(bench, beam_bench_function(bench, name, 0), NULL, NULL, &result);
  if (outcome.end != PW_END_RETURNED)
    print_error("%s: %s at line %u\n", name, outcome.message, outcome.place.line);
  else if (result.ending != PW_BEAM_ENDING_RETURNED)
    print_error("%s fails at line %u\n", name, result.place.line);
  else if (pw_beam_order_ground(bench->atoms, result.value, expected))
    print_error("%s differs at element %zu\n", name,
                first_difference(bench, result.value, expected));
  else
    return true;
  return false;
}

static void compare_all(const char *variant) {
  beam_bench *bench = beam_bench_open("instructions", variant);
  size_t count = 0, agreed = 0;
  for (pw_beam_value rest = bench->results; rest != PW_BEAM_NIL;
       rest = pw_beam_as_cons(rest)->tail, count++) {
    const pw_beam_value *pair = pw_beam_as_tuple(pw_beam_as_cons(rest)->head)->elements;
    agreed += agrees(bench, pair[0], pair[1]);
  }
  beam_bench_close(bench);
  assert_true(count >= 20);
  assert_int_equal(agreed, count);
}

TEST(optimised_code_runs_as_on_the_real_vm) { compare_all("default"); }
TEST(unoptimised_code_runs_as_on_the_real_vm) { compare_all("plain"); }
TEST(older_instructions_run_as_on_the_real_vm) { compare_all("old"); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(optimised_code_runs_as_on_the_real_vm),
      cmocka_unit_test(unoptimised_code_runs_as_on_the_real_vm),
      cmocka_unit_test(older_instructions_run_as_on_the_real_vm),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
