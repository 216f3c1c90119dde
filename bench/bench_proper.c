/* `pathwise bugs` beside PropEr, on modules of OTP and of Debian's Erlang packages.
 *
 * Usage: bench_proper [SECONDS [MODULE]...]
 * Both tools get one core, and the functions whose specs PropEr can read. PropEr's clock starts
 * once it has read them, and pathwise starts, simplifies and confirms on its own time. pathwise's
 * interpreter counts the lines of both, and the real VM names the faults of both. */
#include "base/os/files.h"
#include "base/strings.h"
#include "measure.h"

#include <string.h>

#define SCRIPT "bench/programs/proper_specs.escript"

static const char *const modules[] = {"calendar",   "erl_scan", "string",   "uri_string",
                                      "cow_cookie", "cow_date", "cow_http", "punycode"};

typedef enum tool { PATHWISE, PROPER, TOOL_COUNT } tool;
enum { SPARE_SECONDS = 300 };

typedef struct fault {
  const char *name;
  double seconds[TOOL_COUNT]; /* negative if the tool has missed it */
} fault;

typedef struct comparison {
  pw_arena arena;
  const char *seconds, *calls_file;
  PW_VECTOR(fault) faults;
} comparison;

/* Gives the lines of its output. */
static pw_strings run_script(comparison *self, const char *const *arguments, const pw_text *input) {
  measurement done = measure(arguments, input, SPARE_SECONDS);
  if (done.completion.status != 0) {
    fprintf(stderr, "%s%s", pw_text_string(&done.completion.output),
            pw_text_string(&done.completion.errors));
    exit(1);
  }
  pw_strings lines = {0};
  char *rest = pw_arena_format(&self->arena, "%s", pw_text_string(&done.completion.output));
  for (char *line; (line = strsep(&rest, "\n")) && *line;) PW_PUSH(lines, line);
  measurement_free(&done);
  return lines;
}

static void add_faults(comparison *self, tool by, const char *const *arguments,
                       const pw_text *input) {
  pw_strings lines = run_script(self, arguments, input);
  for (size_t i = 0; i < lines.count; i++) {
    char *name;
    double seconds = strtod(lines.items[i], &name);
    size_t at = 0;
    while (at < self->faults.count && strcmp(self->faults.items[at].name, name + 1) != 0) at++;
    if (at == self->faults.count) PW_PUSH(self->faults, (fault){name + 1, {-1, -1}});
    double *known = &self->faults.items[at].seconds[by];
    if (*known < 0 || seconds < *known) *known = seconds;
  }
  PW_RELEASE(lines);
}

/* Any verdict will do. */
static measurement run_pathwise(const char *const *arguments) {
  measurement done = measure(arguments, NULL, SPARE_SECONDS);
  done.result = json_loads(pw_text_string(&done.completion.output), 0, NULL);
  if (!done.result) exit(fputs(pw_text_string(&done.completion.errors), stderr) != 0);
  return done;
}

static const json_t *coverage_of(const measurement *done) {
  const json_t *files = json_object_get(json_object_get(done->result, "coverage"), "files");
  for (size_t i = 0; i < json_array_size(files); i++)
    if (!pw_text_ends_with(pw_json_string_at(json_array_get(files, i), "file"), "replay.erl"))
      return json_array_get(files, i);
  return NULL;
}

/* `listed` is the module's file, and then its functions. */
static measurement try_pathwise(comparison *self, const char *module, pw_strings listed) {
  const char *start[] = {PW_BINARY,  "bugs",      listed.items[0], "--jobs=1",
                         "--json=-", "--timeout", self->seconds};
  pw_strings command = {0};
  for (size_t i = 0; i < PW_COUNT(start); i++) PW_PUSH(command, start[i]);
  for (size_t i = 1; i < listed.count; i++)
    PW_PUSH(command, pw_arena_format(&self->arena, "--call=%s", listed.items[i]));
  PW_PUSH(command, NULL);
  measurement done = run_pathwise(command.items);
  PW_RELEASE(command);

  pw_text calls = {0};
  const json_t *findings = json_object_get(done.result, "findings");
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *found = json_array_get(findings, i);
    if (strcmp(pw_json_string_at(found, "kind"), "hang") != 0)
      pw_text_format(&calls, "%.3f %s\n", pw_json_number_at(found, "found_after"),
                     pw_json_string_at(found, "call"));
  }
  add_faults(self, PATHWISE, (const char *[]){"escript", SCRIPT, "judge", module, NULL}, &calls);
  pw_text_free(&calls);
  return done;
}

