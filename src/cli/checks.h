/* `pathwise output --check`: from its options, through each entry's model, to the document. */
#ifndef PW_CLI_CHECKS_H
#define PW_CLI_CHECKS_H

#include "cli/options.h"
#include "lang/php/driver/analysis.h"
#include "page/check/check.h"
#include "report/text/json.h"

/* Zeroed, it checks nothing. */
typedef struct pw_checks {
  const pw_cli_options *options;
  const pw_php_program *program;
  pw_check_options settings;
  json_t *baseline;
  pw_check_findings *entries;
  size_t entry_count;
} pw_checks;

/* False on bad options. Either way the caller frees the checks. */
bool pw_checks_start(pw_checks *checks, const pw_cli_options *options,
                     const pw_php_program *program, pw_error *error);
/* Calls for different entries may overlap. */
void pw_checks_visit(const pw_checks *checks, size_t entry, const pw_page_model *model,
                     const pw_budget *budget);
/* Adds settled findings to the document, but for those that are ignored or in the baseline. */
void pw_checks_report(const pw_checks *checks, const pw_check_findings *findings, json_t *document);
/* Confirms if asked, and adds all findings to the document and the checks' notes to the ledger. */
void pw_checks_finish(const pw_checks *checks, const pw_php_analysis *survey,
                      const pw_budget *budget, json_t *document, pw_ledger *ledger);
void pw_checks_free(pw_checks *checks);

#endif
