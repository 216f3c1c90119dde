/* A strategy answers the questions of target/path.h, and so picks the path that an executor runs.
 * It keeps the executor's solver in step with the answers that it gives, and may end the path. */
#ifndef PW_EXPLORE_EXECUTOR_STRATEGY_H
#define PW_EXPLORE_EXECUTOR_STRATEGY_H

#include "explore/target/schedule.h"
#include "solve/solver.h"

typedef struct pw_strategy pw_strategy;

struct pw_strategy {
  bool (*branch)(pw_strategy *strategy, pw_site site, pw_term condition);
  uint32_t (*choose)(pw_strategy *strategy, pw_site site, uint32_t count, uint32_t first);
  pw_term (*concretize)(pw_strategy *strategy, pw_site site, pw_term term);
  pw_term (*known)(pw_strategy *strategy, pw_term term);
  pw_answer (*assume)(pw_strategy *strategy, pw_term condition);
  void (*keep_terms)(pw_strategy *strategy); /* NULL if it holds none */

  pw_capabilities wants;
  bool is_concrete; /* see pw_path */
  /* It obeys pw_path_narrow, and records a gap only if answers were lost. Otherwise each narrowing
   * is a gap. */
  bool reports_narrowing;
  struct pw_replayer *resumable; /* itself, if paths may resume from checkpoints; else NULL */

  /* See pw_path_sample. May be NULL. */
  pw_term (*sample)(pw_strategy *strategy, pw_site site, pw_term term);
  /* See pw_path_lean. May be NULL. */
  void (*lean)(pw_strategy *strategy, pw_term condition);
  /* Under `finds_faults` this sees every check and guard at once. */
  void (*check)(pw_strategy *strategy, pw_site site, pw_term condition, pw_end fault);
  /* Under `shapes_inputs` this is told each variable's first value. May be NULL. */
  void (*seed)(pw_strategy *strategy, pw_term variable, pw_term value);
  /* Needed only if it sets the path's `wants_state`. */
  void (*state)(pw_strategy *strategy, uint64_t hash);
  /* At the limit on effort: raises it, or ends the path. If NULL, the path ends. */
  void (*overrun)(pw_strategy *strategy);

  /* See target/schedule.h. With none of these, the target's own choice takes each turn. The last
   * three are for a strategy whose turns are searched. */
  pw_turn (*take_turn)(pw_strategy *strategy, uint32_t first, pw_footprints *asleep);
  bool (*is_retracing)(const pw_strategy *strategy);
  void (*tell_footprint)(pw_strategy *strategy, const pw_turn *turn, const pw_footprint *footprint);
  void (*offer)(pw_strategy *strategy, const pw_offer *offer);
};

#endif
