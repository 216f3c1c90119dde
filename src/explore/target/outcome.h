/* How a path ended. One table lists the reasons, and tells the program's faults from the engine's
 * limits. */
#ifndef PW_EXPLORE_TARGET_OUTCOME_H
#define PW_EXPLORE_TARGET_OUTCOME_H

#include "base/place.h"

#include <stdbool.h>

/* Why a path ended. */
typedef enum pw_end {
  PW_END_NONE,
  PW_END_RETURNED,   /* the call returned, or the program exited */
  PW_END_INFEASIBLE, /* an assumption cannot hold: there is no such path */

  /* The program's faults. */
  PW_END_OUT_OF_BOUNDS,
  PW_END_USE_AFTER_FREE,
  PW_END_INVALID_FREE,
  PW_END_NULL_DEREFERENCE,
  PW_END_DIVISION_BY_ZERO,
  PW_END_SIGNED_OVERFLOW,
  PW_END_INVALID_SHIFT,
  PW_END_ASSERTION,
  PW_END_ABORT,
  PW_END_STACK_OVERFLOW,
  PW_END_ERROR,
  PW_END_THROW,
  PW_END_EXIT,
  PW_END_DEADLOCK,
  PW_END_HANG,
  PW_END_UNINITIALISED,
  PW_END_LEAK,
  PW_END_MISALIGNED,
  PW_END_SHIFT_OVERFLOW,
  PW_END_FLOAT_CONVERSION,

  /* The engine's limits. */
  PW_END_UNSUPPORTED,
  PW_END_TIME,
  PW_END_MEMORY,
  PW_END_SOLVER,
  PW_END_EFFORT, /* the analysis had allowed the path only so much work */

  PW_END_COUNT
} pw_end;

/* The name used in results: "out-of-bounds", "time". */
const char *pw_end_name(pw_end end);
bool pw_end_is_fault(pw_end end);
/* Whether the program itself came to an end, by returning or by a fault. */
static inline bool pw_end_is_final(pw_end end) {
  return end == PW_END_RETURNED || pw_end_is_fault(end);
}

typedef struct pw_outcome {
  pw_end end;
  uint64_t cost;
  pw_place place;    /* of a fault or an unsupported operation, in the user's own code */
  char message[200]; /* such as "call to remove" */
  /* What tells faults of one kind at one place apart, whatever the input: "badarith", "KeyError".
   * It lasts until the machine's next run. May be NULL. */
  const char *reason;
  /* For a fault, the size of the input's shape, where that varies: list cells, bytes, map keys.
   * The witness with the fewest is reported. */
  uint32_t cells;
  uint32_t steps; /* of its schedule, if schedules are searched; the fewest again */
} pw_outcome;

#endif
