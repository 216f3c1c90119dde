/* Learns branch policies by hill-climbing, for paths that have no polynomial model. */
#ifndef PW_WORST_POLICY_LEARN_H
#define PW_WORST_POLICY_LEARN_H

#include "explore/strategy/policy.h"
#include "worst/core/context.h"

/* A policy with no memory has the most regular paths, and a stubborn one is slow to follow. So each
 * is learned on its own, and the later ones are kept only if they do better. */
typedef enum pw_style {
  PW_STYLE_PLAIN,
  PW_STYLE_STUBBORN,
  PW_STYLE_REMEMBERING,
  PW_STYLES
} pw_style;

typedef struct pw_lessons {
  pw_policy policies[PW_STYLES];
  bool kept[PW_STYLES];
} pw_lessons;

/* Fills in zeroed lessons. */
void pw_learn_policies(pw_worst_context *context, pw_lessons *lessons);
/* Appends one line for each rule, each ending in a newline. */
void pw_learn_describe(const pw_policy *policy, const pw_target *target, pw_text *text);
/* Appends "file:line: ". */
void pw_learn_describe_site(const pw_target *target, pw_site site, pw_text *text);
void pw_lessons_free(pw_lessons *lessons);

#endif
