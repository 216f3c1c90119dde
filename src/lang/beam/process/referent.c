#include "lang/beam/process/referent.h"

#include "lang/beam/lazy/force.h"
#include "lang/beam/process/history.h"
#include "lang/beam/process/system.h"

static pw_beam_referent *new_blank(pw_beam *beam, pw_beam_value reference) {
  pw_beam_referent *referent = pw_arena_new(beam->heap, 1, sizeof *referent);
  referent->reference = reference;
  return referent;
}

pw_beam_referent *pw_beam_referent_new(pw_beam *beam) {
  pw_beam_system *system = pw_beam_system_of(beam);
  pw_beam_referent *referent =
      new_blank(beam, pw_beam_handle(PW_BEAM_KIND_REFERENCE, system->references++));
  pw_beam_pointers_add(beam, &system->referents, referent);
  return referent;
}

pw_beam_referent *pw_beam_referent_find(pw_beam *beam, pw_beam_value reference) {
  reference = pw_beam_expect(beam, reference, PW_BEAM_KINDS(REFERENCE));
  pw_beam_referent *found = pw_beam_pointers_find(&pw_beam_system_of(beam)->referents, reference);
  return found ? found : new_blank(beam, reference);
}

void pw_beam_demonitor(pw_beam *beam, pw_beam_referent *monitor) {
  PW_BEAM_TOUCH(beam, REFERENT, UPDATE, monitor->reference);
  monitor->is_monitor = false;
  if (monitor->alias != PW_BEAM_ALIAS_EXPLICIT) monitor->alias = PW_BEAM_ALIAS_NONE;
}
