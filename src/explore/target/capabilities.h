/* What an analysis asks of a target beyond plain execution. A target is opened with the
 * capabilities that may be needed, and each path says which of them are in force.
 *
 * With none, every path does and costs exactly what a real run of its input would, which is what
 * measuring cost needs. A target ignores those that it has no use for. */
#ifndef PW_EXPLORE_TARGET_CAPABILITIES_H
#define PW_EXPLORE_TARGET_CAPABILITIES_H

#include <stdbool.h>

typedef struct pw_capabilities {
  /* A failed check is a path of its own, and the target also detects the faults that a real run may
   * survive, such as reading memory that was never written. */
  bool finds_faults;
  /* The target watches for states that repeat, and says where a path that never ends is stuck. */
  bool finds_hangs;
  /* The target records which of the user's instructions have run. */
  bool records_coverage;
  /* Inputs may take their shape during a path (lazy initialization), so a call need not declare
   * them, and their lengths may vary. */
  bool shapes_inputs;
  /* Sizes, indexes and selected values may stay terms, where they would otherwise fork. */
  bool keeps_symbolic;
  /* The target may fork where the program does not, and rewrite values by what the path has
   * decided, to keep its terms simple. */
  bool splits_cases;
  /* Library functions may be replaced by symbolic models, which do not cost what they do. */
  bool uses_models;
} pw_capabilities;

#define PW_ALL_CAPABILITIES ((pw_capabilities){true, true, true, true, true, true, true})

#endif
