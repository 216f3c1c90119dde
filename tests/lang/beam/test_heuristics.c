/* Switching the heuristics off may cost effort or leave a gap, but never changes a verdict. */
#include "base/vector.h"
#include "support/command.h"
#include "support/test.h"

#include <string.h>

#define PROGRAMS PW_SOURCE_FOLDER "/tests/lang/beam/programs/"

/* With these off, the search is not narrowed, but takes more paths, queries or depth. */
#define SHORTENING                                                                                 \
  "beam_lazy_split=0,beam_tuple_table=0,beam_binary_table=0,beam_packs_integers=0,"                \
  "beam_low_bits_depth=0,beam_mask_runs=32,beam_merges_bytes=0,beam_compares_sums=0,"              \
  "beam_packed_digits=0,beam_recalls_numerals=0,beam_float_visits=1,beam_float_steps=0,"           \
  "beam_linear_quotients=0,beam_member_cases=0,beam_rope_depth=0,beam_string_models=0,"            \
  "beam_number_models=0,beam_output_model=0,beam_counted_iterations=0,"                            \
  "beam_postpones_tables=0,beam_site_frames=0,beam_few_counts=0,beam_subtract_scan=0,"             \
  "beam_inclusion_steps=0,beam_integer_steps=0,beam_merged_cases=0,beam_samples=0,"                \
  "beam_scout_after=0,beam_searched_sizes=0,search_leans=0"
/* With these off, it may be narrowed or cut by the depth. */
#define WIDENING                                                                                   \
  "beam_phash_model=0,beam_regex_model=0,beam_probes_atoms=0,beam_huge_exponent=0,"                \
  "beam_size_widening=0,beam_count_widening=0,beam_zero_bits_depth=0,beam_interval_visits=0"

/* The calls end with NULL. */
static json_t *search(scratch *files, const char *settings, const char *file,
                      const char *const *calls) {
  const char *start[] = {"env",       pw_arena_format(&files->arena, "PATHWISE_TUNE=%s", settings),
                         PW_BINARY,   "bugs",
                         file,        "--depth=12",
                         "--no-fuzz", "--timeout=600",
                         "--json=-"};
  PW_VECTOR(const char *) command = {0};
  for (size_t i = 0; i < PW_COUNT(start); i++) PW_PUSH(command, start[i]);
  for (; *calls; calls++) PW_PUSH(command, pw_arena_format(&files->arena, "--call=%s", *calls));
  PW_PUSH(command, NULL);
  json_t *result = command_parse(command_run(files, 1, command.items).output);
  PW_RELEASE(command);
  assert_int_equal(json_array_size(command_field(result, "unconfirmed")), 0);
  return result;
}

static bool has_finding(const json_t *result, const char *entry) {
  size_t index, size = strcspn(entry, "/");
  json_t *finding;
  json_array_foreach(command_field(result, "findings"), index, finding) {
    const char *call = pw_json_string_at(finding, "call");
    if (strncmp(call, entry, size) == 0 && call[size] == '(') return true;
  }
  return false;
}

/* A function that can fail is reported, unless `may_miss` and its search says it is incomplete. */
static void check_verdicts(const char *settings, bool may_miss, const char *file,
                           const char *const *calls) {
  scratch files = scratch_open();
  json_t *result = search(&files, settings, file, calls), *entry;
  size_t index, count = 0;
  while (calls[count]) count++;
  assert_int_equal(json_array_size(command_field(result, "entries")), count);
  json_array_foreach(command_field(result, "entries"), index, entry) {
    const char *name = pw_json_string_at(entry, "name");
    bool can_fail = !strstr(name, "safe_"), fails = has_finding(result, name);
    bool is_excused = can_fail && may_miss && json_is_false(command_field(entry, "complete"));
    if (fails != can_fail && !is_excused)
      fail_msg("%s has the wrong verdict with '%s'", name, settings);
  }
  json_decref(result);
  scratch_close(&files);
}

TEST(the_heuristics_that_save_effort_change_no_finding) {
  static const char *const calls[] = {"shapes:split_key/1",
                                      "shapes:table_sum/2",
                                      "shapes:table_digits/2",
                                      "shapes:safe_packed/1",
                                      "shapes:mask_runs/1",
                                      "shapes:bytes_big/1",
                                      "shapes:safe_digits/1",
                                      "shapes:printed_byte/1",
                                      "shapes:parse_pair/2",
                                      "shapes:safe_scaled/1",
                                      "shapes:ratio/2",
                                      "shapes:member/1",
                                      "shapes:joined/2",
                                      "shapes:safe_joined/2",
                                      "shapes:print_text/1",
                                      "shapes:upper/1",
                                      NULL};
  check_verdicts("", false, PROGRAMS "shapes.erl", calls);
  check_verdicts(SHORTENING, false, PROGRAMS "shapes.erl", calls);
}

TEST(the_models_of_elixir_change_no_verdict) {
  static const char *const calls[] = {"Shapes.port/1", "Shapes.answer/1", NULL};
  check_verdicts("", false, PROGRAMS "shapes.ex", calls);
  /* Without its models, trimming and changing case take more than the depth. */
  check_verdicts(SHORTENING, true, PROGRAMS "shapes.ex", calls);
}

TEST(what_is_missed_without_the_others_is_never_called_clean) {
  static const char *const calls[] = {
      "shapes:dict_key/1",  "shapes:regex_date/1", "shapes:atom_name/1",
      "shapes:exponent/1",  "shapes:long_frame/1", "shapes:long_list/1",
      "shapes:fields_or/2", "shapes:safe_octal/1", NULL};
  check_verdicts("", false, PROGRAMS "shapes.erl", calls);
  check_verdicts(WIDENING, true, PROGRAMS "shapes.erl", calls);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_heuristics_that_save_effort_change_no_finding),
      cmocka_unit_test(the_models_of_elixir_change_no_verdict),
      cmocka_unit_test(what_is_missed_without_the_others_is_never_called_clean)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
