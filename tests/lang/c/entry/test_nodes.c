/* Lists, trees and arrays of strings as inputs, from a name alone to a reproducer's run. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

#define NODES (PW_SOURCE_FOLDER "/tests/lang/c/programs/harness/nodes.c")
#define RESULT(files, status, command, ...)                                                        \
  command_parse(                                                                                   \
      PATHWISE(files, status, command, NODES, "--json", "-", "--jobs", "1", "--call", __VA_ARGS__) \
          .output)

static void assert_json(const json_t *result, const char *path, const char *expected) {
  char *text = json_dumps(command_field(result, path), JSON_COMPACT | JSON_ENCODE_ANY);
  assert_mentions(text, expected);
  free(text);
}

/* The counts of paths are those of the shapes: sums of Catalan and Fuss-Catalan numbers. */
TEST(each_count_and_shape_is_one_path_and_is_well_linked) {
  static const struct {
    const char *name, *size;
    int paths;
  } cases[] = {{"queue_holds", "--size=3", 4},     {"jobs_holds", "--size=4", 5},
               {"items_holds", "--seed=0", 626},   {"trie_holds", "--size=4", 72},
               {"arguments_holds", "--size=3", 3}, {"twice", "--size=4", 1}};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    /* A depth keeps the search from going beyond its default size. */
    json_t *result =
        RESULT(*state, 0, "bugs", cases[i].name, cases[i].size, "--no-fuzz", "--depth=1000");
    assert_int_equal(json_integer_value(command_field(result, "paths")), cases[i].paths);
    json_decref(result);
  }
}

TEST(a_fault_is_found_at_the_count_and_shape_that_it_needs) {
  static const char *const cases[][3] = {
      {"last", "null-dereference", "{\"list_value\":[]}"},
      {"drop", "use-after-free", "{\"head_value\":[0,7,0],\"value\":7}"},
      {"longer", "division-by-zero", "{\"a_value\":[0,0],\"b_nodes\":1,"},
      {"find", "out-of-bounds", "104,105,0,"},
      {"corner", "division-by-zero", "0,3]}"}};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    json_t *result = RESULT(*state, 1, "bugs", cases[i][0], "--size=3", "--no-confirm");
    assert_int_equal(json_array_size(command_field(result, "findings")), 1);
    assert_json(result, "findings.0.kind", cases[i][1]);
    assert_json(result, "findings.0.inputs", cases[i][2]);
    json_decref(result);
  }
}

TEST(a_tree_is_confirmed_and_reproduced) {
  scratch *files = *state;
  json_t *result = RESULT(files, 1, "bugs", "zigzag", "--size=4", "--out=out");
  assert_json(result, "findings.0.confirmed", "true");
  assert_json(result, "findings.0.inputs.t_key", "[0,0,5]");
  assert_json(result, "bounds", "t: every tree of up to 4 nodes");
  json_decref(result);
  const char *script = "cd out/1-* && eval \"$(sed -n 's/^ \\*   //p' driver.c)\"";
  assert_mentions(RUN(files, 1, "sh", "-c", script).errors, "nodes.c:20");
}

TEST(building_the_nodes_costs_nothing) {
  scratch *files = *state;
  pw_text keys = {0};
  while (keys.size < 400) pw_text_add(&keys, "a");
  scratch_write(files, "keys.bin", keys.bytes);
  pw_text_free(&keys);
  const char *call = "twice(nodes(struct node, n){.value = int keys[n], .next = @next})";
  static const char *const costs[][2] = {{"instructions", "4"}, {"bytes", "0"}};
  for (size_t i = 0; i < PW_COUNT(costs); i++) {
    json_t *result = RESULT(files, 0, "worst", call, "--input=keys.bin", "--cost", costs[i][0]);
    assert_json(result, "size", "100");
    assert_int_equal(json_integer_value(command_field(result, "cost.measured")),
                     *costs[i][1] - '0');
    json_decref(result);
  }
}

TEST(the_worst_tree_is_a_chain_at_any_size) {
  json_t *result = RESULT(*state, 0, "worst", "sizes", "--size=300");
  assert_json(result, "growth", "n^2");
  assert_true(json_integer_value(command_field(result, "cost.measured")) >
              5 * json_integer_value(command_field(result, "cost.random")));
  json_decref(result);
}

TEST(a_named_size_holds_for_a_parameter_and_what_it_measures) {
  json_t *result = RESULT(*state, 0, "bugs", "match", "--size=3", "--size", "m=2");
  assert_json(result, "call", "match(char text[n], n, char pattern[2], 2)");
  assert_json(result, "sizes", "{\"m\":2}");
  json_decref(result);
  assert_mentions(PATHWISE(*state, 2, "bugs", NODES, "--call=match", "--size=k=2").errors,
                  "the call has no k");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_count_and_shape_is_one_path_and_is_well_linked),
      cmocka_unit_test(a_fault_is_found_at_the_count_and_shape_that_it_needs),
      cmocka_unit_test(a_tree_is_confirmed_and_reproduced),
      cmocka_unit_test(building_the_nodes_costs_nothing),
      cmocka_unit_test(the_worst_tree_is_a_chain_at_any_size),
      cmocka_unit_test(a_named_size_holds_for_a_parameter_and_what_it_measures)};
  return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
