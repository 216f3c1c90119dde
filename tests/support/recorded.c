#include "support/recorded.h"

#include "base/os/process.h"
#include "support/command.h"
#include "support/lang/applications.h"
#include "support/test.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { PATIENCE_SECONDS = 3600, MOST_ARGUMENTS = 32 };

typedef enum relation { SAME, AT_LEAST, AT_MOST } relation;
static const char *const relation_names[] = {"same", "at_least", "at_most"};

/* The case's result, with the exit status as one more member. */
static json_t *run_case(scratch *files, const char *binary, const json_t *subject) {
  const char *package = pw_json_string_at(subject, "package");
  const char *folder = *package ? application_fetch(files, package) : "";
  const json_t *run = command_field(subject, "run");
  assert_true(json_array_size(run) < MOST_ARGUMENTS - 2);
  const char *arguments[MOST_ARGUMENTS] = {binary};
  size_t count = 1;
  for (size_t i = 0; i < json_array_size(run); i++) {
    const char *word = json_string_value(json_array_get(run, i));
    arguments[count++] =
        *word == '@' ? pw_arena_format(&files->arena, "%s%s", folder, word + 1) : word;
  }
  arguments[count++] = "--json=-";

  pw_command command = {.arguments = arguments, .folder = PW_SOURCE_FOLDER};
  pw_budget budget = pw_budget_start(PATIENCE_SECONDS, 0);
  pw_completion done;
  pw_error error;
  if (!pw_process_run(&command, &budget, &done, &error)) fail_msg("%s", error.message);
  json_t *result = json_loads(pw_text_string(&done.output), 0, NULL);
  if (!result)
    fail_msg("exit %d (signal %d):\n%.700s", done.status, done.signal,
             pw_text_string(&done.errors));
  pw_json_set(result, "status", json_integer(done.status));
  pw_process_release(&done);
  return result;
}

static json_t *value_at(const json_t *result, const char *path) {
  json_t *value = command_field(result, path);
  return json_is_array(value) ? json_integer((json_int_t)json_array_size(value))
                              : json_incref(value);
}

static int compare_strings(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static json_t *sorted_findings(scratch *files, const json_t *result) {
  const json_t *findings = json_object_get(result, "findings");
  size_t count = json_array_size(findings);
  const char **lines = calloc(count + 1, sizeof *lines);
  assert_non_null(lines);
  for (size_t i = 0; i < count; i++) {
    const json_t *finding = json_array_get(findings, i);
    lines[i] =
        pw_arena_format(&files->arena, "%s %s:%.0f", pw_json_string_at(finding, "kind"),
                        pw_json_string_at(finding, "file"), pw_json_number_at(finding, "line"));
  }
  qsort(lines, count, sizeof *lines, compare_strings);
  json_t *list = json_array();
  for (size_t i = 0; i < count; i++) json_array_append_new(list, json_string(lines[i]));
  free(lines);
  return list;
}

static void record(scratch *files, json_t *subject, const json_t *result) {
  pw_json_set(subject, "status", value_at(result, "status"));
  if (pw_json_has(result, "findings"))
    pw_json_set(subject, "findings", sorted_findings(files, result));
  for (size_t i = 0; i < PW_COUNT(relation_names); i++) {
    json_t *values = json_object_get(subject, relation_names[i]), *old;
    const char *path;
    json_object_foreach(values, path, old) pw_json_set(values, path, value_at(result, path));
  }
}

/* Each of these prints what differs, and returns how many things do. */

static size_t compare_value(const json_t *result, const char *path, relation wanted,
                            const json_t *recorded) {
  json_t *value = value_at(result, path);
  double excess = pw_json_number(value) - pw_json_number(recorded);
  bool holds = wanted == SAME
                   ? json_equal(value, recorded)
                   : json_is_number(value) && (wanted == AT_LEAST ? excess >= 0 : excess <= 0);
  if (!holds) {
    char *now = json_dumps(value, JSON_ENCODE_ANY), *then = json_dumps(recorded, JSON_ENCODE_ANY);
    print_error("%s is %s; recorded: %s %s\n", path, now, relation_names[wanted], then);
    free(now);
    free(then);
  }
  json_decref(value);
  return !holds;
}

static size_t compare_findings(const json_t *recorded, const json_t *found) {
  size_t differences = 0;
  for (size_t i = 0, k = 0; i < json_array_size(recorded) || k < json_array_size(found);) {
    const char *then = json_string_value(json_array_get(recorded, i));
    const char *now = json_string_value(json_array_get(found, k));
    int order = !then ? 1 : !now ? -1 : strcmp(then, now);
    if (order) print_error("%s finding: %s\n", order < 0 ? "lost" : "new", order < 0 ? then : now);
    differences += order != 0;
    i += order <= 0;
    k += order >= 0;
  }
  return differences;
}

static size_t compare(scratch *files, const json_t *subject, const json_t *result) {
  json_t *found = sorted_findings(files, result);
  size_t differences = compare_value(result, "status", SAME, command_field(subject, "status")) +
                       compare_findings(json_object_get(subject, "findings"), found);
  json_decref(found);
  for (relation wanted = SAME; wanted <= AT_MOST; wanted++) {
    json_t *values = json_object_get(subject, relation_names[wanted]), *recorded;
    const char *path;
    json_object_foreach(values, path, recorded) {
      differences += compare_value(result, path, wanted, recorded);
    }
  }
  return differences;
}

static void check_case(void **state) {
  json_t *subject = *state;
  const char *recorder = getenv("PW_RECORD");
  scratch files = scratch_open();
  json_t *result = run_case(&files, recorder ? recorder : PW_BINARY, subject);
  if (recorder) record(&files, subject, result);
  size_t differences = compare(&files, subject, result);
  json_decref(result);
  scratch_close(&files);
  if (differences) fail_msg("the result is worse than the recorded one, or differs from it");
}

int recorded_run(const char *path, const char *pattern) {
  json_error_t error;
  json_t *cases = json_load_file(path, JSON_REJECT_DUPLICATES, &error), *subject;
  if (!json_object_size(cases)) {
    print_error("%s holds no case: %s\n", path, error.text);
    return 1;
  }
  struct CMUnitTest tests[json_object_size(cases)];
  size_t count = 0;
  const char *name;
  json_object_foreach(cases, name, subject) {
    if (!pattern || fnmatch(pattern, name, 0) == 0)
      tests[count++] = (struct CMUnitTest){name, check_case, NULL, NULL, subject};
  }
  if (!count) print_error("%s has no case that matches %s\n", path, pattern);
  int failures = count ? _cmocka_run_group_tests(path, tests, count, NULL, NULL) : 1;
  if (getenv("PW_RECORD") && json_dump_file(cases, path, JSON_INDENT(2)) != 0) failures++;
  json_decref(cases);
  return failures;
}
