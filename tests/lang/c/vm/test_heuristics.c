/* A heuristic may change how a program is searched, and never what a complete search finds. */
#include "base/os/files.h"
#include "support/command.h"
#include "support/test.h"

#include <string.h>

static const char program[] = PW_SOURCE_FOLDER "/tests/lang/c/programs/bugs/heuristics.c";

static const struct {
  const char *setting;
  bool changes_paths; /* which shows that the program meets the heuristic */
} switched_off[] = {{"c_if_conversion=0", true},
                    {"c_whole_klee_numbers=0", false},
                    {"c_known_values=0", false},
                    {"c_known_equations=0", false},
                    {"c_implied_operands=0", false},
                    {"c_case_split_conditions=0", true},
                    {"loop_acceleration=0,search_passes_checksums=0", false},
                    {"lookup_few_values=0", false},
                    {"c_switch_range=1073741824", false},
                    {"c_switch_block=2", true},
                    {"c_table_shift_depth=0", true},
                    {"c_copied_entry_bytes=0,term_bound_depth=0", true},
                    {"c_fork_structures=0", true},
                    {"c_fork_text_cells=0,c_fork_factor=0", true},
                    {"c_symbolic_fill=2147483648", true},
                    {"c_recursion_depth=1073741824", true},
                    {"c_growth_branches=1073741824", true},
                    {"c_row_window=0,c_hashed_offset_depth=0", false},
                    {"c_table_cells=0,c_choice_cells=0,c_updates=0,c_address_depth=0", true},
                    {"c_checkpoints=0,c_cleanup_scopes=0,c_threaded_jumps=0", false}};

static bool has_finding(const json_t *findings, json_int_t line, const char *mark) {
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *finding = json_array_get(findings, i);
    const char *kind = pw_json_string_at(finding, "kind");
    if (json_integer_value(command_field(finding, "line")) == line)
      return !strncmp(mark + strlen("// BUG "), kind, strlen(kind));
  }
  return false;
}

/* Checks that the search is complete and finds just the marked faults, and counts its paths. */
static json_int_t search_with(scratch *files, const char *source, const char *setting) {
  const char *variable = pw_arena_format(&files->arena, "PATHWISE_TUNE=%s", setting);
  json_t *result = command_parse(RUN(files, 1, "env", variable, PW_BINARY, "bugs", program,
                                     "--jobs", "1", "--no-confirm", "--json", "-")
                                     .output);
  if (!json_is_true(command_field(result, "complete"))) fail_msg("%s: incomplete", setting);
  const json_t *findings = command_field(result, "findings");
  size_t count = 0;
  for (json_int_t line = 1; *source; line++, source += strcspn(source, "\n") + 1) {
    const char *mark = memmem(source, strcspn(source, "\n"), "// BUG", strlen("// BUG"));
    if (mark && !has_finding(findings, line, mark)) fail_msg("%s: line %d", setting, (int)line);
    count += mark != NULL;
  }
  assert_int_equal(json_array_size(findings), count);
  json_int_t paths = json_integer_value(command_field(result, "paths"));
  json_decref(result);
  return paths;
}

TEST(switching_a_heuristic_off_changes_no_verdict) {
  scratch files = scratch_open();
  pw_text source = {0};
  assert_true(pw_files_read(program, 1 << 16, &source, &(pw_error){0}));
  json_int_t usual = search_with(&files, source.bytes, "");
  for (size_t i = 0; i < PW_COUNT(switched_off); i++) {
    json_int_t paths = search_with(&files, source.bytes, switched_off[i].setting);
    if (switched_off[i].changes_paths && paths == usual)
      fail_msg("%s: the program does not meet the heuristic", switched_off[i].setting);
  }
  pw_text_free(&source);
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(switching_a_heuristic_off_changes_no_verdict),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
