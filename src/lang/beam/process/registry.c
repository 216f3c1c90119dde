#include "lang/beam/process/registry.h"

#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/process/history.h"
#include "lang/beam/process/services.h"
#include "lang/beam/process/system.h"

pw_beam_process *pw_beam_process_record(pw_beam *beam, pw_beam_value pid) {
  pid = pw_beam_expect(beam, pid, PW_BEAM_KINDS(PID));
  const pw_beam_system *system = pw_beam_system_of(beam);
  return pw_beam_handle_number(pid) < system->pids ? pw_beam_pointers_find(&system->processes, pid)
                                                   : pw_beam_service_find(beam, pid);
}

pw_beam_process *pw_beam_process_find(pw_beam *beam, pw_beam_value pid) {
  pw_beam_process *process = pw_beam_process_record(beam, pid);
  if (!process) return NULL;
  PW_BEAM_TOUCH(beam, LIFE, READ, process->pid);
  return process->state == PW_BEAM_PROCESS_DEAD ? NULL : process;
}

pw_beam_process *pw_beam_process_named(pw_beam *beam, pw_beam_value name) {
  pw_beam_system *system = pw_beam_system_of(beam);
  pw_beam_value pid = pw_beam_map_find(beam, system->names.processes, name);
  PW_BEAM_TOUCH(beam, NAME, READ, name);
  if (pid) return pw_beam_is_atom(pid) ? NULL : pw_beam_process_find(beam, pid);
  name = pw_beam_peek(name);
  pw_beam_process *service = pw_beam_is_lazy(name) ? NULL : pw_beam_service_named(beam, name);
  if (!service) pw_beam_miss_record(beam, PW_BEAM_MISS_PROCESS, name);
  return service;
}

void pw_beam_process_unregister(pw_beam *beam, pw_beam_process *process) {
  pw_beam_system *system = beam->system;
  if (!process->name) return;
  PW_BEAM_TOUCH(beam, NAME, WRITE, process->name);
  PW_BEAM_TOUCH_ITEM(beam, WRITE, process, "registered_name");
  system->names.processes = pw_beam_map_put(beam, system->names.processes, process->name,
                                            PW_BEAM_ATOM(beam, "undefined"));
  process->name = PW_BEAM_NO_VALUE;
}
