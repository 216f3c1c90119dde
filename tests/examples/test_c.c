/* Runs each example through the binary, with the call and growth that its header comment states,
 * and compares the input's native cost with that of an input known to be slow. */
#include "base/os/files.h"
#include "lang/c/target.h"
#include "support/command.h"
#include "support/test.h"

#include <glob.h>
#include <string.h>

/* Element `i` of input number `k`, at size `n`. */
typedef int64_t reference(int64_t k, int64_t i, int64_t n);
#define REFERENCE(name, value)                                                                     \
  static int64_t name(int64_t k, int64_t i, int64_t n) { return (void)k, (void)i, (void)n, value; }

static int64_t reverse_bits(int64_t number, int64_t limit) {
  return limit == 1 ? 0 : number % 2 * (limit / 2) + reverse_bits(number / 2, limit / 2);
}

REFERENCE(descending, n - i)
REFERENCE(ascending, k ? n : i)
REFERENCE(interleaved, 2 * i + k)
REFERENCE(always_shorter, i % n > i / n ? 2 * (i % n - i / n) - 1 : 1)
REFERENCE(ones_then_zeros, !k)
REFERENCE(ones, 1)
REFERENCE(one_bucket, (uint32_t)(i * 244002641)) /* the inverse of the hash's multiplier */
REFERENCE(open_links, "[]("[i % 3])
REFERENCE(backward_chain, (i % n + 1) % n == i / n ? 1 : 100000)
REFERENCE(letter_a, 'a')
REFERENCE(newlines, '\n')
REFERENCE(scattered, (int64_t)(pw_hash_mix(0, (uint64_t)i) % 1000000))
REFERENCE(bit_reversed, reverse_bits(i, n))

typedef struct example {
  const char *name, *size;
  reference *slow;
  double share; /* of the reference's cost, that must be reached */
  bool has_generator;
} example;

static example examples[] = {
    {"insertion_sort", "500", descending, 1, true},
    {"sorted_list", "500", ascending, 0.999, true},
    {"sorted_merge", "2000", interleaved, 0.999, true},
    {"search_tree", "500", ascending, 0.99, true},
    {"dijkstra", "60", always_shorter, 0.99, true},
    {"bool_matrix", "30", ones_then_zeros, 0.99, true},
    {"boyer_moore", "2000", letter_a, 0.99, true},
    {"byte_compare", "2000", newlines, 0.999, true},
    {"quicksort_cutoff", "2000", scattered, 10, false},
    {"merge_sort", "1024", bit_reversed, 0.99, false},
    {"utlist_inorder", "500", ascending, 0.99, false},
    {"utlist_sort", "1000", scattered, 0.97, false},
    {"red_black_tree", "1000", ascending, 1, true},
    {"hash_set", "300", one_bucket, 1, false},
    {"markup_links", "3000", open_links, 1, false},
    {"backtracking_regex", "16", letter_a, 1, false},
    {"bellman_ford", "50", backward_chain, 0.99, false},
    {"salesman", "8", ones, 1, false},
};

static const char *stated(scratch *files, const char *path, const char *before, const char *after) {
  pw_text source = {0};
  pw_error error;
  assert_true(pw_files_read(path, SIZE_MAX, &source, &error));
  assert_mentions(source.bytes, before);
  const char *start = strstr(source.bytes, before) + strlen(before);
  const char *found = pw_arena_copy(&files->arena, start, strcspn(start, after));
  pw_text_free(&source);
  return found;
}

/* Of the result's inputs, or without a result of the example's reference. */
static uint64_t native_cost(pw_target *target, const example *subject, const json_t *result) {
  pw_inputs inputs = {0};
  pw_error error;
  int64_t size = strtoll(subject->size, NULL, 10);
  assert_true(target->describe(target, (uint64_t)size, &inputs, &error));
  pw_inputs_allocate(&inputs);
  for (size_t k = 0; k < inputs.count; k++) {
    pw_input *input = &inputs.items[k];
    const json_t *values = json_object_get(json_object_get(result, "inputs"), input->name);
    if (result && input->rank) assert_int_equal(json_array_size(values), input->count);
    for (size_t i = 0; i < input->count; i++) {
      int64_t value = result ? json_integer_value(input->rank ? json_array_get(values, i) : values)
                             : subject->slow((int64_t)k, (int64_t)i, size);
      assert_true(!input->bounded || (input->low <= value && value <= input->high));
      input->values[i] = pw_input_encode(input, value);
    }
  }
  pw_budget budget = pw_budget_start(120, 0);
  pw_outcome outcome = {0};
  if (!target->prepare_real(target, &budget, &error) ||
      !target->run_real(target, &inputs, &budget, &outcome, &error))
    fail_msg("%s", error.message);
  assert_int_equal(outcome.end, PW_END_RETURNED);
  pw_inputs_free(&inputs);
  return outcome.cost;
}

static void check_method(scratch *files, pw_target *target, const example *subject,
                         const char *path, const char *method) {
  json_t *result = command_parse(PATHWISE(files, 0, "worst", path, "--call", target->call, "--size",
                                          subject->size, "--method", method, "--json", "-")
                                     .output);
  assert_string_equal(pw_json_string_at(result, "growth"),
                      stated(files, path, "Expect growth ", ","));
  if (strcmp(method, "auto") != 0) assert_string_equal(pw_json_string_at(result, "method"), method);
  uint64_t cost = native_cost(target, subject, result), slow = native_cost(target, subject, NULL);
  assert_int_equal(json_integer_value(command_field(result, "cost.measured")), cost);
  if ((double)cost < subject->share * (double)slow)
    fail_msg("%s reaches %.4f of the reference's cost", method, (double)cost / (double)slow);
  json_decref(result);
}

static void check_example(void **state) {
  const example *subject = *state;
  scratch files = scratch_open();
  const char *path =
      pw_arena_format(&files.arena, "%s/examples/c/%s.c", PW_SOURCE_FOLDER, subject->name);
  pw_ledger ledger = {0};
  pw_target_request request = {.files = &path,
                               .file_count = 1,
                               .call = stated(&files, path, "--call '", "'"),
                               .budget = pw_budget_start(300, 0),
                               .ledger = &ledger};
  pw_error error;
  pw_target *target = pw_c_open(&request, &(pw_c_options){0}, &error);
  if (!target) fail_msg("%s", error.message);
  check_method(&files, target, subject, path, "auto");
  if (subject->has_generator) check_method(&files, target, subject, path, "generator");
  target->free(target);
  pw_ledger_free(&ledger);
  scratch_close(&files);
}

TEST(no_example_is_left_out) {
  glob_t found;
  assert_int_equal(glob(PW_SOURCE_FOLDER "/examples/c/*.c", 0, NULL, &found), 0);
  assert_int_equal(found.gl_pathc, PW_COUNT(examples));
  globfree(&found);
}

/* An argument is a pattern that picks examples by name. */
int main(int count, char **arguments) {
  struct CMUnitTest tests[PW_COUNT(examples) + 1] = {cmocka_unit_test(no_example_is_left_out)};
  for (size_t i = 0; i < PW_COUNT(examples); i++)
    tests[i + 1] = (struct CMUnitTest){examples[i].name, check_example, NULL, NULL, &examples[i]};
  if (count > 1) cmocka_set_test_filter(arguments[1]);
  return cmocka_run_group_tests(tests, NULL, NULL);
}
