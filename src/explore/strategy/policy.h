/* The policy-guided strategy, after WISE's branch policies and SPF-WCA's use of history: one path,
 * taking at each site the side that a rule prefers whenever that side is feasible. */
#ifndef PW_EXPLORE_STRATEGY_POLICY_H
#define PW_EXPLORE_STRATEGY_POLICY_H

#include "explore/executor/executor.h"

/* A history table, as in a branch predictor: a bit for each of eight situations, which says what
 * the site prefers then. In a situation's number, bit 0 is the site's last decision, bit 1 the one
 * before that, and bit 2 the path's last decision at any site.
 *
 * Where a site picks a value, the decision is whether to pick the same one as last time. Where it
 * chooses among alternatives, it is whether to take the last rather than the first. */
typedef uint8_t pw_history_table;

enum {
  PW_HISTORY_NEVER = 0x00,
  PW_HISTORY_ALWAYS = 0xff,
  PW_HISTORY_ALTERNATE = 0x55,
  PW_HISTORY_SITUATIONS = 8
};

typedef struct pw_rule {
  pw_site site;
  pw_history_table table;
} pw_rule;

/* A site without a rule follows the first rule for its location, or else `usual`. */
typedef struct pw_policy {
  PW_VECTOR(pw_rule) rules;
  pw_history_table usual;
  /* Whether to go back on one of the path's last decisions, again and again, for as long as that
   * makes it costlier: the way to match all of a needle but its last byte. Each time costs a rerun.
   */
  bool backtracks;
} pw_policy;

/* Runs the policy's path, and leaves the executor's solver holding it. Adds a rule, with the table
 * that it followed, for each new site. */
pw_outcome pw_policy_follow(pw_policy *policy, pw_executor *executor, const pw_inputs *inputs);
/* Makes `copy`, which is zeroed or holds a policy, the same as `policy`. */
void pw_policy_copy(pw_policy *copy, const pw_policy *policy);
void pw_policy_free(pw_policy *policy);

#endif
