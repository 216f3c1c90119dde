#include "lang/beam/scheduler/scheduler.h"

#include "lang/beam/process/system.h"
#include "lang/beam/scheduler/steps.h"

#include <assert.h>

pw_beam_coroutine *pw_beam_schedule(pw_beam *beam) {
  pw_beam_system *system = pw_beam_system_of(beam);
  assert(!system->dying);
  pw_beam_clock_catch_up(beam);
  if (beam->history && system->running->state == PW_BEAM_PROCESS_RUNNING)
    pw_beam_steps_preempt(beam);
  if (system->running->state == PW_BEAM_PROCESS_RUNNING)
    pw_beam_process_make_ready(beam, system->running);
  for (;;) {
    while (!system->ready)
      if (!(beam->history ? pw_beam_steps_take_turn(beam) : pw_beam_clock_skip(beam))) return NULL;
    pw_beam_process *process = system->ready;
    system->ready = process->next_ready;
    process->next_ready = NULL; /* or each dead process would keep the next from the collector */
    if (process->state == PW_BEAM_PROCESS_DEAD) continue;
    assert(process->state == PW_BEAM_PROCESS_READY);
    process->state = PW_BEAM_PROCESS_RUNNING;
    system->running = process;
    return process->coroutine;
  }
}

bool pw_beam_runs_alone(const pw_beam *beam) {
  const pw_beam_system *system = beam->system;
  if (beam->history && beam->history->parked.count) return false;
  return !system->has_returned && !system->ready && !pw_beam_clock_has_timers(&system->clock);
}
