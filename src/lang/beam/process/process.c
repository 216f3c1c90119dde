#include "lang/beam/process/process.h"

#include "lang/beam/process/services.h"
#include "lang/beam/process/system.h"
#include "lang/beam/value/map.h"

#include <assert.h>

pw_beam_process *pw_beam_process_new(pw_beam *beam, pw_beam_value pid) {
  pw_beam_process *process = pw_arena_new(beam->heap, 1, sizeof *process);
  process->pid = pid;
  process->leader = process->parent = pw_beam_service_leader();
  process->initial_call =
      (pw_beam_mfa){PW_BEAM_ATOM(beam, "erlang"), PW_BEAM_ATOM(beam, "apply"), 2};
  process->state = PW_BEAM_PROCESS_WAITING;
  pw_beam_mailbox_init(&process->mailbox);
  process->dictionary = process->flags = process->links = pw_beam_empty_map();
  return process;
}

void pw_beam_process_make_ready(pw_beam *beam, pw_beam_process *process) {
  assert(process->coroutine && !process->service);
  assert(process->state == PW_BEAM_PROCESS_RUNNING || process->state == PW_BEAM_PROCESS_WAITING);
  pw_beam_system *system = beam->system;
  process->state = PW_BEAM_PROCESS_READY;
  process->next_ready = NULL;
  *(system->ready ? &system->last_ready->next_ready : &system->ready) = process;
  system->last_ready = process;
}

void pw_beam_process_wake(pw_beam *beam, pw_beam_process *process) {
  if (process->state == PW_BEAM_PROCESS_WAITING) pw_beam_process_make_ready(beam, process);
}
