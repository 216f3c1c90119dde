#include "lang/beam/scheduler/conclude.h"

#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/process/system.h"
#include "lang/beam/scheduler/switch.h"

static pw_beam_value let_others_run(pw_beam *beam, const pw_beam_value *arguments, void *data) {
  (void)arguments;
  const uint64_t *limit = data;
  if (!beam->system->ready || pw_beam_reductions(beam) > *limit) return PW_BEAM_NIL;
  pw_beam_yield(beam);
  return pw_beam_tail_call(beam, pw_beam_fun_new_native(beam->heap, 0, let_others_run, data, 0),
                           NULL, 0);
}

void pw_beam_let_others_finish(pw_beam *beam) {
  if (!beam->system->ready) return;
  uint64_t limit = pw_beam_reductions(beam) + PW_BEAM_LINGER_REDUCTIONS;
  beam->system->has_returned = true;
  pw_beam_try(beam, pw_beam_fun_new_native(beam->heap, 0, let_others_run, &limit, 0), NULL, 0);
}

size_t pw_beam_process_count(const pw_beam *beam) { return beam->system ? beam->system->pids : 1; }

void pw_beam_conclude(pw_beam *beam, pw_beam_result *result) {
  const pw_beam_system *system = beam->system;
  if (!system) return;
  if (result->ending == PW_BEAM_ENDING_RETURNED) {
    if (!beam->path->wants.finds_faults) return;
    pw_beam_let_others_finish(beam);
    if (system->ready || pw_beam_clock_has_timers(&system->clock))
      pw_beam_rely_on(beam, PW_BEAM_ASSUME_LINGER_LIMIT);
    return;
  }
  if (result->ending == PW_BEAM_ENDING_KILLED && system->first->origin.file)
    result->place = system->first->origin;
}
