/* Learns branch policies, for worst paths that have no polynomial model.
 *
 * Guiding one symbolic run of a large size by a policy that was learned at small sizes is the idea
 * of WISE. Policies that depend on the calling context and on recent decisions are SPF-WCA's. Here
 * they are found by hill-climbing with random restarts, and not read from exhaustive runs, so
 * learning reaches sizes past a program's cut-offs. */
#ifndef PW_WORST_POLICY_LEARN_H
#define PW_WORST_POLICY_LEARN_H

#include "explore/strategy/policy.h"
#include "worst/core/context.h"

typedef PW_VECTOR(pw_policy) pw_learned_policies;

/* Appends up to three policies, the simplest first. The caller frees them. `effort` is the stage's.
 */
void pw_learn_policies(pw_worst_context *context, double effort, pw_learned_policies *policies);

#endif