static measurement try_proper(comparison *self, const char *module, const char *file) {
  add_faults(
      self, PROPER,
      (const char *[]){"escript", SCRIPT, "run", module, self->seconds, self->calls_file, NULL},
      NULL);
  return run_pathwise((const char *[]){PW_BINARY, "bugs", file, "bench/programs/replay.erl",
                                       "--call=replay:all()", "--app-env", self->calls_file,
                                       "--no-fuzz", "--memory=4096", "--json=-", NULL});
}

static size_t count_found(const comparison *self, size_t first, bool by_pathwise, bool by_proper) {
  size_t count = 0;
  for (const fault *each = self->faults.items + first;
       each < self->faults.items + self->faults.count; each++)
    count +=
        (each->seconds[PATHWISE] >= 0) == by_pathwise && (each->seconds[PROPER] >= 0) == by_proper;
  return count;
}

static void compare(comparison *self, const char *module) {
  pw_strings listed =
      run_script(self, (const char *[]){"escript", SCRIPT, "list", module, NULL}, NULL);
  if (listed.count < 2) {
    printf("%-12s PropEr reads none of its specs\n", module);
    PW_RELEASE(listed);
    return;
  }
  size_t first = self->faults.count;
  measurement runs[TOOL_COUNT];
  runs[PATHWISE] = try_pathwise(self, module, listed);
  runs[PROPER] = try_proper(self, module, listed.items[0]);
  printf("%-12s %9zu %6.0f", module, listed.count - 1,
         pw_json_number_at(coverage_of(&runs[PATHWISE]), "lines"));
  bool is_whole = json_is_true(json_object_get(runs[PROPER].result, "complete"));
  for (tool by = 0; by < TOOL_COUNT; by++) {
    printf(" %9.0f", pw_json_number_at(coverage_of(&runs[by]), "covered"));
    measurement_free(&runs[by]);
  }
  printf("%c%6zu %9zu %9zu\n", is_whole ? ' ' : '+', count_found(self, first, true, true),
         count_found(self, first, true, false), count_found(self, first, false, true));
  PW_RELEASE(listed);
}

static void show_faults(const comparison *self) {
  printf("\nSeconds to each fault.\n\n%-46s %9s %9s\n", "", "pathwise", "PropEr");
  for (size_t i = 0; i < self->faults.count; i++) {
    const fault *each = &self->faults.items[i];
    printf("%-46s", each->name);
    for (tool by = 0; by < TOOL_COUNT; by++)
      if (each->seconds[by] < 0)
        printf(" %9s", "-");
      else
        printf(" %9.3f", each->seconds[by]);
    printf("\n");
  }
}

int main(int count, char **arguments) {
  comparison self = {.seconds = count > 1 ? arguments[1] : "5"};
  PW_RESERVE(self.faults, 1);
  pw_error error;
  char *folder = pw_files_make_temporary(&error);
  if (!folder) return fprintf(stderr, "%s\n", error.message) != 0;
  self.calls_file = pw_arena_format(&self.arena, "%s/calls.etf", folder);
  printf("\nLines covered in %s s, and faults found by both or by only one.\n\n", self.seconds);
  printf("%-12s %9s %6s %9s %9s %6s %9s %9s\n", "", "functions", "lines", "pathwise", "PropEr",
         "both", "pathwise", "PropEr");
  for (int i = 2; i < count; i++) compare(&self, arguments[i]);
  for (size_t i = 0; count <= 2 && i < PW_COUNT(modules); i++) compare(&self, modules[i]);
  printf("\n+ At least: the interpreter did not get through all of PropEr's calls.\n");
  show_faults(&self);
  pw_files_remove_tree(folder);
  free(folder);
  PW_RELEASE(self.faults);
  pw_arena_free(&self.arena);
  return 0;
}
