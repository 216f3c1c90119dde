#include "lang/beam/process/system.h"

#include "lang/beam/machine/coroutine.h"
#include "lang/beam/value/map.h"

#include <assert.h>

pw_beam_system *pw_beam_system_start(pw_beam *beam) {
  assert(!beam->system && pw_beam_vm_of(beam)->running == pw_beam_vm_of(beam)->first);
  pw_beam_system *system = beam->system = pw_arena_new(beam->heap, 1, sizeof *system);
  system->names.processes = system->names.tables = system->names.global = pw_beam_empty_map();
  system->settings.persistent_terms = system->settings.variables = system->settings.applications =
      pw_beam_empty_map();
  system->clock.now = pw_beam_small(0);
  pw_beam_process *first =
      pw_beam_process_new(beam, pw_beam_handle(PW_BEAM_KIND_PID, system->pids++));
  first->coroutine = pw_beam_coroutine_first(beam);
  first->state = PW_BEAM_PROCESS_RUNNING;
  pw_beam_pointers_add(beam, &system->processes, first);
  system->first = system->running = first;
  return system;
}
