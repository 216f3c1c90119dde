/* The question that `worst` is asked. */
#ifndef PW_WORST_CORE_OPTIONS_H
#define PW_WORST_CORE_OPTIONS_H

#include "base/text.h"
#include "explore/target/target.h"
#include "worst/growth/class.h"

#include <jansson.h>

struct pw_worst_result;

/* Everything is borrowed. */
typedef struct pw_worst_options {
  uint64_t size;      /* at least 1 */
  const char *method; /* the one method to use, as pw_worst_find_method gives it; NULL for all */
  uint64_t seed;
  unsigned jobs;
  size_t top;            /* how many inputs with different hot loops are wanted; at least 1 */
  pw_growth max_growth;  /* PW_GROWTH_UNKNOWN for no limit */
  const pw_text *corpus; /* the contents of files that seed the search */
  size_t corpus_count;
  const pw_inputs *input; /* if not NULL, it is only measured; it has the size asked for */
  double verify_seconds;  /* the longest that one run on the real runtime should take */
  bool cross_check;
  bool want_smt;
  const json_t *learned; /* the `learned` of an earlier result, to use in place of exploring */
  /* The seconds that the user gave, from which the limits on effort follow; 0 for the default. */
  double timeout;
  pw_budget budget;
  pw_ledger *ledger; /* with no limit on growth, a result that has an input gets gaps as warnings */
  /* Told what is being done, such as "exploring size 6", as each step starts. May be NULL. */
  void (*progress)(void *context, const char *activity);
  /* Given the best result so far and its ledger, before a step that may take long. May be NULL. */
  void (*save)(void *context, const struct pw_worst_result *result, const pw_ledger *ledger);
  void *context; /* of both */
} pw_worst_options;

#endif
