/* What the findings of all analyses have in common. Each analysis embeds this beside its own
 * evidence, such as a failing input or a request, and owns the strings. */
#ifndef PW_BASE_FINDING_H
#define PW_BASE_FINDING_H

#include "base/place.h"

#include <stddef.h>

/* What the real runtime said of an answer. */
typedef enum pw_verdict {
  PW_VERDICT_UNTRIED,
  PW_VERDICT_CONFIRMED, /* the real run did what the analysis predicted */
  PW_VERDICT_REFUTED,   /* the real run finished, and did not */
  PW_VERDICT_UNDECIDED  /* the run did not finish or broke down, which says nothing */
} pw_verdict;

typedef struct pw_finding {
  const char *kind; /* the name used in results: "out-of-bounds", "xss" */
  pw_place place;
  const char *message;
  const pw_remark *remarks;
  size_t remark_count;
  pw_verdict verdict;
  const char *observed; /* what the real run did instead, or why there was none; may be NULL */
} pw_finding;

#endif
