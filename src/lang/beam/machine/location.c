#include "lang/beam/machine/location.h"

#include "base/tunables.h"
#include "lang/beam/machine/vm.h"

const pw_beam_origin *pw_beam_innermost_origin(const pw_beam_vm *vm) {
  const pw_beam_origin *origin = pw_beam_origin_of(vm->pc);
  const pw_beam_word **frame = vm->stacks.frame;
  for (int i = 0; !pw_beam_origin_is_users(origin) && i < PW_TUNED(beam_searched_frames) &&
                  frame > vm->stacks.frames;
       i++)
    origin = pw_beam_origin_of(*--frame);
  return pw_beam_origin_is_users(origin) ? origin : vm->line;
}

pw_place pw_beam_place(pw_beam *beam) {
  const pw_beam_origin *origin = pw_beam_innermost_origin(pw_beam_vm_of(beam));
  return origin ? origin->place : (pw_place){0};
}

const pw_beam_value *pw_beam_nearby_atoms(pw_beam *beam, size_t *count) {
  const pw_beam_origin *origin = pw_beam_innermost_origin(pw_beam_vm_of(beam));
  *count = origin ? origin->function->module->atom_count : 0;
  return origin ? origin->function->module->atoms : NULL;
}

const pw_beam_module *pw_beam_calling_module(pw_beam *beam) {
  const pw_beam_word *pc = pw_beam_vm_of(beam)->pc;
  return pc && pc[-1].origin ? pc[-1].origin->function->module : NULL;
}
