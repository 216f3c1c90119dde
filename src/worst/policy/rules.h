/* The rules that a learned policy is built from, and policies as a person would read them. */
#ifndef PW_WORST_POLICY_RULES_H
#define PW_WORST_POLICY_RULES_H

#include "base/text.h"
#include "explore/strategy/policy.h"
#include "explore/target/target.h"

typedef struct pw_named_rule {
  pw_history_table table;
  const char *meaning;
} pw_named_rule;

/* The first PW_MEMORYLESS_RULES do not depend on earlier decisions. The next one alternates. */
enum { PW_MEMORYLESS_RULES = 2, PW_NAMED_RULES = 9 };
extern const pw_named_rule pw_named_rules[PW_NAMED_RULES];

/* How many of the policy's first `among` rules are at the location of this one, in any context. */
size_t pw_rules_at_location(const pw_policy *policy, size_t rule, size_t among);
/* Appends one line for each location, each ending in a newline. */
void pw_rules_describe(const pw_policy *policy, const pw_target *target, pw_text *text);
/* Appends "file:line: ". */
void pw_rules_describe_site(const pw_target *target, pw_site site, pw_text *text);

#endif
