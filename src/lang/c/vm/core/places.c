#include "lang/c/vm/core/places.h"

pw_site pw_c_site(const pw_c_machine *machine, uint32_t question) {
  /* The context is three calls of 21 bits. The shift drops what is left of a fourth. */
  uint64_t callers = machine->frame->callers << 1;
  return pw_site_make(pw_c_origin_of(machine, machine->at)->location + question,
                      (uint32_t)pw_hash_mix(0, callers));
}

uint32_t pw_c_user_place(const pw_c_machine *machine) {
  uint32_t place = pw_c_origin_of(machine, machine->at)->place;
  for (const pw_c_frame *frame = machine->frame; !place && frame->call; frame--)
    place = pw_c_origin_of(machine, frame->call)->place;
  return place;
}
