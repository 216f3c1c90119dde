/* Small applications with their expectations in them, under programs/pages/TOPIC: NAME.php, or
 * a folder with an index.php.
 *
 * A candidate that holds "dead" is not reached, one that holds "lost" is reached but not printed,
 * and any other is printed. What PHP prints for each `// request: QUERY` is in the model, and no
 * `// never: PAGE` is. */
#include "lang/php/coverage.h"
#include "page/match.h"
#include "support/command.h"
#include "support/test.h"

#include <glob.h>
#include <string.h>

typedef struct page {
  const char *text;
  pw_page_verdict wanted;
} page;

typedef struct trial {
  const char *path;
  pw_php_program *program;
  PW_VECTOR(page) pages;
  size_t failures;
} trial;

static void read_pages(scratch *files, trial *self, const pw_php_file *entry) {
  const char *source = RUN(files, 0, "cat", entry->path).output;
  for (const char *at = source; (at = strstr(at, "\n// ")); at++) {
    const char *colon = strchr(at, ':');
    if (!colon) break;
    const char *value = pw_arena_copy(&files->arena, colon + 2, strcspn(colon + 2, "\n"));
    if (!strncmp(at, "\n// never:", 10)) PW_PUSH(self->pages, (page){value, PW_PAGE_DIFFERS});
    if (strncmp(at, "\n// request:", 12) != 0) continue;
    printed real = RUN(files, 0, "php", "-n", "-d", "error_reporting=1", "-r",
                       "parse_str($argv[2], $_GET); $_REQUEST = $_GET;"
                       "chdir(dirname($argv[1])); require $argv[1];",
                       entry->path, value);
    PW_PUSH(self->pages, (page){real.output, PW_PAGE_MATCHES});
  }
  assert_true(self->pages.count > 0);
}

static void match_pages(void *context, size_t entry, const pw_page_model *model,
                        pw_budget *budget) {
  (void)entry;
  trial *self = context;
  pw_page_sources sources = pw_php_sources(self->program);
  for (size_t i = 0; i < self->pages.count; i++) {
    const page *own = &self->pages.items[i];
    pw_page_match match = {0};
    pw_page_match_run(model, &sources, own->text, strlen(own->text), budget, &match);
    if (match.verdict != own->wanted) {
      self->failures++;
      printf("%s: the model %s %s\n", self->path,
             own->wanted == PW_PAGE_MATCHES ? "lacks" : "allows", own->text);
    }
    pw_page_match_free(&match);
  }
}

static void check_candidates(trial *self, const pw_php_analysis *survey) {
  pw_php_coverage coverage = {0};
  pw_php_coverage_measure(self->program, survey, false, &coverage);
  for (size_t i = 0; i < coverage.candidates.count; i++) {
    const pw_php_candidate *one = &coverage.candidates.items[i];
    pw_php_text text = one->literal->text;
    bool is_dead = memmem(text.bytes, text.size, "dead", 4);
    bool is_lost = is_dead || memmem(text.bytes, text.size, "lost", 4);
    if (one->is_reached != is_dead && one->is_printed != is_lost) continue;
    self->failures++;
    printf("%s:%u: %.*s is %s\n", one->file->path, one->literal->line, (int)text.size, text.bytes,
           one->is_printed   ? "printed"
           : one->is_reached ? "only reached"
                             : "not reached");
  }
  pw_php_coverage_free(&coverage);
}

static size_t count_failures(scratch *files, const char *path) {
  pw_php_flags flags = {0};
  if (!pw_text_ends_with(path, ".php")) PW_PUSH(flags.entries, "index.php");
  pw_ledger ledger = {0};
  pw_error error;
  trial self = {.path = path, .program = pw_php_program_open(path, &flags, &ledger, &error)};
  if (!self.program) fail_msg("%s", error.message);
  size_t count;
  read_pages(files, &self,
             pw_php_program_file(self.program, *pw_php_program_entries(self.program, &count)));
  pw_php_survey_options options = {
      .jobs = 1, .budget = pw_budget_start(600, SIZE_MAX), .context = &self, .visit = match_pages};
  pw_php_analysis survey = {0};
  if (!pw_php_analysis_run(self.program, &options, &survey, &error)) fail_msg("%s", error.message);
  check_candidates(&self, &survey);
  pw_php_analysis_free(&survey);
  pw_php_program_close(self.program);
  pw_ledger_free(&ledger);
  PW_RELEASE(flags.entries);
  PW_RELEASE(self.pages);
  return self.failures;
}

TEST(each_application_has_the_model_that_it_expects) {
  glob_t found;
  assert_int_equal(glob(PW_SOURCE_FOLDER "/tests/lang/php/programs/pages/*/*", 0, NULL, &found), 0);
  scratch files = scratch_open();
  size_t failures = 0;
  for (size_t i = 0; i < found.gl_pathc; i++) failures += count_failures(&files, found.gl_pathv[i]);
  scratch_close(&files);
  globfree(&found);
  assert_int_equal(failures, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_application_has_the_model_that_it_expects)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
