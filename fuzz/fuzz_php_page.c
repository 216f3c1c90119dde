/* PHP source, run as a page: it is modelled, checked and exported, and ends with its budget. */
#include "base/os/files.h"
#include "base/random.h"
#include "fuzz.h"
#include "lang/php/application.h"
#include "output/output.h"
#include "report/export/export.h"
#include "report/variants.h"

#include <ctype.h>
#include <string.h>

static const double SECONDS = 2;
static const size_t MEMORY = (size_t)1500 << 20;

static char *folder;

static void remove_folder(void) { pw_files_remove_tree(folder); }

static void export_model(void *context, size_t entry, const pw_page_model *model) {
  (void)entry;
  const pw_application *application = context;
  pw_page_sources sources = application->sources;
  pw_page_export page = {model, &sources, "a.php", false, NULL};
  pw_text text = {0};
  pw_report_page_annotated(&page, &text);
  pw_report_page_xml(&page, &text);
  pw_report_page_oak(&page, &text);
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
  pw_ledger ledger = {0};
  pw_error error;
  pw_application *application = pw_php_application_open(path.bytes, &flags, &error);
  pw_check_options checks = {0};
  REQUIRE(application && pw_check_enable(&checks, "all", &error));
  pw_output_options options = {.jobs = 1,
                               .checks = &checks,
                               .budget = pw_budget_start(SECONDS, MEMORY),
                               .ledger = &ledger,
                               .visit = export_model,
                               .context = application};
  pw_output_result result = {0};
  REQUIRE(pw_output_run(application, &options, &result, &error) ||
          application->evidence.parse_errors.count);
  pw_output_free(&result);
  pw_check_options_free(&checks);
  application->close(application);
  pw_ledger_free(&ledger);
  return 0;
}

/* Mutation. Random bytes rarely parse, so most mutations put an awkward value in place of a
 * variable or a number. */

static const char *const awkward[] = {"null",
                                      "true",
                                      "0",
                                      "1",
                                      "(-1)",
                                      "3",
                                      "(-7)",
                                      "70000",
                                      "2147483648",
                                      "PHP_INT_MAX",
                                      "PHP_INT_MIN",
                                      "0.5",
                                      "1e308",
                                      "NAN",
                                      "(-INF)",
                                      "''",
                                      "'1'",
                                      "' a,b '",
                                      "\"\\0\\xff\\xc3\"",
                                      "'%1$s%05d%'",
                                      "'/(a)|(b*)/'",
                                      "'<a b=\"'",
                                      "[]",
                                      "[1,2,3]",
                                      "['a'=>[1],5=>null]",
                                      "[[1,2],[3]]",
                                      "[PHP_INT_MAX=>1]",
                                      "[$_GET[0]=>1,2]",
                                      "$_GET",
                                      "$_GET[1]",
                                      "('<b>'.$_GET[2])",
                                      "($_GET[3]?1:'x')",
                                      "($_GET[4]?[1]:[])",
                                      "(int)$_GET[5]",
                                      "(new stdClass)",
                                      "(fn(...$a)=>$a)",
                                      "'trim'",
                                      "$a",
                                      "$b",
                                      "$GLOBALS",
                                      "...[1,2]",
                                      "1,2"};

static size_t operand_size(const uint8_t *data, size_t size, size_t at) {
  if (data[at] != '$' && (!isdigit(data[at]) || (at && isalnum(data[at - 1])))) return 0;
  size_t end = at + 1;
  while (end < size && (isalnum(data[end]) || data[end] == '_')) end++;
  return end - at;
}

static size_t replace_operand(uint8_t *data, size_t size, size_t room, pw_random *random) {
  size_t at = pw_random_below(random, size), old = 0;
  while (at < size && !(old = operand_size(data, size, at))) at++;
  const char *value = awkward[pw_random_below(random, PW_COUNT(awkward))];
  size_t added = strlen(value);
  if (!old || size - old + added > room) return size;
  memmove(data + at + added, data + at + old, size - at - old);
  memcpy(data + at, value, added);
  return size - old + added;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  pw_random random = {seed};
  if (!size || seed % 8 == 0) return LLVMFuzzerMutate(data, size, room);
  for (uint64_t left = 1 + pw_random_below(&random, 4); left; left--)
    size = replace_operand(data, size, room, &random);
  return size;
}
