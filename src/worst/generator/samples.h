/* The costliest paths of small sizes, from which generators are learned. They come from exhaustive
 * symbolic execution, or from following a branch policy. */
#ifndef PW_WORST_GENERATOR_SAMPLES_H
#define PW_WORST_GENERATOR_SAMPLES_H

#include "explore/strategy/policy.h"
#include "worst/core/context.h"
#include "worst/growth/points.h"

typedef struct pw_worst_sample {
  pw_inputs inputs; /* with values that take the path */
  uint64_t cost;
  bool exhaustive;          /* every path of this size was run */
  pw_term_list constraints; /* held by the executor */
  bool reduced;             /* those that the others imply have been dropped */
} pw_worst_sample;

/* Samples that were picked the same way at every size. Zeroed is empty. */
typedef struct pw_worst_series {
  PW_VECTOR(pw_worst_sample *) samples; /* in order of arrival */
  pw_policy *policy; /* borrowed; if set, it makes samples as they are asked for */
} pw_worst_series;

/* Explores one size as far as the executor's limits allow. Adds its costliest path to the series
 * if the limits were not reached, or if `partial`. Returns whether they were not. */
bool pw_samples_explore(pw_worst_context *context, uint64_t size, bool partial,
                        pw_worst_series *series);
/* Explores sizes 1, 2, 3... while that is cheap, up to `largest`. */
void pw_samples_sweep(pw_worst_context *context, uint64_t largest, pw_worst_series *series);

/* The sample of that size, or NULL. */
pw_worst_sample *pw_samples_find(const pw_worst_series *series, uint64_t size);
/* The same, but makes the sample if the series has a policy. */
pw_worst_sample *pw_samples_get(pw_worst_context *context, pw_worst_series *series, uint64_t size);
/* Adds the size and cost of each sample to a curve. */
void pw_samples_list(const pw_worst_series *series, pw_cost_points *points);
void pw_samples_free(pw_worst_series *series);

#endif
