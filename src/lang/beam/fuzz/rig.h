/* A machine that runs one case at a time, concretely and with a probe. */
#ifndef PW_LANG_BEAM_FUZZ_RIG_H
#define PW_LANG_BEAM_FUZZ_RIG_H

#include "explore/replay/replayer.h"
#include "lang/beam/fuzz/counters.h"

typedef struct pw_beam_rig {
  pw_replayer replayer;       /* owns its executor */
  pw_beam_counters *counters; /* borrowed */
  pw_beam *beam;
  pw_inputs inputs;
  /* Of the last run. */
  pw_hit *hits;
  size_t hit_count;
  uint64_t work; /* its reductions, or more if it has called on the real VM */
} pw_beam_rig;

/* It must not move. If it `finds_faults`, runs end as those of a search for faults do. */
void pw_beam_rig_init(pw_beam_rig *rig, const pw_target *target, pw_beam_counters *counters,
                      bool finds_faults);
void pw_beam_rig_free(pw_beam_rig *rig);

/* Runs the case with `size` as n. It ends as PW_END_EFFORT some time after so many reductions.
 * `log` is as for pw_beam_counters_begin. The outcome lasts until the next run. */
const pw_outcome *pw_beam_rig_run(pw_beam_rig *rig, const pw_case *input, uint64_t size,
                                  uint64_t reductions, const pw_budget *budget,
                                  pw_beam_operand_log *log);

#endif
