#include "lang/beam/process/referent.h"

#include "lang/beam/lazy/force.h"
#include "lang/beam/process/system.h"

pw_beam_referent *pw_beam_referent_new(pw_beam *beam) {
  pw_beam_pointers *referents = &pw_beam_system_of(beam)->referents;
  pw_beam_referent *referent = pw_arena_new(beam->heap, 1, sizeof *referent);
  referent->reference = pw_beam_handle(PW_BEAM_KIND_REFERENCE, referents->count);
  pw_beam_pointers_add(beam, referents, referent);
  return referent;
}

pw_beam_referent *pw_beam_referent_find(pw_beam *beam, pw_beam_value reference) {
  uint64_t number =
      pw_beam_handle_number(pw_beam_expect(beam, reference, PW_BEAM_KINDS(REFERENCE)));
  const pw_beam_pointers *referents = &pw_beam_system_of(beam)->referents;
  return number < referents->count ? referents->items[number]
                                   : pw_arena_new(beam->heap, 1, sizeof(pw_beam_referent));
}

void pw_beam_demonitor(pw_beam_referent *monitor) {
  monitor->is_monitor = false;
  if (monitor->alias != PW_BEAM_ALIAS_EXPLICIT) monitor->alias = PW_BEAM_ALIAS_NONE;
}
