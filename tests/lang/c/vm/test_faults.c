/* Each program names its call on its first line, and marks the line of each fault that it has. */
#include "base/os/files.h"
#include "support/command.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

typedef struct search {
  scratch files;
  json_t *result;
} search;

static const json_t *finding_on(const search *self, json_int_t line) {
  return command_finding_on(self->result, line);
}

static void check_marks(const search *self, const char *source) {
  size_t count = 0;
  char kind[32];
  for (json_int_t line = 1; *source; line++, source += strcspn(source, "\n") + 1) {
    const char *mark = memmem(source, strcspn(source, "\n"), "// BUG", strlen("// BUG"));
    if (!mark) continue;
    assert_int_equal(sscanf(mark, "// BUG %31s", kind), 1);
    assert_string_equal(pw_json_string_at(finding_on(self, line), "kind"), kind);
    assert_true(json_is_true(command_field(finding_on(self, line), "confirmed")));
    count++;
  }
  assert_int_equal(json_array_size(command_field(self->result, "findings")), count);
  assert_int_equal(json_array_size(command_field(self->result, "unconfirmed")), 0);
}

/* `option` and `value` may be NULL. With --depth the search need not be complete. With `level`, the
 * program is compiled to bitcode first. */
static search search_with(const char *name, const char *option, const char *value,
                          const char *level) {
  char path[512], call[128];
  snprintf(path, sizeof path, PW_SOURCE_FOLDER "/tests/lang/c/programs/bugs/%s.c", name);
  pw_text source = {0};
  pw_error error;
  assert_true(pw_files_read(path, 1 << 16, &source, &error));
  assert_int_equal(sscanf(source.bytes, "// call: %127[^\n]", call), 1);
  search self = {.files = scratch_open()};
  const char *file = level ? scratch_path(&self.files, "program.bc") : path;
  if (level) RUN(&self.files, 0, PW_CLANG, level, "-g", "-c", "-emit-llvm", path, "-o", file);
  self.result =
      command_parse(PATHWISE(&self.files, strstr(source.bytes, "// BUG") != NULL, "bugs", file,
                             "--call", call, "--jobs", "1", "--json", "-", option, value)
                        .output);
  check_marks(&self, source.bytes);
  assert_true((option && !strcmp(option, "--depth")) ||
              json_is_true(command_field(self.result, "complete")));
  pw_text_free(&source);
  return self;
}

static search search_in(const char *name, const char *depth) {
  return search_with(name, depth ? "--depth" : NULL, depth, NULL);
}

static void finish(search self) {
  json_decref(self.result);
  scratch_close(&self.files);
}

static void assert_message(const search *self, json_int_t line, const char *message) {
  assert_string_equal(pw_json_string_at(finding_on(self, line), "message"), message);
}

static void assert_remark(const json_t *finding, size_t index, const char *text, json_int_t line) {
  const json_t *remark = json_array_get(command_field(finding, "remarks"), index);
  assert_string_equal(pw_json_string_at(remark, "text"), text);
  assert_int_equal(json_integer_value(command_field(remark, "line")), line);
}

TEST(the_size_of_a_block_stays_open) {
  search self = search_in("sizes", NULL);
  assert_message(&self, 11, "read of size 4 at offset 2800 in a heap block, whose size is 2800");
  assert_remark(finding_on(&self, 11), 0, "allocated here", 8);
  finish(self);
}

TEST(pointers_stored_at_open_places_are_told_apart) {
  search self = search_in("buckets", NULL);
  assert_remark(finding_on(&self, 27), 0, "allocated here", 14);
  assert_remark(finding_on(&self, 27), 1, "freed here", 24);
  finish(self);
  finish(search_in("pointers", NULL));
  finish(search_in("machine", NULL));
}

TEST(a_local_ends_with_its_scope_and_a_copy_must_not_overlap) {
  search self = search_in("scopes", NULL);
  assert_remark(finding_on(&self, 24), 0, "declared here", 16);
  assert_remark(finding_on(&self, 24), 1, "its scope ends here", 18);
  finish(self);
}

