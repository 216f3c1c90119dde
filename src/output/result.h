/* The result of `pathwise output`, final or provisional. */
#ifndef PW_OUTPUT_RESULT_H
#define PW_OUTPUT_RESULT_H

#include "output/check/findings.h"
#include "output/coverage.h"
#include "output/match/match.h"

/* What was learned from one entry point's model. */
typedef struct pw_output_page {
  pw_check_findings findings;
  pw_match_result match;
  bool has_markup;      /* from any file, counted or not */
  uint32_t model_count; /* that have been visited */
} pw_output_page;

/* It borrows from the application and the options. */
typedef struct pw_output_result {
  const pw_application *application;
  const pw_page_evidence *evidence;
  bool is_provisional; /* it has the findings of the pages checked so far, and no coverage */
  bool is_interrupted;
  pw_output_coverage coverage;
  unsigned checks;            /* a bit for each pw_check_kind that was asked for */
  pw_check_findings findings; /* the best of each kind and line; they point into `pages` */
  struct {
    const pw_match_result *best; /* NULL if no page was given, or no entry point parses */
    const char *entry;           /* whose model that is */
    const pw_text *page;
    const char *page_name;
  } match;
  PW_VECTOR(pw_output_page) pages; /* by entry */
} pw_output_result;

#endif
