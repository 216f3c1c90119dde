/* Gives the real runtime the last word on an input. */
#ifndef PW_WORST_VERIFY_H
#define PW_WORST_VERIFY_H

#include "worst/race.h"

/* What the real runtime measured. */
typedef struct pw_measurement {
  bool ran;
  uint64_t size, cost;
} pw_measurement;

/* Runs the runner's input of the size asked for or, if that would take too long, a smaller one from
 * the same recipe. False if the input crashes the program or reaches an unsupported operation. If
 * no run could be made it warns, and leaves `ran` false. */
bool pw_verify_input(pw_study *study, const pw_runner *runner, const pw_inputs *inputs,
                     pw_measurement *measured, pw_error *why);
/* The real cost of a recipe's input, or PW_NO_COST if it fails or takes too long. */
uint64_t pw_verify_recipe(pw_study *study, pw_recipe *recipe, uint64_t size);

#endif