TEST(an_index_is_confirmed_however_near_or_far_it_leads) {
  search self = search_in("members", NULL);
  assert_message(&self, 10, "index 4 in an array of 4");
  assert_message(&self, 11, "read of size 4 at offset 400 in table, whose size is 400");
  finish(self);
}

TEST(threads_run_under_a_stated_schedule_and_a_deadlock_is_a_hang) {
  search self = search_in("threads", NULL);
  assert_message(&self, 13, "deadlock: every thread waits for another");
  assert_int_equal(json_array_size(command_field(finding_on(&self, 13), "stack")), 2);
  char *assumptions = json_dumps(command_field(self.result, "assumptions"), 0);
  assert_mentions(assumptions, "one schedule of 3 threads");
  free(assumptions);
  finish(self);
}

TEST(arithmetic_faults_show_their_operands) {
  search self = search_in("arithmetic", NULL);
  assert_message(&self, 4, "2147483647 + 1 does not fit in 32 bits");
  assert_message(&self, 5, "shift of a 64-bit number by 64");
  assert_message(&self, 6, "-2147483648 / -1 does not fit in 32 bits");
  finish(self);
}

static json_int_t answered_by(const search *self, const char *layer) {
  return json_integer_value(json_object_get(command_field(self->result, "solver.answered"), layer));
}

TEST(lengths_structures_and_counted_loops_need_only_the_cheapest_layers) {
  static const char *const names[] = {"chunks", "pool", "long_loop"};
  for (size_t i = 0; i < PW_COUNT(names); i++) {
    search self = search_in(names[i], NULL);
    assert_int_equal(answered_by(&self, "bits") + answered_by(&self, "z3"), 0);
    finish(self);
  }
}

TEST(checksums_digits_and_scaled_floats_need_no_call_to_z3) {
  static const char *const names[] = {"bitwise_crc", "digits", "safe_shades"};
  for (size_t i = 0; i < PW_COUNT(names); i++) {
    search self = search_in(names[i], NULL);
    assert_int_equal(answered_by(&self, "z3"), 0);
    finish(self);
  }
}

#ifndef __SANITIZE_ADDRESS__
static printed search_under(scratch *files, int status, const char *limit) {
  return RUN(files, status, "prlimit", limit, PW_BINARY, "bugs",
             PW_SOURCE_FOLDER "/examples/bugs/percent.c", "--call", "percent", "--jobs", "1");
}
#endif

TEST(a_limit_on_address_space_refutes_nothing) {
#ifdef __SANITIZE_ADDRESS__
  skip(); /* this build could not start under one */
#else
  scratch files = scratch_open();
  assert_non_null(strstr(search_under(&files, 1, "--data=4000000000:").output, "confirmed on"));
  assert_non_null(strstr(search_under(&files, 3, "--as=4000000000").errors, "ulimit -v"));
  scratch_close(&files);
#endif
}

TEST(paths_that_resume_from_a_copy_have_all_their_own_state) {
  search self = search_in("safe_resumed", NULL);
  assert_int_equal(json_integer_value(command_field(self.result, "paths")), 1024);
  finish(self);
}

TEST(a_hash_too_large_for_z3_loses_no_result) {
  scratch files = scratch_open();
  printed run = PATHWISE(&files, 1, "bugs", PW_SOURCE_FOLDER "/examples/bugs/fuzz/digest.c",
                         "--size", "16", "--jobs", "1", "--no-confirm");
  assert_mentions(run.output, "abort at");
  scratch_close(&files);
}

TEST(a_recursion_on_an_input_comes_to_the_end_of_the_stack) {
  finish(search_in("recursion", "110"));
}
TEST(a_failed_test_for_equality_fixes_no_input) { finish(search_in("polarity", NULL)); }
TEST(floats_may_be_indexes_and_divisors) { finish(search_in("floats", NULL)); }
TEST(counts_at_open_places_add_up) { finish(search_in("histogram", NULL)); }
TEST(writes_of_every_size_overlap_as_they_do_natively) { finish(search_in("overlaps", NULL)); }
TEST(guarded_products_and_remainders_are_proved_safe) { finish(search_in("safe_guards", NULL)); }
TEST(a_safe_hash_table_is_searched_to_the_end) { finish(search_in("safe_probing", NULL)); }
TEST(a_fault_is_found_after_a_longjmp) { finish(search_in("unwinding", NULL)); }

