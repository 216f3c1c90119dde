/* Small applications with their expectations in them, under programs/pages/TOPIC: NAME.php, or
 * a folder with an index.php.
 *
 * A candidate that holds "dead" is not reached, one that holds "lost" is reached but not printed,
 * and any other is printed. What PHP prints for each `// request: QUERY` is in the model, and no
 * `// never: PAGE` is. */
#include "base/tunables.h"
#include "lang/php/application.h"
#include "output/coverage.h"
#include "output/match/match.h"
#include "support/command.h"
#include "support/test.h"

#include <glob.h>
#include <string.h>

typedef struct page {
  const char *text;
  pw_match_answer wanted;
  pw_match_answer best; /* of the models of the entry point */
} page;

typedef struct trial {
  const char *path;
  const char *settings; /* of tunables, under which a model need only hold the real pages */
  pw_application *application;
  PW_VECTOR(page) pages;
  size_t failures;
} trial;

static void read_pages(scratch *files, trial *self, const char *entry) {
  const char *source = RUN(files, 0, "cat", entry).output;
  for (const char *at = source; (at = strstr(at, "\n// ")); at++) {
    const char *colon = strchr(at, ':');
    if (!colon) break;
    const char *value = pw_arena_copy(&files->arena, colon + 2, strcspn(colon + 2, "\n"));
    if (!strncmp(at, "\n// never:", 10))
      PW_PUSH(self->pages, (page){value, .wanted = PW_MATCH_DIFFERS});
    if (strncmp(at, "\n// request:", 12) != 0) continue;
    printed real = RUN(files, 0, "php", "-n", "-d", "error_reporting=1", "-r",
                       "parse_str($argv[2], $_GET); $_REQUEST = $_GET;"
                       "chdir(dirname($argv[1])); require $argv[1];",
                       entry, value);
    PW_PUSH(self->pages, (page){real.output, .wanted = PW_MATCH_MATCHES});
  }
  assert_true(self->pages.count > 0);
}

static void match_pages(void *context, size_t entry, const pw_page_model *model,
                        pw_budget *budget) {
  (void)entry;
  trial *self = context;

  for (size_t i = 0; i < self->pages.count; i++) {
    page *own = &self->pages.items[i];
    if (self->settings && own->wanted != PW_MATCH_MATCHES) continue;
    pw_match_result match = {0};
    pw_match_run(model, &self->application->sources, own->text, strlen(own->text), budget, &match);
    own->best = PW_MAX(own->best, match.answer);
    pw_match_free(&match);
  }
}

static void check_pages(trial *self) {
  for (page *own = self->pages.items; own < self->pages.items + self->pages.count; own++) {
    if (own->best != own->wanted && (!self->settings || own->wanted == PW_MATCH_MATCHES)) {
      self->failures++;
      printf("%s: with %s, the model %s %s\n", self->path,
             self->settings ? self->settings : "the defaults",
             own->wanted == PW_MATCH_MATCHES ? "lacks" : "allows", own->text);
    }
    own->best = PW_MATCH_DIFFERS;
  }
}

static void check_candidates(trial *self) {
  pw_output_coverage coverage = {0};
  pw_output_coverage_measure(self->application, &coverage);
  for (size_t i = 0; i < coverage.candidates.count; i++) {
    const pw_page_literal *one = &coverage.candidates.items[i].literal;
    bool is_dead = memmem(one->bytes, one->size, "dead", 4);
    bool is_lost = is_dead || memmem(one->bytes, one->size, "lost", 4);
    if (one->is_reached != is_dead && one->is_printed != is_lost) continue;
    self->failures++;
    printf("%s: %s:%u: %.*s is %s\n", self->path, coverage.candidates.items[i].file->name,
           one->line, (int)one->size, one->bytes,
           one->is_printed   ? "printed"
           : one->is_reached ? "only reached"
                             : "not reached");
  }
  pw_output_coverage_free(&coverage);
}

