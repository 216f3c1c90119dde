/* Checks over every variant of a page, none of which is ever written out.
 *
 * The model is tokenized into a DAG of tags and printed values (markup/markup.h). One traversal of
 * that DAG keeps the path condition, and hands each suspect item to its check: xss.h or html.h. The
 * check asks the checker (checker.h) whether a request can get there, and reports it if so. */
#ifndef PW_OUTPUT_CHECK_CHECK_H
#define PW_OUTPUT_CHECK_CHECK_H

#include "output/check/checker.h"

/* Adds at most one finding for each kind, line and confidence. It recurses as deep as choices nest.
 */
void pw_check_run(const pw_check_page *page, const pw_check_options *options,
                  const pw_budget *budget, pw_check_findings *findings);

#endif
