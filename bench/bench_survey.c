/* The survey of Elixir's and Erlang's libraries: `pathwise bugs --module` on twenty modules, and
 * how many of the findings that it shows first a maintainer would want to see.
 *
 * Usage: bench_survey [SECONDS [MODULE...]]
 *
 * programs/survey.tsv has the labels, each for a module, a line and a reason. A finding that has
 * none is printed as a row for that file, and counts as unwanted. */
#include "base/os/files.h"
#include "base/vector.h"
#include "measure.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_FINDINGS = 5, MOST_LABEL_BYTES = 1 << 20 };

static const struct {
  const char *module, *package; /* no package for Elixir's own */
} subjects[] = {{"Base", NULL},
                {"Date", NULL},
                {"Float", NULL},
                {"Integer", NULL},
                {"Keyword", NULL},
                {"OptionParser", NULL},
                {"Path", NULL},
                {"String", NULL},
                {"URI", NULL},
                {"Version", NULL},
                {"bbmustache", "erlang-bbmustache"},
                {"cow_cookie", "erlang-cowlib"},
                {"cow_date", "erlang-cowlib"},
                {"ec_date", "erlang-erlware-commons"},
                {"ec_semver", "erlang-erlware-commons"},
                {"getopt", "erlang-getopt"},
                {"idna", "erlang-idna"},
                {"jose_jwa_pkcs7", "erlang-jose"},
                {"mochiutf8", "erlang-mochiweb"},
                {"uuid", "erlang-uuid"}};
static const char *const dependencies[] = {"erlang-unicode-util-compat"};

typedef struct share {
  unsigned wanted, all;
} share;

typedef struct survey {
  pw_arena arena;
  pw_text labels;
  const char *seconds, *cache;
  /* Of the first five: all of them, those not raised on purpose, and those with no caveat either.
   */
  share shown, crashes, plain;
  double lines, covered;
} survey;

typedef PW_VECTOR(const char *) words;

static void require(bool holds, const char *message) {
  if (holds) return;
  fprintf(stderr, "%s\n", message);
  exit(1);
}

/* The script unpacks any package. */
static void add_package(survey *self, const char *package, words *command) {
  const char *const fetch[] = {"scripts/fetch-php-application", package, self->cache, NULL};
  measurement done = measure(fetch, NULL, 600);
  require(done.completion.status == 0, pw_text_string(&done.completion.errors));
  measurement_free(&done);
  glob_t found;
  const char *pattern =
      pw_arena_format(&self->arena, "%s/%s/usr/lib/erlang/lib/*/ebin", self->cache, package);
  require(glob(pattern, 0, NULL, &found) == 0, pattern);
  PW_PUSH(*command, pw_arena_format(&self->arena, "--code-path=%s", found.gl_pathv[0]));
  globfree(&found);
}

static measurement run_module(survey *self, size_t index) {
  const char *const start[] = {PW_BINARY,   "bugs",        "--module", subjects[index].module,
                               "--timeout", self->seconds, "--jobs=1", "--json=-"};
  words command = {0};
  for (size_t i = 0; i < PW_COUNT(start); i++) PW_PUSH(command, start[i]);
  if (subjects[index].package) add_package(self, subjects[index].package, &command);
  for (size_t i = 0; subjects[index].package && i < PW_COUNT(dependencies); i++)
    add_package(self, dependencies[i], &command);
  PW_PUSH(command, NULL);
  measurement run = measure(command.items, NULL, 3600);
  PW_RELEASE(command);
  run.result = json_loads(pw_text_string(&run.completion.output), 0, NULL);
  require(run.result, pw_text_string(&run.completion.errors));
  return run;
}

static bool is_wanted(survey *self, const char *module, const json_t *finding) {
  const char *key =
      pw_arena_format(&self->arena, "\n%s\t%.0f\t%s\t", module, pw_json_number_at(finding, "line"),
                      pw_json_string_at(finding, "reason"));
  const char *row = strstr(pw_text_string(&self->labels), key);
  if (row) return strncmp(row + strlen(key), "no\t", 3) != 0;
  printf("%sunlabelled\t%s %s: %s\n", key + 1, pw_json_string_at(finding, "caveat"),
         pw_json_string_at(finding, "call"), pw_json_string_at(finding, "message"));
  return false;
}

static void count(share *tally, bool is_wanted) {
  tally->wanted += is_wanted;
  tally->all++;
}

/* What was raised on purpose is unwanted, whatever it is. */
static share judge(survey *self, const char *module, const json_t *findings) {
  share own = {0};
  for (size_t i = 0; i < PW_MIN(json_array_size(findings), FIRST_FINDINGS); i++) {
    const json_t *finding = json_array_get(findings, i);
    if (json_is_true(json_object_get(finding, "folded"))) break;
    bool is_crash = !json_is_true(json_object_get(finding, "raised_on_purpose"));
    bool wanted = is_crash && is_wanted(self, module, finding);
    count(&own, wanted);
    count(&self->shown, wanted);
    if (is_crash) count(&self->crashes, wanted);
    if (is_crash && !pw_json_has(finding, "caveat")) count(&self->plain, wanted);
  }
  return own;
}

static void survey_module(survey *self, size_t index) {
  const char *module = subjects[index].module;
  measurement run = run_module(self, index);
  const json_t *findings = json_object_get(run.result, "findings"),
               *coverage = json_object_get(run.result, "coverage");
  size_t causes = 0;
  for (size_t i = 0; i < json_array_size(findings); i++)
    causes += !json_is_true(json_object_get(json_array_get(findings, i), "folded"));
  share own = judge(self, module, findings);
  double lines = pw_json_number_at(coverage, "lines"),
         covered = pw_json_number_at(coverage, "covered");
  printf("| `%s` | %zu | %zu | %u of %u | %.0f of %.0f | %.1f |\n", module,
         json_array_size(findings), causes, own.wanted, own.all, covered, lines, run.cpu_seconds);
  self->lines += lines;
  self->covered += covered;
  measurement_free(&run);
}

static void print_share(const char *name, double part, double all) {
  printf("%s: %.0f of %.0f (%.0f%%)\n", name, part, all, all ? 100 * part / all : 0);
}

int main(int count, char **arguments) {
  survey self = {.seconds = count > 1 ? arguments[1] : "20"};
  self.cache = pw_arena_format(&self.arena, "%.*s/applications",
                               (int)(strrchr(PW_BINARY, '/') - PW_BINARY), PW_BINARY);
  pw_error error;
  require(pw_files_read("bench/programs/survey.tsv", MOST_LABEL_BYTES, &self.labels, &error),
          error.message);
  puts("| Module | Failures | Causes | Wanted, of the first five | Lines run | CPU s |");
  for (size_t i = 0; i < PW_COUNT(subjects); i++) {
    bool is_chosen = count < 3;
    for (int k = 2; k < count; k++) is_chosen |= strcmp(arguments[k], subjects[i].module) == 0;
    if (is_chosen) survey_module(&self, i);
  }
  print_share("wanted", self.shown.wanted, self.shown.all);
  print_share("wanted, of those not raised on purpose", self.crashes.wanted, self.crashes.all);
  print_share("wanted, of those with no caveat either", self.plain.wanted, self.plain.all);
  print_share("lines run", self.covered, self.lines);
  pw_text_free(&self.labels);
  pw_arena_free(&self.arena);
  return 0;
}
