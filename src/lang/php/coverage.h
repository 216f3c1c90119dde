/* The measures of a survey: which candidates were reached and printed, and why not the rest. */
#ifndef PW_LANG_PHP_COVERAGE_H
#define PW_LANG_PHP_COVERAGE_H

#include "lang/php/driver/analysis.h"

typedef enum pw_php_miss {
  PW_MISS_NONE,
  /* Not reached. */
  PW_MISS_UNPARSED,
  PW_MISS_NOT_INCLUDED,
  PW_MISS_NOT_CALLED,
  PW_MISS_DEAD,
  PW_MISS_BUDGET,
  /* Reached, but not printed. */
  PW_MISS_LOST,
  PW_MISS_DISCARDED,
  PW_MISS_COUNT
} pw_php_miss;

typedef struct pw_php_candidate {
  const pw_php_file *file;
  const pw_php_literal *literal;
  bool is_reached, is_printed;
  pw_php_miss miss;
  const char *culprit; /* the function that lost it or was never called, or NULL */
} pw_php_candidate;

typedef struct pw_php_tally {
  size_t candidates, reached, printed;
} pw_php_tally;

/* Something that the analysis could not see through, and the missed candidates that it may
 * account for. */
typedef struct pw_php_cause {
  pw_php_note_kind kind;
  const char *text;
  pw_page_place place; /* the first */
  size_t places, cost;
} pw_php_cause;

/* It borrows from the survey and the program. */
typedef struct pw_php_coverage {
  pw_php_tally total;
  PW_VECTOR(pw_php_tally) files; /* by index */
  size_t misses[PW_MISS_COUNT];
  size_t printed_literals, printed_others; /* all that are printed; those that are no candidates */
  PW_VECTOR(pw_php_candidate) candidates;  /* by file, then place */
  PW_VECTOR(pw_php_cause) causes;          /* the dearest first */
} pw_php_coverage;

/* Fills in a zeroed coverage. With `count_all`, every literal that is not empty is a candidate. */
void pw_php_coverage_measure(const pw_php_program *program, const pw_php_analysis *survey,
                             bool count_all, pw_php_coverage *coverage);
void pw_php_coverage_free(pw_php_coverage *coverage);

#endif
