/* `pathwise output --check`: from its options, through each entry's model, to the document. */
#ifndef PW_CLI_CHECKS_H
#define PW_CLI_CHECKS_H

#include "cli/console.h"
#include "cli/options.h"
#include "lang/php/survey.h"
#include "page/check/check.h"
#include "report/json.h"

/* Zeroed, it checks nothing. */
typedef struct pw_checks {
  const pw_options *options;
  const pw_php_program *program;
  pw_check_options settings;
  json_t *baseline;
  pw_check_findings *entries;
  size_t entry_count;
} pw_checks;

/* False on bad options. Either way the caller frees the checks. */
bool pw_checks_start(pw_checks *checks, const pw_options *options, const pw_php_program *program,
                     pw_error *error);
/* Calls for different entries may overlap. */
void pw_checks_visit(const pw_checks *checks, size_t entry, const pw_page_model *model,
                     pw_budget *budget);
/* Confirms if asked, adds the findings to the document, and gives the status that replaces
 * `status`. */
pw_exit pw_checks_finish(const pw_checks *checks, const pw_php_survey *survey,
                         const pw_budget *budget, json_t *document, pw_ledger *ledger,
                         pw_exit status);
void pw_checks_free(pw_checks *checks);

#endif
