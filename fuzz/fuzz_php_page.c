/* PHP source, run as a page: it is modelled, checked and exported, and ends with its budget. */
#include "base/files.h"
#include "fuzz.h"
#include "lang/php/members.h"
#include "lang/php/survey.h"
#include "page/check/check.h"
#include "report/page_export.h"
#include "report/variants.h"

static const double SECONDS = 2;
static const size_t MEMORY = (size_t)1500 << 20;

static char *folder;

static void remove_folder(void) { pw_files_remove_tree(folder); }

static void look_at_model(void *program, size_t entry, const pw_page_model *model,
                          pw_budget *budget) {
  (void)entry;
  pw_page_sources sources = pw_php_sources(program);
  pw_check_options options = {.places = sources, .member = pw_php_member_at};
  pw_check_findings findings = {0};
  REQUIRE(pw_check_enable(&options, "all", NULL));
  pw_check_model(model, "a.php", &options, budget, &findings);
  pw_check_findings_free(&findings);
  pw_check_options_free(&options);
  pw_page_export page = {model, &sources, "a.php", false};
  pw_text text = {0};
  pw_report_page_annotated(&page, &text);
  pw_report_page_xml(&page, &text);
  pw_text_free(&text);
  json_decref(pw_report_variants(model, &sources, "a.php", 1));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static pw_text path;
  if (!folder) {
    REQUIRE(folder = pw_files_make_temporary(NULL));
    atexit(remove_folder);
    pw_text_format(&path, "%s/a.php", folder);
    setenv("PATH", folder, 1); /* so that there is no helper php to start */
  }
  REQUIRE(pw_files_write(path.bytes, data, size, NULL));
  pw_php_flags flags = {0};
  pw_warnings warnings = {0};
  pw_error error;
  pw_php_program *program = pw_php_program_open(path.bytes, &flags, &warnings, &error);
  REQUIRE(program);
  pw_php_survey survey = {0};
  pw_php_survey_options options = {.jobs = 1,
                                   .budget = pw_budget_start(SECONDS, MEMORY),
                                   .context = program,
                                   .visit = look_at_model};
  REQUIRE(pw_php_survey_run(program, &options, &survey, &error));
  pw_php_survey_free(&survey);
  pw_php_program_close(program);
  pw_warnings_free(&warnings);
  return 0;
}
