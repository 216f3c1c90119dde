/* Output coverage: which of an application's literals were reached and printed, why the others were
 * not, and which losses of precision may account for the most of them. */
#ifndef PW_OUTPUT_COVERAGE_H
#define PW_OUTPUT_COVERAGE_H

#include "page/application.h"

typedef enum pw_output_miss {
  PW_OUTPUT_MISS_NONE,
  /* Not reached. */
  PW_OUTPUT_MISS_UNPARSED,
  PW_OUTPUT_MISS_NOT_INCLUDED,
  PW_OUTPUT_MISS_NOT_CALLED,
  PW_OUTPUT_MISS_DEAD,
  PW_OUTPUT_MISS_BUDGET,
  /* Reached, but not printed. */
  PW_OUTPUT_MISS_LOST,
  PW_OUTPUT_MISS_DISCARDED,
  PW_OUTPUT_MISS_COUNT
} pw_output_miss;

/* A literal that the measure counts. */
typedef struct pw_output_candidate {
  const pw_page_file *file;
  pw_page_literal literal;
  pw_output_miss miss;
  const char *culprit; /* the function that lost it or was never called, or NULL */
} pw_output_candidate;

typedef struct pw_output_tally {
  size_t candidates, reached, printed;
} pw_output_tally;

/* All the losses of precision with one kind and text. */
typedef struct pw_output_cause {
  pw_page_loss first;
  size_t places;
  size_t cost; /* the missed candidates that it may account for */
} pw_output_cause;

/* It borrows from the application. */
typedef struct pw_output_coverage {
  bool counts_all; /* every literal that is not empty is a candidate, not only those with markup */
  pw_output_tally total;
  PW_VECTOR(pw_output_tally) files; /* as in the evidence */
  size_t misses[PW_OUTPUT_MISS_COUNT];
  size_t printed_literals, printed_others; /* all that are printed; those that are no candidates */
  PW_VECTOR(pw_output_candidate) candidates; /* by file, then place */
  PW_VECTOR(pw_output_cause) causes;         /* the costliest first */
} pw_output_coverage;

/* Fills in a coverage that is zeroed but for `counts_all`, after the application's run. */
void pw_output_coverage_measure(const pw_application *application, pw_output_coverage *coverage);
void pw_output_coverage_free(pw_output_coverage *coverage);

#endif