/* The pages are read on the first run. */
static void analyse(scratch *files, trial *self) {
  pw_php_flags flags = {0};
  if (!pw_text_ends_with(self->path, ".php")) PW_PUSH(flags.entries, "index.php");
  pw_error error;
  pw_application *application = pw_php_application_open(self->path, &flags, &error);
  if (!application) fail_msg("%s", error.message);
  self->application = application;
  if (!self->pages.count)
    read_pages(files, self,
               pw_arena_format(&files->arena, "%s/%s", application->root,
                               application->evidence.entries.items[0].name));
  pw_application_run_options options = {
      .jobs = 1, .budget = pw_budget_start(600, SIZE_MAX), .context = self, .visit = match_pages};
  if (!application->run(application, &options, &error)) fail_msg("%s", error.message);
  check_pages(self);
  if (!self->settings) check_candidates(self);
  application->close(application);
  PW_RELEASE(flags.entries);
}

/* Analyses each application under each of the settings. NULL stands for the defaults. */
static size_t count_failures(const char *const *settings, size_t count) {
  glob_t found;
  assert_int_equal(glob(PW_SOURCE_FOLDER "/tests/lang/php/programs/pages/*/*", 0, NULL, &found), 0);
  scratch files = scratch_open();
  size_t failures = 0;
  for (size_t i = 0; i < found.gl_pathc; i++) {
    trial self = {.path = found.gl_pathv[i]};
    for (size_t j = 0; j < count; j++) {
      pw_error error;
      self.settings = settings[j];
      if (self.settings && !pw_tunables_set(self.settings, &error)) fail_msg("%s", error.message);
      analyse(&files, &self);
      pw_tunables_reset();
    }
    failures += self.failures;
    PW_RELEASE(self.pages);
  }
  scratch_close(&files);
  globfree(&found);
  return failures;
}

TEST(each_application_has_the_model_that_it_expects) {
  assert_int_equal(count_failures((const char *[]){NULL}, 1), 0);
}

/* Degraded mode from the first statement, so that small pages meet its approximations. */
#define DEGRADED "php_named_share=0,php_share=0,php_free_effort=0,"

#define NO_APPROXIMATIONS                                                                          \
  "php_includes_dispatch=0,php_constructor_tolerances=0,php_registries=0,php_markup_runs=0,php_"   \
  "long_lists=0,php_blended_arrays=0,php_traversed_"                                               \
  "objects=0,php_weak_array_writes=0,"                                                             \
  "php_wide_choices=0,php_long_conditions=0,php_heavy_run=1e9,php_traversal_tolerances=1e6,"       \
  "php_degraded_recursion_depth=10,php_shapeless_merges=0,php_shapeless_is_heavy=0,"               \
  "php_relocate_effects=0,php_eager_services=0,php_exact_flags=0,php_named_guards=0,php_exits_"    \
  "weaken_nothing=0"
#define NO_EXTRA_RUNS                                                                              \
  "php_cheap_run=0,php_coverage_credit=0,php_new_argument_tolerances=1,php_runs_to_return=0,"      \
  "php_callback_offers=0,php_retries=0,php_object_table_shares=0,php_dispatch_is_light=0,"         \
  "php_repeat_within_debt=0,php_keep_registries=0,php_cheap_tolerances=0,php_relay_depth=0,php_"   \
  "markup_attempts=0,php_follow_markup=0"
#define NO_SPECIAL_CASES                                                                           \
  "php_memo_after=1e12,php_simple_alternatives=1000,php_receiver_classes=0,"                       \
  "php_peeling_effort=0,php_unrolled_iterations=16,php_rewrite_loops=0,"                           \
  "php_missing_file_fills_arrays=0,php_default_settings=0,php_exact_libraries=0,php_warm_"         \
  "compilers=0"

TEST(real_pages_match_with_any_heuristic_off) {
  static const char *const settings[] = {DEGRADED, (DEGRADED NO_APPROXIMATIONS), NO_EXTRA_RUNS,
                                         NO_SPECIAL_CASES};
  assert_int_equal(count_failures(settings, PW_COUNT(settings)), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_application_has_the_model_that_it_expects),
      cmocka_unit_test(real_pages_match_with_any_heuristic_off)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
