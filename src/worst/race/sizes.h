/* Chooses the sizes of the race. They are halvings of the size asked for, smallest first, and end
 * where the costliest run is forecast to take too many steps. */
#ifndef PW_WORST_RACE_SIZES_H
#define PW_WORST_RACE_SIZES_H

#include "worst/core/context.h"

/* One size of the race, and the most that any input took there. */
typedef struct pw_size_step {
  uint64_t size, steps, cost;
} pw_size_step;

/* Zeroed, with `period` set, is before the first size. */
typedef struct pw_race_sizes {
  unsigned period; /* all sizes differ from the one asked for by a multiple of this */
  pw_size_step last, before;
  size_t count; /* of the sizes at which some run has finished */
} pw_race_sizes;

/* The size to race at next, or 0 if there is none. */
uint64_t pw_sizes_choose_next(const pw_race_sizes *sizes, const pw_worst_context *context);
void pw_sizes_begin(pw_race_sizes *sizes, uint64_t size);
/* Takes note of a run that has finished at the present size. */
void pw_sizes_add_run(pw_race_sizes *sizes, uint64_t steps, uint64_t cost);

#endif
