#include "lang/beam/scheduler/prune.h"

#include "lang/beam/ets/table.h"
#include "lang/beam/process/referent.h"

static bool is_alive(const void *process) {
  return process && ((const pw_beam_process *)process)->state != PW_BEAM_PROCESS_DEAD;
}

static bool stands_for_something(const void *item) {
  const pw_beam_referent *referent = item;
  if (referent->timer) return referent->timer->is_pending;
  if (referent->table) return referent->table->owner;
  return pw_beam_referent_is_resource(referent) ||
         (is_alive(referent->owner) &&
          (referent->is_monitor || referent->alias != PW_BEAM_ALIAS_NONE));
}

static void prune_monitors(pw_beam_process *process) {
  for (pw_beam_referent **link = &process->monitors; *link;) {
    pw_beam_referent *monitor = *link;
    if (pw_beam_referent_is_watching(monitor)) {
      link = &monitor->next;
    } else {
      *link = monitor->next;
      monitor->next = NULL;
    }
  }
}

void pw_beam_prune(pw_beam_system *system) {
  pw_beam_pointers_keep(&system->processes, is_alive);
  pw_beam_pointers_keep(&system->referents, stands_for_something);
  pw_beam_clock_prune(&system->clock);
  for (size_t i = 0; i < system->processes.count; i++) prune_monitors(system->processes.items[i]);
  for (size_t i = 0; i < PW_COUNT(system->services); i++)
    if (system->services[i]) prune_monitors(system->services[i]);
}

static bool has_stood_for_something(const void *item) {
  const pw_beam_referent *referent = item;
  return referent->owner || referent->timer || referent->table ||
         pw_beam_referent_is_resource(referent);
}

void pw_beam_prune_plain_references(pw_beam_system *system) {
  pw_beam_pointers_keep(&system->referents, has_stood_for_something);
}
