/* Learns branch policies by hill-climbing, for paths that have no polynomial model. */
#ifndef PW_WORST_LEARN_H
#define PW_WORST_LEARN_H

#include "explore/policy.h"
#include "worst/study.h"

typedef struct pw_lessons {
  pw_policy best;
  /* The best that always or never takes each branch. Its paths are the likeliest to be regular. */
  pw_policy plain;
  bool learned; /* some policy's path returned */
  bool differ;  /* the best is costlier than the plain one */
} pw_lessons;

/* Fills in zeroed lessons. */
void pw_learn_policies(pw_study *study, pw_lessons *lessons);
/* Appends one line for each rule, each ending in a newline. */
void pw_learn_describe(const pw_policy *policy, const pw_target *target, pw_text *text);
void pw_lessons_free(pw_lessons *lessons);

#endif
