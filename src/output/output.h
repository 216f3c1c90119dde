/* The analysis behind `pathwise output`: model every page of an application, measure which of its
 * literals can be printed, and check the models or match a concrete page against them. */
#ifndef PW_OUTPUT_OUTPUT_H
#define PW_OUTPUT_OUTPUT_H

#include "output/result.h"

typedef struct pw_output_options {
  unsigned jobs;
  bool counts_all;                /* every literal is a candidate, not only those with markup */
  const pw_check_options *checks; /* NULL for none */
  bool confirm;                   /* replay findings on the real runtime, which runs the code */
  const pw_text *page;            /* a page to match, of at most PW_MATCH_LARGEST_PAGE; or NULL */
  const char *page_name;
  pw_budget budget;  /* for all of it */
  pw_ledger *ledger; /* gets the gaps, bounds, assumptions and warnings */

  /* Each of these may be NULL. */
  void (*progress)(void *context, const char *activity);
  /* Given a provisional result when it has changed, on any thread but on one at a time. */
  void (*save)(void *context, const pw_output_result *result);
  /* Given each entry's model while it lasts, on a thread with a deep stack. Calls overlap. */
  void (*visit)(void *context, size_t entry, const pw_page_model *model);
  void *context;
} pw_output_options;

/* Fills in a zeroed result, which the caller frees either way. False on bad input; running out of
 * time is a result. An application can be run once. */
bool pw_output_run(pw_application *application, const pw_output_options *options,
                   pw_output_result *result, pw_error *error);
void pw_output_free(pw_output_result *result);

#endif
