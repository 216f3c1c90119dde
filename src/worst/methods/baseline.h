/* The obvious inputs, which any learned one has to beat. */
#ifndef PW_WORST_METHODS_BASELINE_H
#define PW_WORST_METHODS_BASELINE_H

#include "explore/target/inputs.h"

typedef enum pw_baseline_kind {
  PW_BASELINE_SORTED,
  PW_BASELINE_REVERSED,
  PW_BASELINE_CONSTANT,
  PW_BASELINE_RANDOM,
  PW_BASELINE_KINDS
} pw_baseline_kind;

typedef struct pw_baseline {
  pw_baseline_kind kind;
  uint64_t seed;
  int64_t constants[PW_MAX_INPUTS]; /* one for each input, moved into its range if need be */
} pw_baseline;

const char *pw_baseline_name(pw_baseline_kind kind);
/* The constant baseline that repeats the commonest value of each of these inputs. */
pw_baseline pw_baseline_like(const pw_inputs *example);
/* Gives values to inputs that have none. */
void pw_baseline_fill(const pw_baseline *baseline, pw_inputs *inputs);

#endif
