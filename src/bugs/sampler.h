/* The strategy of an audit: it gives every input a concrete value, so that the target runs with
 * none of its symbolic shortcuts. Values are drawn afresh, or mutated from an input that the search
 * found, since few random inputs pass a program's assumptions and magic numbers. */
#ifndef PW_BUGS_SAMPLER_H
#define PW_BUGS_SAMPLER_H

#include "explore/replay/replayer.h"
#include "fuzz/mutation/draw.h"

typedef struct pw_sampled_choice {
  pw_site site;
  uint32_t answer;
} pw_sampled_choice;

/* The input of one path of a search. */
typedef struct pw_sampler_seed {
  size_t entry;
  pw_dictionary values; /* of the declared elements, and then of the variables that it made */
  PW_VECTOR(pw_sampled_choice) choices;
} pw_sampler_seed;

/* Zeroed is empty. */
typedef struct pw_sampler {
  pw_strategy strategy;
  pw_draw draw;
  PW_VECTOR(pw_sampler_seed) seeds;

  /* Of the last run. */
  pw_executor *executor;
  pw_inputs inputs;
  const pw_sampler_seed *seed; /* or NULL */
  size_t next_choice;          /* among the seed's */
  uint64_t choices, mutation_odds;
  bool has_varied; /* it had an input or a choice */
} pw_sampler;

/* Keeps the input of the replayer's path as a seed, unless there are enough. */
void pw_sampler_learn(pw_sampler *sampler, pw_replayer *replayer);
/* Runs the executor's entry on one input of this shape. The outcome is the executor's, and unless
 * it returned its solver's model is the input. */
void pw_sampler_run(pw_sampler *sampler, pw_executor *executor, const pw_inputs *shape);
void pw_sampler_free(pw_sampler *sampler);

#endif
