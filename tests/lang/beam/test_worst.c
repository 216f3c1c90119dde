/* What the interpreter must tell `pathwise worst`, beyond a path's cost. */
#include "support/command.h"
#include "support/test.h"

TEST(a_map_with_computed_keys_is_filled_with_collisions) {
  scratch files = scratch_open();
  scratch_write(&files, "m.erl",
                "-module(m).\n-export([f/1]).\n"
                "f(Keys) -> lists:foldl(fun(K, T) -> add(T, K band 1023, K) end, #{}, Keys).\n"
                "add(T, I, K) when map_get(I, T) =/= K -> add(T, I + 1, K);\n"
                "add(T, I, K) -> T#{I => K}.\n");
  /* Learning a policy would take seconds. */
  scratch_write(&files, "learned.json",
                "{\"schema\": 1, \"command\": \"worst\", \"call\": \"m:f(int a[n])\", "
                "\"cost\": {\"unit\": \"reductions\"}, \"learned\": [{\"kind\": \"policy\", "
                "\"collides\": true, \"usual\": 0, \"stubborn\": false, \"rules\": []}]}");
  printed run = PATHWISE(&files, 0, "worst", "m.erl", "--call=m:f(int a[n])", "--size=100",
                         "--method=policy", "--from=learned.json", "--json=-");
  json_t *result = command_parse(run.output);
  assert_mentions(run.output, "the same slot for every key");
  assert_true(json_integer_value(command_field(result, "cost.measured")) > 100 * 99 / 2);
  json_decref(result);
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_map_with_computed_keys_is_filled_with_collisions)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