TEST(what_a_sanitizer_or_an_optimiser_would_hide_is_confirmed) { finish(search_in("edges", NULL)); }

TEST(poison_is_a_fault_only_where_it_is_used) {
  finish(search_with("optimised", NULL, NULL, "-O2"));
  finish(search_with("safe_vectors", NULL, NULL, "-O2"));
}

TEST(a_value_that_was_never_written_must_decide_nothing) {
  search self = search_in("unwritten", NULL);
  assert_message(&self, 48, "free of a pointer that was never written");
  assert_remark(finding_on(&self, 48), 0, "allocated here", 36);
  finish(self);
}

TEST(padding_and_bits_that_were_never_written_may_be_copied) {
  finish(search_in("safe_copies", NULL));
}

TEST(a_state_that_repeats_is_a_hang_at_its_loop) { finish(search_in("hangs", NULL)); }

TEST(a_block_that_is_out_of_reach_has_leaked) {
  search self = search_with("leaks", "--check", "leak", NULL);
  assert_message(&self, 16, "a block of size 24 is out of reach, and was not freed");
  finish(self);
}

TEST(a_replay_has_the_same_allocations_fail) {
  search self = search_with("failures", "--check", "allocation-failure", NULL);
  assert_remark(finding_on(&self, 9), 0, "allocation 2 of the run fails here", 8);
  finish(self);
}

TEST(optional_checks_name_their_types) {
  search self = search_with("optional", "--check", "all", NULL);
  assert_message(&self, 7, "128 << 24 does not fit in 'int'");
  assert_message(&self, 9, "256 does not fit in 'unsigned char'");
  finish(self);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_size_of_a_block_stays_open),
      cmocka_unit_test(pointers_stored_at_open_places_are_told_apart),
      cmocka_unit_test(a_local_ends_with_its_scope_and_a_copy_must_not_overlap),
      cmocka_unit_test(an_index_is_confirmed_however_near_or_far_it_leads),
      cmocka_unit_test(threads_run_under_a_stated_schedule_and_a_deadlock_is_a_hang),
      cmocka_unit_test(arithmetic_faults_show_their_operands),
      cmocka_unit_test(lengths_structures_and_counted_loops_need_only_the_cheapest_layers),
      cmocka_unit_test(checksums_digits_and_scaled_floats_need_no_call_to_z3),
      cmocka_unit_test(a_limit_on_address_space_refutes_nothing),
      cmocka_unit_test(paths_that_resume_from_a_copy_have_all_their_own_state),
      cmocka_unit_test(a_hash_too_large_for_z3_loses_no_result),
      cmocka_unit_test(a_recursion_on_an_input_comes_to_the_end_of_the_stack),
      cmocka_unit_test(a_fault_is_found_after_a_longjmp),
      cmocka_unit_test(a_failed_test_for_equality_fixes_no_input),
      cmocka_unit_test(floats_may_be_indexes_and_divisors),
      cmocka_unit_test(counts_at_open_places_add_up),
      cmocka_unit_test(writes_of_every_size_overlap_as_they_do_natively),
      cmocka_unit_test(guarded_products_and_remainders_are_proved_safe),
      cmocka_unit_test(a_safe_hash_table_is_searched_to_the_end),
      cmocka_unit_test(what_a_sanitizer_or_an_optimiser_would_hide_is_confirmed),
      cmocka_unit_test(poison_is_a_fault_only_where_it_is_used),
      cmocka_unit_test(a_value_that_was_never_written_must_decide_nothing),
      cmocka_unit_test(padding_and_bits_that_were_never_written_may_be_copied),
      cmocka_unit_test(a_state_that_repeats_is_a_hang_at_its_loop),
      cmocka_unit_test(a_block_that_is_out_of_reach_has_leaked),
      cmocka_unit_test(a_replay_has_the_same_allocations_fail),
      cmocka_unit_test(optional_checks_name_their_types),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
